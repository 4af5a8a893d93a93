// A module's go line holds its files to that version of the language.
package main

func identity[T interface{}](x T) T { return x }

func main() {
	var _ any
	_ = min(1, 2)
	_ = new(1)
	_ = [1]int([]int{1})
	_ = (*[1]int)([]int{1})
	for range 3 {
	}
}
