// What lives on the stack, what goes to the heap, and why.
//
//	gosub explain --kind escape,make examples/escape.go
package main

import "fmt"

type point struct{ x, y int }

var latest *point

func (p *point) sum() int { return p.x + p.y }

func remember(p *point) { latest = p }

func origin() *point {
	p := point{}
	return &p // outlives the call
}

func counter() func() int {
	count := 0
	return func() int { // and so does all that this captures
		count++
		return count
	}
}

func main() {
	local := &point{1, 2} // sum only reads it
	kept := &point{3, 4}
	remember(kept)

	small := make([]byte, 64<<10)
	large := make([]byte, 64<<10+1)

	next := counter()
	fmt.Println(local.sum(), latest.sum(), origin().sum(), len(small), len(large), next(), next())
}
