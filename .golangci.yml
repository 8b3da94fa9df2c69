version: "2"

run:
  build-tags: [e2e, window, nats]

linters:
  default: standard
  enable: [errorlint, misspell, nolintlint, unconvert]
