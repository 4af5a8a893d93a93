// gosub explain

// Each route to the heap is told in the source's own terms.
package main

import "fmt"

type node struct {
	value *int
	next  *node
}

var kept *node

func identity(p *int) *int { return p }

func throughCalls() int {
	local, leaked := 1, 2
	p := identity(&leaked)
	kept = &node{value: p}
	return *identity(&local)
}

func pastIteration() int {
	var last *int
	for i := range 3 {
		x := i
		last = &x
	}
	return *last
}

func concurrently(c chan *int) {
	sent, selected, shared := 1, 2, 3
	c <- &sent
	select {
	case c <- &selected:
	default:
	}
	go func() { shared++ }()
}

func deferred() {
	once, often := 1, 2
	defer func() { once++ }()
	for range 3 {
		defer func() { often++ }()
	}
}

func indirectly(slot **int, f func(*int)) {
	stored, passed, held := 1, 2, 3
	*slot = &stored
	f(&passed)
	large := [1 << 15]*int{&held}
	fmt.Println(len(large))
}

func remember(p *int) { kept.value = p }

func inCallee() {
	x := 1
	remember(&x)
	fmt.Println(x)
}

func main() {}
