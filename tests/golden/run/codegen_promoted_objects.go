// An object may move to the stack after inlining only if no callee keeps it or hands it on.
package main

import "fmt"

type counter struct{ counts [4]int }

var kept []*counter

func newCounter(first int) *counter { return &counter{counts: [4]int{first}} }

//go:noinline
func (c *counter) bump() { c.counts[0]++ }

//go:noinline
func (c *counter) keep() { kept = append(kept, c) }

//go:noinline
func (c *counter) tail() ([]int, int) { return c.counts[:1], 1 }

//go:noinline
func handedOn(first int) []int {
	counts, _ := newCounter(first).tail()
	return counts
}

//go:noinline
func local(first int) int {
	c := newCounter(first)
	c.bump()
	counts, n := c.tail()
	return counts[0] + n
}

func main() {
	var previous []int
	for i := range 3 {
		newCounter(i).keep()
		counts, _ := newCounter(10 * i).tail()
		fmt.Println(len(previous) > 0 && previous[0] == counts[0]-10)
		previous = counts
	}
	a, b := handedOn(5), handedOn(6)
	fmt.Println(local(1), local(2), a, b, *kept[0], *kept[1], *kept[2])
}
