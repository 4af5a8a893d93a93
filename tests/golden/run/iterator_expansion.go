// Loops over calls that only return a function literal, which the compiler copies into the caller.
package main

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

type tree struct {
	left, right *tree
	value       int
}

func (t *tree) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		if t == nil {
			return
		}
		for v := range t.left.all() {
			if !yield(v) {
				return
			}
		}
		if yield(t.value) {
			t.right.all()(yield)
		}
	}
}

func countdown[T ~int](n T, _ ...string) iter.Seq[T] {
	return func(yield func(T) bool) {
		for ; n > 0 && yield(n); n-- {
		}
	}
}

func fromThree() iter.Seq[int] { return countdown(3) }

var kept func(int) bool

func keeping() iter.Seq[int] {
	return func(yield func(int) bool) { kept = yield }
}

func main() {
	for v := range (&tree{&tree{value: 1}, &tree{&tree{value: 3}, nil, 4}, 2}).all() {
		fmt.Print(v, " ")
	}
	n := 2
	for a := range countdown(n, "unused") {
		for b := range fromThree() {
			fmt.Print(a, b, n, ";")
		}
	}
	for word := range strings.SplitSeq("a,b", ",") {
		for i, c := range slices.Backward([]byte(word + "!")) {
			fmt.Print(i, string(c))
		}
	}
	for range keeping() {
		n++
	}
	defer func() { fmt.Println(n, recover()) }()
	kept(1)
}
