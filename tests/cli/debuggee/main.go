// The program that debugger.sh stops, at the lines that end in a "stop:" comment.
package main

type point struct {
	x, y int
	name string
}

type node struct {
	value int
	next  *node
}

type large struct {
	id      int
	padding [20]int
}

type shape interface{ area() int }

func (p *point) area() int { return p.x * p.y }

var (
	counter = 41
	title   = "héllo"
	kept    *int
)

func use(...any) {}

func values() {
	p := point{3, 4, "corner"}
	list := &node{1, &node{2, nil}}
	numbers := []int{1, 2, 3}
	words := []string{"a", "", "c\x00d"}
	var none []byte
	grid := [2][2]int8{{1, 2}, {3, 4}}
	ratio, ready := 2.5, true
	var s shape = &p
	var boxed, empty any = 7, nil
	use(p, list, numbers, words, none, grid, ratio, ready, s, boxed, empty) // stop:values
}

func maps() {
	ages := map[string]int{"ann": 31}
	set := map[int8]struct{}{5: {}}
	indirect := map[int]large{1: {id: 9}}
	var absent map[int]int
	growing := map[int]int{}
	for i := range 1670 { // just past the growth from 256 buckets
		growing[i] = -i
	}
	use(ages, set, indirect, absent, growing) // stop:maps
}

func scopes(x int) {
	if x := x + 1; x > 0 {
		x := "inner" // stop:middle
		use(x)       // stop:inner
	}
	later := x // stop:outer
	for i := 0; i < 3; i++ {
		use(i, later) // stop:loop
	}
}

func moved(param int, big large) (result int) {
	local := param + big.id
	kept, kept, kept = &param, &result, &local
	param++
	result = 3
	step := 10
	add := func() {
		local += step // stop:closure
	}
	add() // stop:moved
	return
}

func first[T any](items []T) T {
	return items[0] // stop:generic
}

func main() {
	counter++
	values() // stop:main
	maps()
	scopes(1)
	moved(5, large{id: 2})
	use(first([]float64{1.5}), title)
}
