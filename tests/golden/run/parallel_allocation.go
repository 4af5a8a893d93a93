// Objects that only a stack, a register or a channel's buffer refers to survive collections that
// other goroutines start.
package main

import (
	"fmt"
	"runtime"
)

type tree struct {
	left, right *tree
	payload     []byte
}

func build(depth int) *tree {
	node := &tree{payload: make([]byte, 1+depth*9)}
	node.payload[0] = byte(depth)
	if depth > 0 {
		node.left, node.right = build(depth-1), build(depth-1)
	}
	return node
}

func (t *tree) sum() int {
	if t == nil {
		return 0
	}
	return int(t.payload[0]) + t.left.sum() + t.right.sum()
}

func main() {
	trees, sums := make(chan *tree, 4), make(chan int)
	for id := range 6 {
		go func() {
			own, sum := build(8), 0
			for round := range 40 {
				trees <- build(6)
				if round%10 == id {
					runtime.GC()
				}
			}
			sums <- sum + own.sum()
		}()
		go func() {
			sum := 0
			for range 40 {
				sum += (<-trees).sum()
			}
			sums <- sum
		}()
	}
	total := 0
	for range 12 {
		total += <-sums
	}
	fmt.Println(total)
}
