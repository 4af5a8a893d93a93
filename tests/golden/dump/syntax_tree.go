// gosub dump ast
package main

const (
	first = 1 << iota
	second
)

type Pair[K comparable, V ~int | ~string] struct {
	key, other K
	value      V `tag`
}

//go:noinline
func sum(a, b int, rest ...int) (total int) {
	for _, n := range rest[1:] {
		total += a + b*n
	}
	return
}

func main() {
	var x any = Pair[int, string]{key: first}
	switch v := x.(type) {
	case <-chan int:
		select {
		case n := <-v:
			defer sum(n, second)
		default:
		}
	}
}
