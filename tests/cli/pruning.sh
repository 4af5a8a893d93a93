#!/bin/bash
# A program leaves out the methods and maps that nothing can reach, and keeps the others.
source "$(dirname "$0")/lib.bash"

# withMethod STATEMENT IMPORT [DECLARATION] builds a program in which v has a method Greet.
withMethod() {
    write main.go 'package main' "import \"$2\"" 'type T struct{}' \
        'func (T) Greet() string { println("greeted"); return "" }' \
        'func (T) secret() { println("secret") }' 'var v any = T{}' "${3:-}" "func main() { $1 }"
    gosub build -o main main.go
}

withMethod 'println(reflect.TypeOf(v).NumMethod())' reflect
prints 1 ./main
exits 1 grep -qa 'T)\?\.\(Greet\|secret\)' main

withMethod 'reflect.ValueOf(v).MethodByName("Greet").Call(nil)' reflect
prints greeted ./main
exits 1 grep -qa 'T)\?\.secret' main

withMethod 'reflect.TypeOf(v).Method(0).Func.Call([]reflect.Value{reflect.ValueOf(v)})' reflect
prints greeted ./main

withMethod 'for _, m := range reflect.ValueOf(v).Methods() { m.Call(nil) }' reflect
prints greeted ./main

withMethod 'lookup := reflect.Value.Method; lookup(reflect.ValueOf(v), 0).Call(nil)' reflect
prints greeted ./main

withMethod 'first(reflect.ValueOf(v)).Call(nil)' reflect \
    'func first[V interface{ Method(int) V }](v V) V { return v.Method(0) }'
prints greeted ./main

withMethod 'template.Must(template.New("").Parse("{{.Greet}}")).Execute(sink{}, v)' text/template \
    'type sink struct{}; func (sink) Write(b []byte) (int, error) { return len(b), nil }'
prints greeted ./main

# An imported map is built only if it is used, or if building it can be noticed.
write go.mod 'module maps.test' 'go 1.26'
write tables/tables.go 'package tables' 'var inner = map[int]string{1: "inner value"}' \
    'var Used = map[int]map[int]string{1: inner}' 'var Unused = map[int]string{1: "unused value"}' \
    'var noisy = map[int]int{1: say()}' 'func say() int { println("said"); return 1 }'
program main.go 'tables.Used[1][1]' maps.test/tables
write unhashable/unhashable.go 'package unhashable' 'var key any = []int{}' \
    'var unused = map[any]int{key: 1}'
write panics/main.go 'package main' 'import _ "maps.test/unhashable"' 'func main() {}'
for level in -O0 -O2; do
    gosub build "$level" -o main .
    prints $'said\ninner value' ./main
    exits 1 grep -qa 'tables\.Unused' main
    exits 2 gosub run "$level" ./panics
    says unhashable
done
