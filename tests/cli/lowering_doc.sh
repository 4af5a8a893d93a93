#!/bin/sh
# Each excerpt in docs/lowering.md and the README is what gosub prints for the source above it.
set -eu

awk '
    /^```go$/   { out = sprintf("example%02d.go", ++count); print "package example" > out; next }
    /^```text$/ { out = sprintf("example%02d.txt", count); next }
    /^```$/     { out = ""; next }
    out != ""   { print > out }
' "$(dirname "$0")/../../docs/lowering.md" "$(dirname "$0")/../../README.md"

for source in example*.go; do
    "$GOSUB" dump lowered "$source" | diff -u "${source%.go}.txt" -
done
