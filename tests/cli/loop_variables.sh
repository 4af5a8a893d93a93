#!/bin/bash
# Iterations share a loop's variables before Go 1.22, and have their own from then on.
source "$(dirname "$0")/lib.bash"

write main.go 'package main' 'func main() {' 'var funcs []func() int' \
    'for i := 0; i < 2; i++ { funcs = append(funcs, func() int { return i }) }' \
    'for _, v := range []int{5, 6} { p := &v; funcs = append(funcs, func() int { return *p }) }' \
    'for _, f := range funcs { print(f()) }' '}'
write go.mod 'module loops' 'go 1.21'
prints 2266 gosub run -O0 .
write go.mod 'module loops' 'go 1.22'
prints 0156 gosub run -O0 .
