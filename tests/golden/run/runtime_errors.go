// Run-time errors have gc's types and texts.
package main

import (
	"fmt"
	"math/bits"
	"unsafe"
)

type name string

func (n name) String() string { return string(n) }

var (
	minus, zero, nine      = -1, 0, 9
	huge              uint = 1 << 63
	three                  = make([]int, 3, 5)
	text                   = "abc"
	nothing           any
	number            any = 1
	slice             any = three
	sink              any
	nilName           fmt.Stringer = (*name)(nil)
)

func main() {
	for _, fault := range []func(){
		func() { sink = three[minus] },
		func() { sink = three[huge] },
		func() { sink = text[:nine] },
		func() { sink = three[:nine] },
		func() { sink = three[nine:] },
		func() { sink = three[minus:] },
		func() { sink = three[:0:nine] },
		func() { sink = three[:nine:4] },
		func() { sink = three[nine:3:4] },
		func() { sink = [4]int(three) },
		func() { sink = make([]int, minus) },
		func() { sink = make([]int, nine, zero) },
		func() { sink = make([]int, nine<<50) },
		func() { sink = unsafe.Slice((*int)(nil), nine) },
		func() { sink = unsafe.String(new(byte), minus) },
		func() { sink = nine / zero },
		func() { sink = nine << minus },
		func() { bits.Div32(9, 0, 9) },
		func() { bits.Div64(0, 1, 0) },
		func() { sink = nothing.(int) },
		func() { sink = nothing.(error) },
		func() { sink = number.(string) },
		func() { sink = number.(fmt.Stringer) },
		func() {
			outer := any(name(""))
			type name string
			sink = outer.(name)
		},
		func() { sink = slice == slice },
		func() { sink = map[any]int{1: 1}[slice] },
		func() { sink = map[any]int{}[slice] },
		func() { map[int]int(nil)[0] = 1 },
		func() { sink = nilName.String() },
		func() { panic(nil) },
	} {
		func() {
			defer func() { fmt.Println(recover()) }()
			fault()
		}()
	}
}
