// Stacks that nobody sizes: deep recursion, in main and in one of many goroutines.
package main

import (
	"fmt"
	"sync"
)

//go:noinline
func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1)*31%1000003 + depth
}

func main() {
	fmt.Println(descend(10_000_000))
	var started, finished sync.WaitGroup
	release := make(chan bool)
	for range 500 {
		started.Add(1)
		finished.Go(func() { started.Done(); <-release })
	}
	started.Wait()
	finished.Go(func() { fmt.Println(descend(1_000_000)); close(release) })
	finished.Wait()
}
