// A closure keeps its copy of a variable, although a range loop reads that copy through a pointer.
package main

type grid struct{ rows [2][2]int }

//go:noinline
func rowSummer(n int) func() int {
	g := grid{[2][2]int{{n, n}, {n, n}}}
	return func() (sum int) {
		for _, v := range g.rows[1] {
			sum += v
		}
		return sum
	}
}

//go:noinline
func rangedOutside(g grid) func() int {
	sum := 0
	for _, v := range g.rows[0] {
		sum += v
	}
	return func() int { return sum + g.rows[1][1] }
}

//go:noinline
func overwriteStack(at int) int {
	var filler [64]int
	for i := range filler {
		filler[i] = 77
	}
	return filler[at]
}

func main() {
	inside := rowSummer(1)
	outside := rangedOutside(grid{[2][2]int{{1, 2}, {3, 4}}})
	overwriteStack(3)
	if inside() != 2 || outside() != 7 {
		panic("a closure reads a dead frame")
	}
}
