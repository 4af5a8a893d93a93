#!/bin/bash
# Which files join a package, and in which version of the language.
source "$(dirname "$0")/lib.bash"

write go.mod 'module m' 'go 1.26'
# Each file announces itself as the package starts.
announce() { write "$1" "${@:2}" 'package main' "func init() { print(\"$1 \") }"; }
program main.go ''
announce a_linux.go
announce b_linux_amd64.go
announce c_windows.go
announce d_linux_arm64.go
announce _e.go
announce windows.go
announce f.go '//go:build unix && !cgo && (noasm || arm) && go1.26'
announce g.go '//go:build go1.27'
announce h.go '/* a licence */' '//go:build extra'
announce i.go '// +build darwin linux,!amd64' ''
announce j.go '// +build darwin'
announce k.go '//go:build ignore'
announce l_test.go
always='a_linux.go b_linux_amd64.go f.go'
prints "$always j.go windows.go " gosub run -O0 .
prints "$always h.go j.go windows.go " gosub run -O0 -tags other,extra .
prints 'k.go ' gosub run -O0 main.go k.go

loop='func main() { var p []*int; for i := 0; i < 2; i++ { p = append(p, &i) }; println(*p[0]) }'
write old/go.mod 'module old' 'go 1.21'
write old/main.go 'package main' "$loop"
prints 2 gosub run -O0 ./old
prints 2 gosub run -O0 old/main.go
write old/main.go '//go:build go1.22' '' 'package main' "$loop"
prints 0 gosub run -O0 ./old
write old/go.mod 'module old' 'go 1.99'
refuses 1 'requires go 1.99' gosub check ./old

program pure/main.go kind
write pure/pure.go '//go:build purego' '' 'package main' 'const kind = "pure"'
write pure/fast.go '//go:build !purego' '' 'package main' 'const kind = "fast"'
prints fast gosub run -O0 ./pure
prints pure gosub run -O0 -tags purego ./pure
write pure/fast_amd64.s '//go:build !purego'
prints pure gosub run -O0 ./pure
