// Calls that the optimiser makes direct still reach the right code, and still panic on nil.
package main

import (
	"container/heap"
	"fmt"
	"sort"
)

type shape interface{ area() int }

type square struct{ side int }
type strip int

func (s square) area() int { return s.side * s.side }
func (s *strip) area() int { return int(*s) }

type framed struct{ shape } // reaches the interface only through an assertion

type ints []int

func (h ints) Len() int           { return len(h) }
func (h ints) Less(i, j int) bool { return h[i] < h[j] }
func (h ints) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *ints) Push(x any)        { *h = append(*h, x.(int)) }
func (h *ints) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func sum(n int, f func(int) int) (total int) {
	for i := range n {
		total += f(i)
	}
	return total
}

// swapping replaces its argument halfway, so no copy of it may assume the caller's.
func swapping(n int, f func(int) int) (total int) {
	for i := range n {
		if i == n/2 {
			f = func(int) int { return 1000 }
		}
		total += f(i)
	}
	return total
}

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

//go:noinline
func box(v any) any { return v }

func main() {
	s := strip(7)
	for _, each := range []shape{square{3}, &s, box(framed{square{5}}).(shape)} {
		fmt.Println(each.area())
	}
	for scale := range 3 {
		fmt.Println(sum(4, func(i int) int { return i * scale }), swapping(4, func(i int) int { return i }))
	}
	try(func() {
		var maybe func(int) int
		if len(box("").(string)) > 0 {
			maybe = func(i int) int { return i }
		}
		sum(2, maybe)
	})
	try(func() { _ = box([]shape{nil}).([]shape)[0].area() })

	h := &ints{5, 2, 8}
	heap.Init(h)
	heap.Push(h, 1)
	fmt.Println(heap.Pop(h), heap.Pop(h))
	words := []string{"pear", "fig", "banana"}
	sort.Slice(words, func(i, j int) bool { return len(words[i]) < len(words[j]) })
	fmt.Println(words)
}
