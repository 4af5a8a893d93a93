#!/bin/sh
# print, and the report of a panic that nothing recovers, are word for word gc's.
set -eu

# check BODY EXPECTED: the program fails with status 2, and writes EXPECTED before its traceback.
check() {
    cat >main.go <<END
package main

type code int8
type word string
type failure struct{}
type broken struct{}

func (failure) Error() string { return "it\nfailed" }
func (broken) String() string { panic("again") }

func main() { $1 }
END
    status=0
    "$GOSUB" run -O0 main.go 2>stderr || status=$?
    test "$status" = 2
    printf '%b\n\n' "$2" >expected
    sed '/^goroutine /,$d' stderr | diff expected -
}

check 'panic(code(-3))' 'panic: main.code(-3)'
check 'panic(word("w"))' 'panic: main.word("w")'
check 'panic(failure{})' 'panic: it\n\tfailed'
check 'defer panic(2.5); panic(1)' 'panic: 1\n\tpanic: 2.5'
check 'defer func() { recover(); panic(2) }(); panic(1)' 'panic: 1 [recovered]\n\tpanic: 2'
check 'defer func() { panic(recover()) }(); panic("x")' 'panic: x [recovered, repanicked]'
check 'panic(broken{})' 'fatal error: panic while printing panic value: again'
check 'println(1e5, 1e6, 0.0001, 1e-5, float32(0.1), 1-2i, (*int)(nil)); panic(true)' \
    '100000 1e+06 0.0001 1e-05 0.1 (1-2i) 0x0\npanic: true'
