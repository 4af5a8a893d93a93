#!/bin/bash
# gosub test: what it finds, prints and returns.
source "$(dirname "$0")/lib.bash"

write go.mod 'module m' 'go 1.26'
write calc/calc.go 'package calc' 'func Add(a, b int) int { return a + b }' 'var secret = 7'
write helper/helper.go 'package helper' 'import "m/calc"' 'var Two = calc.Add(1, 1)'
write calc/internal/in/in.go 'package in'
write calc/testdata/fuzz/FuzzAdd/stored 'go test fuzz v1' "rune('x')" '[]byte("a\x00")'
cat >calc/calc_test.go <<'END'
package calc

import ("flag"; "os"; "testing")

var Secret = secret
var word = flag.String("word", "", "")
var sink [3]*int

func TestMain(m *testing.M) { m.Run() }
func Testify() {}
func TestAdd(t *testing.T) {
	if _, err := os.Stat("calc.go"); err != nil || !testing.Testing() { t.Fatal(err) }
	t.Run("sub", func(t *testing.T) { t.Parallel(); t.Log("word", *word, testing.Short()) })
}
func TestFails(t *testing.T) { if *word == "fail" { t.Error("as asked") } }
func TestAllocations(t *testing.T) {
	n := testing.AllocsPerRun(100, func() { for i := range sink { sink[i] = new(int) } })
	if n != 3 { t.Error(n) }
}
func BenchmarkAdd(b *testing.B) { for b.Loop() { sink[0] = &new([4]int)[0] } }
func FuzzAdd(f *testing.F) {
	f.Add('y', []byte{})
	f.Fuzz(func(t *testing.T, r rune, b []byte) { t.Logf("seed %c %q", r, b) })
}
END
cat >calc/example_test.go <<'END'
package calc_test

import ("fmt"; "m/calc"; _ "m/calc/internal/in"; "m/helper")

func ExampleAdd() {
	fmt.Println(calc.Secret, "// Output: no") // not this
	fmt.Println("\n \"é\"", helper.Two)

	// Output:
	// 7 // Output: no
	//
	//  "é" 2
}
func Example_unordered() { fmt.Println("b\na") /* Unordered output: a
b */ }
func Example_compiledOnly() { panic("ran") }
END

exits 0 gosub test -O0 ./...
says $'^ok  \tm/calc\t[0-9]+\\.[0-9]{3}s$'
says $'^\\?   \tm/helper\t\\[no test files\\]$'
lacks PASS
exits 0 gosub test -O0 -v -short ./calc -word hello
for name in TestAdd TestAdd/sub TestAllocations ExampleAdd Example_unordered FuzzAdd/stored; do
    says "--- PASS: $name "
done
says 'calc_test.go:13: word hello true'
says 'seed x "a\\x00"'
exits 1 gosub test -O0 ./calc -args -word=fail
says '^--- FAIL: TestFails'
says $'^FAIL\tm/calc\t'
exits 0 gosub test -O0 -run None ./calc
says '\[no tests to run\]$'
exits 0 gosub test -O0 -run '^$' -bench . -benchtime 100x -benchmem ./calc
says '^BenchmarkAdd.* 32 B/op.* 1 allocs/op'
(cd calc && exits 0 gosub test -O0 -count 2 && says '^PASS$')
exits 0 gosub test -O0 -c ./calc
exits 0 ./calc.test -test.list Fails
says '^TestFails$'

program tool/main.go 1
write tool/main_test.go 'package main' 'import "testing"' 'func TestMain(t *testing.T) { main() }'
exits 0 gosub test -O0 ./tool
exits 0 gosub test -O0 tool/main.go tool/main_test.go
says 'ok.*command-line-arguments'

write helper/a_test.go 'package helper' 'var _ int = ""'
exits 1 gosub test -O0 ./helper ./tool
says $'^FAIL\tm/helper \\[build failed\\]$'
says $'^ok  \tm/tool'
write helper/a_test.go 'package helper' 'func TestBad(int) {}'
exits 1 gosub test -O0 ./helper
says 'wrong signature for TestBad'
says '\[setup failed\]'
