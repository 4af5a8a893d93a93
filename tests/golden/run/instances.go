// Generic code means what it would mean with its type arguments written in.
package main

import (
	"fmt"
	"unsafe"
)

type counter struct{ n int }

func (c *counter) add(n ...int) int { c.n += len(n); return c.n }

type adder interface{ add(...int) int }

type embedding struct{ *counter }

func methods[T adder](x T) (int, int, int) {
	value, expression := x.add, T.add
	return x.add(1), value(1, 2), expression(x)
}

func texts[T ~string | ~[]byte](x T) string {
	y := T("ab")
	return fmt.Sprint(len(x), x[0], string(x[1:]), append([]byte(nil), y...))
}

func fromConstant[T int8 | float32 | complex64]() T { return T(100) + 100 }

func runeOrText[T rune | string]() T { return T('x') }

func lengths[T [2]int | *[3]int | []int | map[int]int](x T) int { return len(x) }

func layout[T any]() (uintptr, uintptr) {
	var s struct {
		a byte
		b T
	}
	return unsafe.Sizeof(s), unsafe.Offsetof(s.b)
}

func equal[T comparable](a T, b any) bool { return any(a) == b }

func local[T any]() any {
	type box struct{ value T }
	return box{}
}

func pointers[T any, P ~*T](x T) P { return new(x) }

func main() {
	fmt.Println(methods(&counter{}))
	fmt.Println(methods(embedding{&counter{10}}))
	fmt.Println(methods[adder](&embedding{&counter{20}}))
	fmt.Println(texts("xyz"), texts([]byte("uv")))
	fmt.Println(fromConstant[int8](), fromConstant[float32](), fromConstant[complex64]())
	fmt.Println(runeOrText[rune](), runeOrText[string]())
	fmt.Println(lengths([2]int{}), lengths((*[3]int)(nil)), lengths([]int{1}), lengths(map[int]int{}))
	fmt.Println(layout[int16]())
	fmt.Println(equal(1, 1), equal[any](1, 1), equal[error](nil, nil), equal("a", 1))
	fmt.Println(local[int]() == local[int](), local[int]() == local[uint](), *pointers[int, *int](4))

	word := []byte("go")
	switch string(word) {
	case "go":
		word[0] = 'n'
		fmt.Println("matched", string(word))
	case "no":
		fmt.Println("changed")
	}
}
