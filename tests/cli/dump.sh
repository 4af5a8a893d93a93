#!/bin/bash
# The stages of gosub dump, and what it says of names that it lacks.
source "$(dirname "$0")/lib.bash"

write a.go 'package main' 'type T struct{ a, b int32 }' \
    'func (t *T) Sum() int32 { return t.a + t.b }' 'func main() { println(new(T).Sum()) }'
for stage in tokens ast types lowered llvm asm; do
    exits 0 gosub dump "$stage" -O0 a.go
    says '\bT\b'
done
for stage in ast lowered; do
    exits 0 gosub dump "$stage" -O0 a.go --func T.Sum
    says Sum
    lacks print
    refuses 2 'choose from: .*T.Sum' gosub dump "$stage" -O0 --func none a.go
done
exits 0 gosub dump llvm -O0 --after codegen --func main a.go
says '^define .*main.main'
pass=$(gosub dump passes | awk 'NR == 1 { print $1 }')
exits 0 gosub dump lowered -O0 --after "$pass" a.go
refuses 2 "choose from: $pass" gosub dump lowered --after none a.go
refuses 2 'did you mean lowered\?' gosub dump lowerd a.go
refuses 2 'dump needs a stage: tokens' gosub dump
refuses 2 '--after applies to' gosub dump asm --after "$pass" a.go
