// Diffuses heat over a flat grid held in a struct, and plays Life on a grid of rows.
package main

import "fmt"

type grid struct {
	width, height int
	cells         []float64
}

func (g *grid) at(x, y int) float64 { return g.cells[y*g.width+x] }

func (g *grid) diffuse(to *grid) {
	for y := 1; y < g.height-1; y++ {
		for x := 1; x < g.width-1; x++ {
			to.cells[y*g.width+x] = (g.at(x-1, y) + g.at(x+1, y) + g.at(x, y-1) + g.at(x, y+1)) / 4
		}
	}
}

func life(now, next [][]uint8) {
	for y := 1; y < len(now)-1; y++ {
		for x := 1; x < len(now[y])-1; x++ {
			n := now[y-1][x-1] + now[y-1][x] + now[y-1][x+1] + now[y][x-1] + now[y][x+1] + now[y+1][x-1] + now[y+1][x] + now[y+1][x+1]
			if n == 3 || n == 2 && now[y][x] == 1 {
				next[y][x] = 1
			} else {
				next[y][x] = 0
			}
		}
	}
}

func main() {
	r := random(2)
	const size = 400
	a, b := &grid{size, size, make([]float64, size*size)}, &grid{size, size, make([]float64, size*size)}
	for i := range a.cells {
		a.cells[i] = float64(r.below(100))
	}
	for range 800 {
		a.diffuse(b)
		a, b = b, a
	}
	fmt.Printf("%.6f\n", a.at(200, 200))
	now, next := make([][]uint8, size), make([][]uint8, size)
	for y := range now {
		now[y], next[y] = make([]uint8, size), make([]uint8, size)
		for x := range now[y] {
			now[y][x] = uint8(r.below(2))
		}
	}
	for range 300 {
		life(now, next)
		now, next = next, now
	}
	alive := 0
	for _, row := range now {
		for _, c := range row {
			alive += int(c)
		}
	}
	fmt.Println(alive)
}

type random uint64

func (r *random) below(n int) int {
	*r = *r*6364136223846793005 + 1442695040888963407
	return int(uint64(*r)>>33) % n
}
