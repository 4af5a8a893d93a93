#!/bin/bash
# gosub run --trace: each side of the growth thresholds, the table, and when advice is given.
source "$(dirname "$0")/lib.bash"

# traces STATUS FLAGS BODY... runs a main function whose first statement is on line 3.
traces() {
    write a.go 'package main' 'func main() {' "${@:3}" '}'
    exits "$1" gosub run --trace "$2" a.go
}

full() { echo "{ s := make([]int, $1); s = append(s, $2); println(cap(s)) }"; }
edges=("$(full 1023 1)" "$(full 1024 1)" "$(full 255 1)" "$(full 256 1)" "$(full 2 '1, 2, 3')")
traces 0 --growth=classic "${edges[@]}"
says 'a.go:3: \[\]int cap 1023 -> 2048: doubles to 2046 \(16368 B, .* size class: 16384 B\), copied 8184 B'
says 'a.go:4: \[\]int cap 1024 -> 1280: adds a quarter to reach 1280 \(10240 B, .*copied 8192 B'
says 'a.go:6: \[\]int cap 256 -> 512: doubles'
says 'a.go:7: \[\]int cap 2 -> 6: needs more than double, so takes 5 '
lacks advice
traces 0 --growth=smooth "${edges[@]}"
says 'a.go:3: \[\]int cap 1023 -> 1536: adds a quarter and 192 to reach 1470 '
says 'a.go:4: \[\]int cap 1024 -> 1536: adds a quarter and 192 to reach 1472 '
says 'a.go:5: \[\]int cap 255 -> 512: doubles to 510 '
says 'a.go:6: \[\]int cap 256 -> 512: adds a quarter and 192 to reach 512 '

# 32 buckets hold 208 entries.
traces 0 -O2 'm := make(map[int]int, 208)' 'for i := range 208 { m[i] = i }'
says '^trace: no slice or map grew$'
traces 0 -O2 'm := make(map[int]int, 208)' 'for i := range 209 { m[i] = i }' 'delete(m, 0)'
says 'a.go:4: map\[int\]int buckets 32 -> 64: doubles.*208 entries, load 6\.50, [0-9]+ overflow'
says 'a.go:5: map\[int\]int evacuation ends with this write: 32 old buckets'

traces 0 -O2 'm := make(map[int]int, 100)' 'for i := range 500000 { delete(m, i-100); m[i] = i }'
says 'buckets 16 -> 16: same-size growth.* 16 overflow buckets'
lacks 'doubles|advice'

# Following the advice leaves nothing to report.
fill=('for i := range 1000 { s = append(s, i) }' 'for i := range 500 { m[i] = true }')
traces 0 -O2 's, m := []int(nil), map[int]bool{}' "${fill[@]}"
says 'advice: make\(\[\]int, 0, 1000\) would have saved all 11 growths'
says 'advice: make\(map\[int\]bool, 500\) would have saved all 7 doublings'
holds test "$(grep -Eo '  a.go:[0-9]' "$LOGS/output" | xargs)" = 'a.go:4 a.go:5'
traces 0 -O2 's, m := make([]int, 0, 1000), make(map[int]bool, 500)' "${fill[@]}"
says 'no slice or map grew'

# No capacity would help a queue, a clipped slice, or many short slices beside one long one.
traces 0 -O2 'q := []int{1, 2, 3}' 'for i := range 1000 { q = append(q[1:], i) }' \
    'for i := range 1000 { q = append(q[:len(q):len(q)], i) }' \
    'for n := range 1000 { var s []int; for range 2 + n/999*5000 { s = append(s, n) } }'
lacks advice
says 'keeps growing'
holds test "$(wc -l <"$LOGS/output")" -lt 100

traces 2 -O0 'var s []int' 's = append(s, 1)' 'panic("boom")'
says '^panic: boom'
says ' 1 +1  a.go:4: s = append\(s, 1\)$'
traces 2 -O0 'var s []int' 's = append(s, 1)' 'select {}'
says 'deadlock'
says 'costliest first'

# Every goroutine counts, a generic function's line is one across packages, and the library is quiet.
write m/go.mod 'module example.com/m' 'go 1.26'
write m/list/list.go 'package list' 'func Add[T any](s []T, v T) []T { return append(s, v) }' \
    'func One() []int { return Add(nil, 1) }'
cat >m/main.go <<'EOF'
package main

import (
	"example.com/m/list"
	"os"
	"slices"
)

func main() {
	done := make(chan []int)
	for range 8 {
		go func() {
			var s []int
			for i := range 10000 {
				s = list.Add(list.One(), i)
			}
			done <- slices.Grow(s, 100)
		}()
	}
	for range 8 {
		<-done
	}
	os.Exit(7)
}
EOF
cd m || exit
exits 7 gosub run --trace .
says ' 160000 +2  example.com/m/list/list.go:2: '
lacks 'slices|main.go'

exits 0 gosub build -o plain .
exits 1 grep -q 'costliest first' plain
