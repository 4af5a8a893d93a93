// Per-iteration variables, captured variables, and loops over functions.
package main

import (
	"fmt"
	"iter"
)

func upTo(n int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		defer fmt.Print("end ")
		for i := 0; i < n && yield(i, fmt.Sprint("#", i)); i++ {
		}
	}
}

func find(wanted int) (int, string) {
outer:
	for i := range upTo(4) {
		for j, name := range upTo(4) {
			defer fmt.Print(i, j, ";")
			switch {
			case j > i:
				continue outer
			case i*j == wanted:
				return i, name
			case i == 3:
				goto missing
			}
		}
	}
missing:
	return -1, ""
}

func misbehave(seq func(func() bool), body func()) {
	defer func() { fmt.Println(recover()) }()
	for range seq {
		body()
		break
	}
}

func main() {
	var funcs []func() int
	var pointers []*int
	for i, step := 0, 1; i < 6; i += step {
		funcs = append(funcs, func() int { return i })
		pointers = append(pointers, &i)
		if i == 1 {
			i++
			continue
		}
	}
	for i := 0; i < 2; funcs, i = append(funcs, func() int { return -i }), i+1 {
	}
	for _, f := range funcs {
		fmt.Print(f(), " ")
	}
	fmt.Println(*pointers[1], pointers[0] == pointers[1])

	var fib func(int) int
	calls := 0
	fib = func(n int) int {
		if calls++; n < 2 {
			return n
		}
		return fib(n-1) + fib(n-2)
	}
	fmt.Println(fib(10), calls)

	var value int
	var ok bool
	func() { func() { value, ok = map[int]int{1: 5}[1] }() }()
	fmt.Println(value, ok)

	fmt.Println(find(2))
	fmt.Println(find(99))
	misbehave(func(yield func() bool) { yield(); yield() }, func() {})
	misbehave(func(yield func() bool) { defer func() { recover() }(); yield() }, func() { panic(1) })
	misbehave(func(yield func() bool) { defer func() { recover() }(); yield(); yield() }, func() {})
}
