// Lengths and numbers are compared early, but never ahead of a field that panics.
package main

type record struct {
	name  string
	_     int
	id    int
	value any
	last  string
}

//go:noinline
func compare(a, b record) (outcome string) {
	defer func() {
		if recover() != nil {
			outcome = "panics"
		}
	}()
	if a == b {
		return "equal"
	}
	return "differs"
}

func check(a, b record, want string) {
	if got := compare(a, b); got != want {
		panic(got + ", want " + want)
	}
}

func main() {
	slice := []int{}
	check(record{name: "a", id: 1}, record{name: "a", id: 1}, "equal")
	check(record{name: "a", id: 1}, record{name: "a", id: 2}, "differs")
	check(record{name: "a", value: slice}, record{name: "b", value: slice}, "differs")
	check(record{value: slice, last: "a"}, record{value: slice, last: "aa"}, "panics")
}
