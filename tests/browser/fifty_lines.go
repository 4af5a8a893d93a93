// A program of about fifty lines that inlines much of the runtime, for the size of its page.
package main

import (
	"fmt"
	"sort"
	"strings"
)

type entry struct {
	word  string
	count int
}

func tally(text string) map[string]int {
	counts := map[string]int{}
	for _, word := range strings.Fields(text) {
		counts[strings.ToLower(word)]++
	}
	return counts
}

func ranked(counts map[string]int) []entry {
	var list []entry
	for word, count := range counts {
		list = append(list, entry{word, count})
	}
	sort.Slice(list, func(i, j int) bool { return list[i].count > list[j].count })
	return list
}

func main() {
	weights := []int{5, 4, 3, 2, 1}
	names := map[int]string{1: "one", 2: "two", 3: "three"}
	var squares []int
	seen := make(map[int]bool)
	for i := range 2000 {
		squares = append(squares, i*i*weights[i%5])
		seen[i%700] = true
		delete(seen, i-300)
	}
	buffer := make([]byte, 0, 64)
	buffer = append(buffer, names[2]...)
	total := 0
	for _, square := range squares {
		total += square
	}
	for _, e := range ranked(tally("the quick fox and the lazy dog")) {
		fmt.Printf("%s %d\n", e.word, e.count)
	}
	fmt.Println(total, len(seen), string(buffer))
}
