// Assignments, switches, range clauses and interfaces.
package main

type shape interface{ area() float64 }
type square struct{ side float64 }

func (s *square) area() float64 { return s.side * s.side }

func shadowed() (err error) {
	{
		err := err
		_ = err
		return
	}
}

func open(n int) int {
	if n {
		return 1
	}
}

func main() {
	var s shape = square{}
	_ = s.(int)
	squares := map[string]square{"a": {}, "a": {1, 2}}
	squares["a"].side = 1
	squares["a"].area()
	switch len(squares) {
	case 1, 2, 1:
	case "three":
	}
	switch s.(type) {
	case *square, *square:
	case string:
	}
	for range 1.5 {
	}
	for i, j := range 10 {
		_, _ = i, j
	}
	for k, v := range func(func(int) bool) {} {
		_, _ = k, v
	}
}
