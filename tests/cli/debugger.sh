#!/bin/bash
# gdb on a -g build: breakpoints, stepping, scopes and the printers.
source "$(dirname "$0")/lib.bash"

cp "$(dirname "$0")/debuggee/main.go" .
exits 0 gosub build -O0 -g -o program main.go

lineOf() { grep -n "// stop:$1$" main.go | cut -d: -f1; }
at() { printf '%s\n' "tbreak main.go:$(lineOf "$1")" continue; }
show() { for name in "${@:2}"; do printf '%s\n' "echo $1 $name:" "output $name" 'echo \n'; done; }

{
    printf '%s\n' 'set print elements unlimited' 'tbreak main.main' run next
    show main counter main.counter title
    printf '%s\n' step next step
    at values
    show values p p.name '*list.next' numbers 'numbers.array[1]' words none ratio ready s \
        boxed empty
    at maps
    show maps ages set indirect absent growing
    at middle && show middle x
    at inner && show inner x
    at outer && show outer x && echo 'info locals'
    printf '%s\n' "tbreak main.go:$(lineOf loop) if i == 2" continue
    show loop i later
    printf '%s\n' 'tbreak main.moved' continue
    show entry param big.id
    at moved && show moved param local result
    at closure && show closure local step && echo backtrace
    at generic && show generic items
    echo continue
} >commands
exits 0 gdb -q -batch -nx -iex 'set charset UTF-8' -x "$(gosub env GOSUBLIB)/gosub_gdb.py" \
    -x commands ./program
lacks 'Python Exception|error reading|optimized out'

shows() { grep -Fxq -- "$1" "$LOGS/output" || fail "the output lacks the line: $1"; }

shows 'main counter:42'
shows 'main main.counter:42'
shows 'main title:"héllo"'
says '^main\.values \(\) at .*main\.go:[0-9]+$'
says '^[0-9]+\s+list := &node'
says '^[0-9]+\s+numbers := ' # not the allocator

shows 'values p:{x = 3, y = 4, name = "corner"}'
shows 'values p.name:"corner"'
shows 'values *list.next:{value = 2, next = 0x0}'
shows 'values numbers:[]int len 3, cap 3 = {1, 2, 3}'
shows 'values numbers.array[1]:2'
shows 'values words:[]string len 3, cap 3 = {"a", "", "c\000d"}'
shows 'values none:[]uint8 nil'
shows 'values ratio:2.5'
shows 'values ready:true'
says '^values s:\(\*main\.point\) 0x'
shows 'values boxed:(int) 7'
shows 'values empty:nil'

shows 'maps ages:map[string]int len 1 = {["ann"] = 31}'
says '^maps set:map\[int8\]struct \{\} len 1 = \{\[5 '
says '^maps indirect:.* = \{\[1\] = \{id = 9, '
shows 'maps absent:map[int]int nil'
grep '^maps growing:' "$LOGS/output" | grep -Eo '\[[0-9]+\] = -?[0-9]+' | sort >entries
for ((key = 0; key < 1670; key++)); do echo "[$key] = $((-key))"; done | sort >expected
holds cmp entries expected

shows 'middle x:2'
shows 'inner x:"inner"'
shows 'outer x:1'
shows 'No locals.'
shows 'loop i:2'
shows 'loop later:1'

shows 'entry param:5'
shows 'entry big.id:2'
shows 'moved param:6'
shows 'moved local:7'
shows 'moved result:3'
shows 'closure local:7'
shows 'closure step:10'
says "^#1 .* main\.moved \(param=5, .*main\.go:$(lineOf moved)$"
shows 'generic items:[]float64 len 1, cap 1 = {1.5}'
says 'exited normally'

# Optimised code takes -g too, and profilers find Go's names in a default build.
exits 0 gosub build -g -o optimized main.go
exits 0 ./optimized
write spin.go 'package main' '//go:noinline' 'func spin() { println() }' 'func main() { spin() }'
exits 0 gosub build spin.go
exits 0 nm spin
says ' main\.spin$'
