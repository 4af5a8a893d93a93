// Switches on integers, strings, types and channels, in ordinary and generic code.
package main

import (
	"errors"
	"fmt"
)

func keyword(s string) (n int) {
	switch s {
	case "go", "if":
		n++
		fallthrough
	default:
		n += 10
	case "for", "var", "map", "max", "min":
		if s == "max" {
			break
		}
		n = 3
	case "":
		n = -1
	}
	return
}

func sign(n int) (s string) {
	switch {
	default:
		s += "zero"
		fallthrough
	case false:
		s += "!"
	case n < 0, n > 100:
		if n > 0 {
			break
		}
		s = "negative"
	}
	return
}

type named int

func (n named) String() string { return "named" }

func classify[T any](x any) string {
	switch v := x.(type) {
	case nil:
		return "nil"
	case T:
		return fmt.Sprintf("T %v", v)
	case int, []T:
		return fmt.Sprintf("either %v", v)
	case fmt.Stringer:
		return v.String()
	}
	return "other"
}

func asError[T any](err error) bool {
	switch err.(type) {
	case T:
		return true
	}
	return false
}

func main() {
	for _, s := range []string{"go", "if", "in", "for", "map", "max", "mix", "min", "", "long"} {
		fmt.Print(keyword(s), " ")
	}
	fmt.Printf("%q %q %q\n", sign(0), sign(-1), sign(200))
	for _, x := range []any{nil, 1, []int{2}, named(3), "s"} {
		fmt.Println(classify[int](x), classify[any](x), classify[string](x))
	}
	fmt.Println(asError[int](errors.New("")), asError[error](errors.New("")))
	fmt.Println(any(named(1)) == named(1), 1 == any(named(1)), min("b", "a", "c"), max(1.5, 2))

	type stringer interface{ String() string }
	fmt.Println(stringer(fmt.Stringer(named(1))) == named(1), stringer(named(1)) == fmt.Stringer(named(1)))

	numbers, idle := make(chan int, 1), chan string(nil)
	var got [2]any
	for i := range 4 {
		select {
		case numbers <- i:
		case got[i/2], _ = <-numbers:
		case <-idle:
		}
	}
	select {
	case n, ok := <-numbers:
		fmt.Println(n, ok)
	default:
		fmt.Println(got)
	}
}
