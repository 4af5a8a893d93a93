// The note points at the brace that indentation shows to be unclosed.
package main

func first(n int) {
	for i := range n {
		if i > 2 {
			println(i)
	}
}

func second() {
}

func main() {
	first(1)
