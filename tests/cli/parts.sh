#!/bin/bash
# A large package is compiled in parts, which share its variables, types, literals and instances,
# and give the same bytes however many run at once.
source "$(dirname "$0")/lib.bash"

readonly functions=400

write go.mod 'module parts' 'go 1.26'
write large/large.go 'package large' 'var total int' 'var table = []func() int{last}' \
    'type item struct{ n int }' 'func (i item) Size() int { return i.n }' \
    'func twice[T any](v T) []T { return []T{v, v} }' \
    'func last() int { panic(total) }' 'func Run() { f0(item{1}) }' \
    "func f$functions(any) { table[0]() }"
for ((i = 0; i < functions; i++)); do
    echo "func f$i(v any) { defer func() { total++ }(); seen := map[any]int{v: $i};" \
        "for _, one := range twice(v) { seen[one]++; total += one.(interface{ Size() int }).Size() };" \
        "if seen[item{1}] == $i+2 { f$((i + 1))(v) } }"
done >>large/large.go
write main.go 'package main' 'import "parts/large"' 'func main() { large.Run() }'

for level in -O0 -O2; do
    for jobs in 1 3; do
        GOSUBCACHE="$LOGS/cache$jobs" gosub build "$level" -p "$jobs" -o "main$jobs" .
    done
    holds cmp main1 main3
    holds [ "$(llvm-dwarfdump-22 main1 | grep -c '("parts/large")')" -gt 1 ] # a unit for each part
    exits 2 ./main1
    says "^panic: $((2 * functions))$"
    says 'large\.go:7'
    says "large\.go:$((9 + functions))"
done

GOSUBCACHE="$LOGS/cache1" gosub build -c -o large.o ./large
prints 1 grep -c ' parts/large\.Run$' <(llvm-nm-22 large.o)
