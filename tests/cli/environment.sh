#!/bin/bash
# The go tool's settings, and the search for its library.
source "$(dirname "$0")/lib.bash"

write app/go.mod 'module app' 'go 1.26'
write app/main.go 'package main' 'var a, b = "a", "b"' 'func main() { println(kind, a, b) }'
write app/plain.go '//go:build !fancy' 'package main' 'const kind = "plain"'
write app/fancy.go '//go:build fancy' 'package main' 'const kind = "fancy"'

prints 'plain a b' gosub run -O0 -C app .
refuses 1 'cannot enter absent' gosub run -C absent .
cd app

GOFLAGS='-O0 -tags=fancy -count=1 -modcacherw' prints 'fancy a b' gosub run .
GOFLAGS='-O0 -tags=fancy' prints 'plain a b' gosub run -tags '' .
GOFLAGS="-O0 '-ldflags=-X main.a=1'" prints 'plain 1 b' gosub run .
GOFLAGS='-O0 -ldflags=-X=main.a=1' prints 'plain a 2' gosub run -ldflags '-X main.b=2' .
GOFLAGS='-tags=fancy' prints '-tags=fancy' gosub env GOFLAGS
GOFLAGS='fancy' refuses 2 'GOFLAGS takes -flag' gosub run .
GOFLAGS='-tags' refuses 2 'needs a value' gosub run .
GOFLAGS='-race' refuses 2 'race is not supported' gosub run .
GOFLAGS='-race' exits 0 gosub version

# A copy of gosub has no record of GOROOT. It passes over a go of another version.
cd ..
install -D "$GOSUB" copy/bin/gosub
for version in 1.25.1 1.26.0; do
    write "$version/VERSION" "go$version"
    write "$version/bin/go"
done
search=(env -u GOROOT "PATH=$PWD/1.25.1/bin:$PWD/1.26.0/bin" copy/bin/gosub env GOROOT)
prints "$PWD/1.26.0" "${search[@]}"
write copy/lib/gosub/goroot "$PWD/removed"
prints "$PWD/1.26.0" "${search[@]}"
program hello.go 'strconv.Itoa(1)' strconv
GOROOT=$PWD/1.25.1 refuses 1 'holds go1.25.1: set GOROOT to a Go 1.26' gosub check hello.go

program root.go 'runtime.GOROOT()' runtime
gosub build -O0 -o root root.go
prints "$(gosub env GOROOT)" env -u GOROOT ./root
prints /elsewhere env GOROOT=/elsewhere ./root
