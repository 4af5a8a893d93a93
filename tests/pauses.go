// Keeps 2 GB of small objects alive while it makes garbage, and prints the longest collector pause.
package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"
)

type node struct {
	left, right *node
	payload     [6]int
}

func build(depth int) *node {
	if depth == 0 {
		return nil
	}
	return &node{left: build(depth - 1), right: build(depth - 1)}
}

var garbage *node

func main() {
	start := time.Now()
	live := build(25)
	for range 1000 {
		garbage = build(16)
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	runtime.KeepAlive(live)
	fmt.Println("total", time.Since(start), "longest pause", time.Duration(slices.Max(stats.PauseNs[:])))
}
