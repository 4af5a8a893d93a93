// Parsing resumes at the next field, spec or declaration.
package main

import fmt

import (
	'os'
	"io"
	"strings" "bytes"
)

x := 1

type point struct {
	x, y int,
	z    = 3
	(embedded)
	name string
	func()
}

type shape interface {
	area() float64,
	scale[T any](by T)
	1
}

var (
	a int = ]
	b
	c = 3
)

const d := 4

type grid [2, 3]int

func f(a, b int, c) {}

func g(a int, []string) {}

func (p point) m[T any]() {}

func h[T]() {}

func i()
{
	println()
}

func j() int, error {
}
}

var k <-int

import "sort"
