// gosub dump types
package main

type Record struct {
	flag bool
	name string
	end  struct{}
}

type Pair[T any] struct{ first, second T }

var records []Record

var bytes Pair[byte]

func main() {}
