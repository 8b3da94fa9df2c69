version: "2"

run:
  build-tags: [e2e, window, nats, releases]

linters:
  default: standard
  enable: [errorlint, misspell, nolintlint, unconvert]
