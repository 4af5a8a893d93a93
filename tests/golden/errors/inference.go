// Inference uses arguments, constraints and constants, and says which of them failed.
package main

type Names []string

type Counter int

func (*Counter) Reset() {}

func pair[T any](a, b T) T { return a }

func first[S ~[]E, E any](s S) E { return s[0] }

func apply[A, B any](a A, f func(A) B) B { return f(a) }

func none[T any]() {}

func reset[T any, P interface {
	*T
	Reset()
}](T) {
}

func flip[A, B any](a A, b B) { flip(b, a) }

func main() {
	var _ float64 = pair(1, 2.5)
	var _ Names = pair([]string{}, Names{})
	var _ string = apply(Names{}, first)
	var _ func(int, int) int = pair
	reset(Counter(0))
	flip[any](Names{}, 1)

	pair(1, "one")            // ERROR "mismatched types untyped int and untyped string \(cannot infer T\)"
	pair(Counter(0), Names{}) // ERROR "type Names of Names{} does not match inferred type Counter for T"
	first(0)                  // ERROR "cannot infer E"
	none()                    // ERROR "in call to none, cannot infer T"
	reset(Names{})            // ERROR "missing method Reset"
}
