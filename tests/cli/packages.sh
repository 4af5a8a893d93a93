#!/bin/bash
# Patterns, the rules of importing, and the order of initialisation.
source "$(dirname "$0")/lib.bash"

write go.mod 'module x.org/m/v2' 'go 1.26'
# library NAME [IMPORT...] writes a package that announces itself as it starts.
library() {
    local path imports=()
    for path in "${@:2}"; do imports+=("import _ \"x.org/m/v2/$path\""); done
    write "$1/lib.go" "package ${1##*/}" "${imports[@]}" "func init() { print(\"$1 \") }"
}
library a z
library b
library z z/internal/secret
library z/internal/secret
write main.go 'package main' 'import (_ "x.org/m/v2/a"; _ "x.org/m/v2/b")' 'func main() {}'
prints 'b z/internal/secret z a ' gosub run -O0 .

program cmd/tool/main.go '"tool"'
for skipped in testdata _hidden nested; do write "$skipped/bad.go" 'not Go'; done
write nested/go.mod 'module nested'
exits 0 gosub build -O0 -o bin/ ./...
prints $'m\ntool' ls bin
exits 0 gosub check -v x.org/m/v2/z/...
says '^x.org/m/v2/z$'
says '/secret$'
lacks '/a$'
refuses 2 'need -o to name a folder' gosub build -o one ./...
refuses 1 'matches no packages' gosub check ./bin/...

library b z/internal/secret
refuses 1 '^b/lib.go:2:10: use of internal package' gosub check ./b
library b cmd/tool
refuses 1 'is a program, not an importable package' gosub check ./b
library b
library z/internal/secret a
refuses 1 'cycle not allowed: .*/a imports .*/z imports .*/secret imports .*/a$' gosub check ./a

# One package's errors do not hide another's.
library z/internal/secret
write a/bad.go 'package a' 'var _ int = ""'
write b/bad.go 'package b' 'var _ string = 1'
exits 1 gosub build -O0 ./...
says '^a/bad.go:2'
says '^b/bad.go:2'

# A program's module may have the name of a standard package that it uses.
write namesake/go.mod 'module maps' 'go 1.26'
program namesake/main.go 'len(maps.Clone(map[int]int{1: 2}))' maps
prints 1 gosub run -O0 -buildvcs=false ./namesake
