// Type arguments, constraints and inference.
package main

type number interface{ ~int | ~float64 }
type list[T any] []T
type set[K comparable] = map[K]bool
type overlap interface{ ~int | int }

func double[T number](x T) T { return x + x }
func zero[T any]() (z T)     { return }

func misuse[T any, N number](x T, n N) {
	_ = x == x
	_ = n % n
	_ = n + 0.5
	var _ map[T]int
}

func (l list[T, U]) extra() {}

func main() {
	_ = double("text")
	_ = zero()
	_ = double
	var _ func(float64) float64 = double
	var _ func(string) string = double
	var _ list
	var _ list[int, int]
	var _ set[func()]
	var _ number
}

// Only a call, an assignment or a return gives a generic function its type arguments.
var table = []func(int) int{double}
