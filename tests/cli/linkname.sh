#!/bin/bash
# //go:linkname pulls and pushes functions, and pulls variables, whatever the imports are.
source "$(dirname "$0")/lib.bash"

write go.mod 'module links' 'go 1.26'
write hidden/hidden.go 'package hidden' 'import _ "unsafe"' \
    '//go:linkname count' 'var count = 40' \
    '//go:linkname bump' 'func bump() { count++ }' \
    '//go:linkname Pushed main.pushed' 'func Pushed() int { return count }'
write main.go 'package main' 'import _ "unsafe"' 'import "links/hidden"' \
    '//go:linkname total links/hidden.count' 'var total int' \
    '//go:linkname pulled links/hidden.bump' 'func pulled()' \
    '//go:linkname pushed' 'func pushed() int' \
    'func main() { pulled(); total++; println(total, pushed(), hidden.Pushed()) }'
prints '42 42 42' gosub run -O0 .
prints '42 42 42' gosub run .
