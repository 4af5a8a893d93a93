// The inline allocator is counted exactly, and neither shared constants nor small local maps are
// allocated.
package main

import (
	"fmt"
	"testing"
)

var (
	pointer     *int
	bytes       []byte
	pointers    []*int
	held        any
	text, empty string
	small       = 200
)

func main() {
	fmt.Println(testing.AllocsPerRun(1000, func() {
		pointer = new(int)
		bytes = make([]byte, 100)
		pointers = make([]*int, 5000)
	}))
	fmt.Println(testing.AllocsPerRun(1000, func() {
		held = small
		held = empty
		text = string(bytes[:1])
		text = empty + text
		local := map[int]string{1: text, small: empty}
		text = local[1]
	}))
}
