#!/bin/bash
# Input past a limit in docs/limits.md is refused, and input that only looks explosive is not.
source "$(dirname "$0")/lib.bash"

# levels COUNT LINE repeats a line, with @ for its number from 0 and # for the next number.
levels() {
    local i line
    for ((i = 0; i < $1; i++)); do
        line=${2//@/$i}
        echo "${line//#/$((i + 1))}"
    done
}

# main BODY DECLARATION... writes a.go.
main() { write a.go 'package main' "func main() { $1 }" "${@:2}"; }
refused() { refuses 1 "a.go:[0-9]+:[0-9]+: $1" gosub build -O0 a.go; }
works() {
    prints "$1" gosub run -O0 a.go
    prints "$1" gosub run -O2 a.go
}

main 'f0[int]()' 'func f40[T any]() {}' \
    "$(levels 40 'func f@[T any]() { f#[[1]T](); f#[[2]T]() }')"
refused 'too many instances of f15: the limit is 30000'
main 'var x t0[int]; _ = x' 'type t40[T any] int' \
    "$(levels 40 'type t@[T any] struct { a t#[[1]T]; b t#[[2]T] }')"
refused 'too many instances of t[0-9]+: the limit is 30000'
main 'println(any(t0{}))' 'type t40 = int' "$(levels 40 'type t@ = struct{ a, b *t# }')"
refused 'type struct .*… is too long written out'
main 'println(any(t0{}))' 'type t5001 = int' "$(levels 5001 'type t@ = []t#')"
refused 'type .*… is nested too deeply: the limit is 5000'
main "$(levels 8200 'var v@ [1 << 17]byte; use(&v@)')" 'func use(p *[1 << 17]byte) { p[0]++ }'
refused 'stack frame too large'
main '' 'var a [3e9]byte'
refused 'variable a is too large'
main 'a[1]++; b[1]++; println(&a, &b)' 'var a, b [1.5e9]byte'
refuses 1 'package-level variables exceed 2 GiB' gosub build -O0 a.go

# Types that share their parts.
main 'var x t0[int]; println(x.a == nil)' 'type t40[T any] = *T' \
    "$(levels 40 'type t@[T any] = struct{ a, b *t#[T] }')"
works true
main 'var x, y t0; println(x == y, any(map[t0]int{}) != nil)' 'type t40 struct{}' \
    "$(levels 40 'type t@ struct{ a, b t# }')"
works 'true true'

# Sparse literals stay out of the executable.
main 's := []int{1, 2, 3, 4, 5, 1 << 24: 6}; println(s[4], s[1<<24], a[0], a[1<<24], b[1<<24].n)' \
    'var a = [...]int{1 << 24: 7}' 'var b = []struct{ n int }{1 << 24: {8}}'
works '5 6 0 7 8'
exits 0 gosub build -O0 a.go
holds [ "$(stat -c %s a)" -lt 10000000 ]

# Together these calls pass more than a stack holds.
main "n := 0; $(levels 120 'n += last(a)'); println(n)" 'var a = [1e7]byte{1e7 - 1: 1}' \
    '//go:noinline' 'func last(a [1e7]byte) int { return int(a[len(a)-1]) }'
works 120

# Names are found from deep in a nest, and the nearest declaration wins.
main "x := 1; $(levels 200 '{ v@ := x; _ = v@'); x := x + 1; $(levels 200 '{ w@ := x; _ = w@')
    print(x); $(levels 200 '}'); $(levels 100 '}'); print(x); x := 3
    $(levels 50 '{ u@ := x; _ = u@'); println(x); $(levels 150 '}')"
works 213
