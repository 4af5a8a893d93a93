// Undefined, repeated and unused names, with the notes that point at the cure.
package main

import (
	bits "math"
)

type point struct{ width, height int }

func (p point) area() int { return p.width * p.height }
func (p point) area() int { return 0 }

var counter int
var counter string

func main() {
	unused := 1
	countre++
	p := point{widht: 1}
	_ = p.Area()
	fmt.Println(p)
	a, a := 1, 2
	_ = a
	p := point{}
	var assigned int
	assigned = 1
	switch v := any(p).(type) {
	}
}
