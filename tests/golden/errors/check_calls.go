// Calls, conversions, results and built-in functions.
package main

func pair() (int, string)            { return 1 }
func sum(first int, rest ...int) int { return first }
func nothing()                       { return 0 }

func main() {
	_ = pair()
	_, _, _ = pair()
	_ = nothing()
	sum()
	sum(1, "two")
	sum(pair())
	nothing(1)
	_ = int("one")
	_ = len(1)
	len("unused")
	defer cap([]int{})
	_ = append(nil, 1)
	copy([]int{}, "bytes")
	delete([]int{}, 0)
	_ = min(1, "a")
	_ = new(nil)
	_ = complex(float32(1), float64(2))
	close(make(<-chan int))
}
