module github.com/tickwork/tickwork/bench

go 1.25.0

require (
	github.com/anaseto/gruid v0.22.0
	github.com/kelindar/event v1.5.2
	github.com/lafriks/go-tiled v0.15.0
	github.com/mlange-42/ark v0.8.3
	github.com/tickwork/tickwork v0.0.0
	github.com/solarlune/resolv v0.8.1
	github.com/yohamta/donburi v1.15.7
)

require (
	github.com/fxamacker/cbor/v2 v2.10.0 // indirect
	github.com/klauspost/compress v1.20.5 // indirect
	github.com/klauspost/cpuid/v2 v2.2.10 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	github.com/zeebo/xxh3 v1.1.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
	golang.org/x/text v0.41.0 // indirect
)

replace github.com/tickwork/tickwork => ../
