// A map doubles when it passes 6.5 entries a bucket. One that stays as large while its keys change
// collects overflow buckets, and is rebuilt at the same size.
//
//	gosub run --trace examples/mapgrowth.go
package main

import "fmt"

func fill(count int) map[int]bool {
	seen := map[int]bool{}
	for key := range count {
		seen[key] = true
	}
	return seen
}

// slide keeps only the latest keys.
func slide(width, count int) map[int]bool {
	window := make(map[int]bool, width)
	for key := range count {
		delete(window, key-width)
		window[key] = true
	}
	return window
}

func main() {
	fmt.Println("filled:", len(fill(1000)))
	fmt.Println("window:", len(slide(100, 20000)))
}
