// Types have the same names at run time as under gc.
package main

import (
	"fmt"
	"io/fs"
	"unsafe"
)

type Box[T any] struct{}

type Alias = int

type inner struct{}

type closer interface {
	close(...int) (a, b error)
	fs.File
}

func show[T any]() {
	fmt.Printf("%T\n%T\n", new(T), Box[T]{})
}

func local[T any]() {
	type Local struct{}
	show[Local]()
}

func main() {
	type Local int
	show[Local]()
	local[Local]()
	show[map[rune][]byte]()
	show[chan (<-chan unsafe.Pointer)]()
	show[chan<- chan any]()
	show[interface{ closer }]()
	show[func(fs.FileMode, ...error) func()]()
	show[struct {
		a int `tag:"é"`
		Alias
		*inner
		fs.FileMode
		Box[int]
		error
		string
		_ struct{}
	}]()
}
