#!/bin/bash
# gosub explain: its filters, its JSON, and what it says of wrong calls.
source "$(dirname "$0")/lib.bash"

cat >a.go <<'EOF'
package main

type T struct{ items []int }

func (t *T) Push(v int) { t.items = append(t.items, v) }

func first[E any](s []E) E { return s[0] }

func main() {
	t := &T{}
	func() { t.items = append(t.items, len([]byte("\"quoted\"\\\n" + string(rune(len(t.items)))))) }()
	println(first(t.items), first([]string{"a"}))
}
EOF
exits 0 gosub explain -O0 a.go
says '^a\.go:5:37: .*in place.*: .* \[append\]$'
says '^a\.go:10:7: .* stack.* \[escape\]$'
holds test "$(grep -vEc '^a\.go:[0-9]+:[0-9]+: .+: .+ \[[a-z]+\]$' "$LOGS/output")" = 0
holds sort -c -s -t: -k2,2n -k3,3n "$LOGS/output"
holds test "$(grep -c '^a\.go:7:' "$LOGS/output")" = 1 # for both instances
cp "$LOGS/output" text

exits 0 gosub explain -O0 --func T.Push a.go
says ':5:'
lacks ':1[0-2]:'
exits 0 gosub explain -O0 --func main --kind append,bounds a.go
says ':11:.*\[append\]' # in a function literal
lacks ':5:|\[escape\]'
prints '[]' gosub explain -O0 --json --kind map a.go

exits 0 gosub explain -O0 --json a.go
cp "$LOGS/output" json
prints "$(cat text)" python3 -c '
import json
for decision in json.load(open("json")):
    print("{file}:{line}:{column}: {choice}: {reason} [{kind}]".format(**decision))'
holds grep -q '"func": "main.func1"' json

refuses 2 'choose from: .*T.Push' gosub explain -O0 --func none a.go
refuses 2 'choose from: literal, escape' gosub explain --kind none a.go
refuses 2 'one of --json and --html' gosub explain --json --html a.html a.go
refuses 2 '--trace needs --html' gosub explain --trace a.go
refuses 2 'over the source file' gosub explain --html a.go a.go

write lib/lib.go 'package lib' 'func F(s []int) int { return s[0] }'
exits 0 gosub explain -O0 --html lib.html lib/lib.go
refuses 1 'not a main package' gosub explain -O0 --html lib.html --trace lib/lib.go

write b.go 'package main' 'import "os"' 'func main() { println(os.Args[1]); os.Exit(3) }'
exits 0 gosub explain -O0 --html b.html --trace b.go -args 'an argument'
says '^an argument$'
holds grep -q 'exited with status 3' b.html
