module github.com/tickwork/tickwork/art

go 1.25.0
