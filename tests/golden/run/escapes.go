// Each case keeps a pointer past its frame or iteration, by another route. The stack is then
// overwritten before the pointers are read.
package main

import (
	"fmt"
	"reflect"
	"unsafe"
)

type box struct {
	p    *int
	next *box
}

type getter interface{ get() *int }

func (b box) get() *int { return b.p }

var global *int

//go:noinline
func scribble(depth int) int {
	var junk [256]int
	for i := range junk {
		junk[i] = -depth
	}
	if depth > 0 {
		return scribble(depth-1) + junk[depth]
	}
	return 0
}

func identity(p *int) *int          { return p }
func second(a, b *int) (*int, *int) { return nil, b }
func inner(b *box) *int             { return b.p }
func deep(b *box) *int              { return b.next.next.next.next.p }
func keepInner(b *box)              { global = b.p }
func storeThrough(to **int, p *int) { *to = p }

func even(n int, a, b *int) *int {
	if n == 0 {
		return a
	}
	return odd(n-1, b, a)
}

func odd(n int, a, b *int) *int { return even(n, a, b) }

var kept func() *int

// Only one of the func values that keeper may return keeps its argument.
func keeper(keeps bool) func(func() *int) {
	if keeps {
		return func(f func() *int) { kept = f }
	}
	return func(f func() *int) { f() }
}

func viaKeeper() func(func() *int) { return keeper(true) }

var cases = []func() *int{
	func() *int { x := 1; return identity(&x) },
	func() *int { x, y := 0, 2; _, p := second(&x, &y); return p },
	func() *int { x := 3; return inner(&box{p: &x}) },
	func() *int {
		x := 4
		return deep(&box{next: &box{next: &box{next: &box{next: &box{p: &x}}}}})
	},
	func() *int { x := 5; keepInner(&box{p: &x}); return global },
	func() (p *int) { x := 6; storeThrough(&p, &x); return },
	func() *int { x, y := 0, 7; return even(3, &x, &y) },
	func() *int { x := 8; return func() *int { return &x }() },
	func() *int { f := func() *int { x := 9; return &x }; return f() },
	func() *int { x := 10; var g getter = box{p: &x}; return g.get() },
	func() *int { x := 11; var a any = box{p: &x}; return a.(box).p },
	func() *int { x := 12; return append([]*int(nil), &x)[0] },
	func() *int { x := 13; to := make([]*int, 1); copy(to, []*int{&x}); return to[0] },
	func() *int { x := 14; return map[int]*int{0: &x}[0] },
	func() *int { x := 15; c := make(chan *int, 1); c <- &x; return <-c },
	func() *int {
		x := 16
		c := make(chan *int, 1)
		select {
		case c <- &x:
		case <-make(chan int):
		}
		return <-c
	},
	func() (p *int) { x := 17; defer func() { p = &x }(); return nil },
	func() (p *int) { defer func() { p = recover().(*int) }(); x := 18; panic(&x) },
	func() *int {
		x := [2]int{0, 19}
		return (*int)(unsafe.Pointer(uintptr(unsafe.Pointer(&x)) + 8))
	},
	func() *int { x := [2]int{0, 20}; return &unsafe.Slice(&x[0], 2)[1] },
	func() *int {
		x := 21
		var s []int
		header := (*reflect.SliceHeader)(unsafe.Pointer(&s))
		header.Data, header.Len, header.Cap = uintptr(unsafe.Pointer(&x)), 1, 1
		return &s[0]
	},
	func() *int {
		x := 22
		for _, p := range [...]*int{&x} {
			return p
		}
		return nil
	},
	func() *int { s := make([]int, 2); s[1] = 23; return &(*[2]int)(s)[1] },
	func() *int { x := 24; get := box{p: &x}.get; return get() },
	func() *int {
		x := 27
		viaKeeper()(func() *int { y := x; return &y })
		return nil
	},
}

func iterations() {
	var first, last *int
	for i := range 3 {
		x := i
		if last = &x; first == nil {
			first = last
		}
	}
	var earlier, later *int
	n := 0
again:
	y := new(int)
	*y, earlier, later = n, later, y
	if n++; n < 3 {
		goto again
	}
	text, previous := "", ""
	for _, r := range "abc" {
		previous, text = text, string(r)+"!"
	}
	fmt.Println(*first, *last, *earlier, *later, previous, text)
}

func result() (r int) {
	global = &r
	return 25
}

func recovered() (r int) {
	global = &r
	defer func() { recover() }()
	r = 26
	panic("stop")
}

//go:noinline
func joined(b []byte, empty string) string { return string(b) + empty }

func main() {
	for _, f := range cases {
		p := f()
		scribble(8)
		if p == nil {
			p = kept()
		}
		fmt.Print(*p, " ")
	}
	fmt.Println()
	iterations()
	fmt.Println(result(), *global)
	fmt.Println(recovered(), *global)
	s := joined([]byte("kept"), "")
	scribble(8)
	fmt.Println(s)
}
