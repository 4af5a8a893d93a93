// Square roots and divisions give the same bits whether or not they are paired.
package main

import (
	"fmt"
	"math"
)

//go:noinline
func mixed(a, b float64, p *float64) (float64, float64, float64) {
	x := a / b
	y := (b + 1) / (a - 1)
	chained := math.Sqrt(math.Sqrt(a)+1) + math.Sqrt(b*3)
	*p = x / 7
	return x - y, chained, *p / y
}

func main() {
	var cell float64
	for _, pair := range [][2]float64{{2, 3}, {1, 0}, {-4, 1e-320}, {1e308, 0.1}} {
		fmt.Println(mixed(pair[0], pair[1], &cell))
	}
}
