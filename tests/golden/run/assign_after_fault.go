// A tuple assignment evaluates all its values first, so one that panics leaves every target as it was.
package main

type pair struct {
	n    int
	held any
}

//go:noinline
func assign(s []any, kept, other pair, zero int) (quotient int) {
	defer func() {
		if recover() == nil || kept.n != 1 || s[0] != nil {
			panic("a target was assigned")
		}
	}()
	s[0], kept, quotient = kept.held, other, zero%zero
	return
}

func main() {
	assign(make([]any, 1), pair{1, "a"}, pair{2, "b"}, 0)
}
