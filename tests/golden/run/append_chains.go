// Appends within appends share one header, and literals serve as keys and boxes without a copy.
package main

type point struct{ x, y int }

func want(holds bool, what string) {
	if !holds {
		panic(what)
	}
}

func main() {
	base := make([]int, 1, 2)
	chain := append(append(append(base, 1), len(base)), base...)
	want(len(chain) == 4 && chain[1] == 1 && chain[2] == 1 && chain[3] == 0, "chain")
	want(len(base) == 1 && base[:2][1] == 1, "the first append is in place")
	base = append(append(base[:0], 5), base...)
	want(len(base) == 2 && base[0] == 5 && base[1] == 5, "assigned back")

	counts := map[point]int{}
	var boxes []any
	for i := range 3 {
		counts[point{i % 2, 1}]++
		boxes = append(boxes, point{i, i})
	}
	want(counts[point{0, 1}] == 2 && counts[point{1, 1}] == 1, "keys")
	want(boxes[0] == any(point{}) && boxes[2] == any(point{2, 2}), "boxes")
}
