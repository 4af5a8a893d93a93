// Solves 0/1 knapsack and all-pairs shortest paths by dynamic programming.
package main

import "fmt"

func knapsack(weights, values []int, limit int) int {
	best := make([]int, limit+1)
	for i, w := range weights {
		for c := limit; c >= w; c-- {
			if v := best[c-w] + values[i]; v > best[c] {
				best[c] = v
			}
		}
	}
	return best[limit]
}

func floyd(d [][]int32) {
	n := len(d)
	for k := 0; k < n; k++ {
		for i := 0; i < n; i++ {
			for j := 0; j < n; j++ {
				if via := d[i][k] + d[k][j]; via < d[i][j] {
					d[i][j] = via
				}
			}
		}
	}
}

func main() {
	r := random(1)
	weights, values := make([]int, 2000), make([]int, 2000)
	for i := range weights {
		weights[i], values[i] = 1+r.below(500), r.below(1000)
	}
	fmt.Println(knapsack(weights, values, 80000))
	d := make([][]int32, 500)
	for i := range d {
		d[i] = make([]int32, len(d))
		for j := range d[i] {
			d[i][j] = int32(1 + r.below(10000))
		}
	}
	floyd(d)
	fmt.Println(d[3][77], d[400][9])
}

type random uint64

func (r *random) below(n int) int {
	*r = *r*6364136223846793005 + 1442695040888963407
	return int(uint64(*r)>>33) % n
}
