#!/bin/bash
# One program imports every public package of the standard library, and links and starts.
source "$(dirname "$0")/lib.bash"

cd "$(gosub env GOROOT)/src"
mapfile -t packages < <(find . -name '*.go' ! -name '*_test.go' -printf '%h\n' | sort -u | cut -c3- |
    grep -Ev '(^|/)(internal|testdata|vendor|_[^/]*)(/|$)|^(cmd|arena|builtin|plugin|simd)(/|$)' |
    grep -Ev '^(runtime/(cgo|race|msan|asan|secret)|syscall/js|crypto/boring|crypto/tls/fipsonly)' |
    grep -Ev '^encoding/json/(v2|jsontext)')
cd "$OLDPWD"
holds [ "${#packages[@]}" -gt 170 ]

{
    echo 'package main'
    printf 'import _ "%s"\n' "${packages[@]}"
    echo 'func main() { println("started") }'
} >all.go
prints started gosub run -O0 all.go
