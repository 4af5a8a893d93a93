#!/bin/bash
# Each kind of bad input gets one clear message.
source "$(dirname "$0")/lib.bash"

refuses 1 'cannot read none.go: No such file' gosub check none.go
refuses 1 'cannot find the folder ./none' gosub check ./none
refuses 1 'no Go files in \.' gosub check
mkfifo pipe.go
refuses 1 'pipe.go: not a regular file' gosub check pipe.go
write notes.txt hello
refuses 1 'notes.txt is not a Go file' gosub check notes.txt
: >empty.go
refuses 1 '^empty.go:1:1: ' gosub check empty.go

program a.go 1 fnt
refuses 1 '^a.go:2:8: package fnt is not in std .*did you mean fmt\?' gosub check a.go
program a.go 1 example.com/none
refuses 1 '^a.go:2:8: cannot find package example.com/none without a go.mod' gosub check a.go
program a.go 1 'a b'
refuses 1 'invalid import path' gosub check a.go
program a.go 1 internal/abi
refuses 1 'use of internal package internal/abi not allowed' gosub check a.go
program a.go 1 C
refuses 1 '^a.go:2:8: .*needs cgo' gosub check a.go
write a.go '//go:build linux &&' '' 'package main'
refuses 1 '^a.go:1:1: malformed //go:build' gosub check a.go

write mixed/a.go 'package a'
write mixed/b.go 'package b'
refuses 1 'found packages a \(mixed/a.go\) and b' gosub check ./mixed
program b.go 1
refuses 2 'must be in one folder' gosub check mixed/a.go b.go
write cgo/c.go 'package cgo' 'import "C"'
refuses 1 'needs cgo.*cgo/c.go imports "C"' gosub check ./cgo
write other/a_windows.go 'package other'
refuses 1 'build constraints exclude all Go files' gosub check ./other

program a.go 'errors.New("")' errors
write old/VERSION go1.21.0
GOROOT=old refuses 1 'holds go1.21.0: set GOROOT to a Go 1.26' gosub check a.go
GOROOT=none refuses 1 'is not a Go distribution' gosub check a.go

write a.go 'package main'
refuses 1 'function main is undeclared' gosub build a.go
refuses 1 'not a main package' gosub run mixed/a.go
write asm/main.go 'package main' 'func sum() int' 'func main() { println(sum()) }'
write asm/sum_amd64.s 'TEXT ·sum(SB),0'
refuses 1 'needs assembly.*main.sum .*asm/sum_amd64.s' gosub build -O0 -o out ./asm
write a.go 'package main' 'import _ "unsafe"' '//go:linkname f nowhere.f' 'func f()' 'func main() { f() }'
refuses 1 'needs nowhere.f, which is declared without a body' gosub build -O0 a.go
write dotted/go.mod 'module x.org/sum.v2'
write dotted/sum.go 'package sum' 'func Sum() int'
write dotted/sum.s 'TEXT ·Sum(SB),0'
program dotted/cmd/main.go 'sum.Sum()' x.org/sum.v2
refuses 1 'package x.org/sum.v2 needs assembly' gosub build -O0 ./dotted/cmd
