// gosub dump lowered

// Each choice between stack and heap, check and no check, copy and no copy.
package main

type node struct {
	value *int
	next  *node
}

var (
	kept   *node
	primes = []int{2, 3, 5}
)

func identity(p *int) *int { return p }

func escapes() int {
	local, leaked := 1, 2
	p := identity(&leaked)
	kept = &node{value: p}
	return *identity(&local)
}

func loop() (sum int) {
	var last *int
	for i := range 3 {
		x := i
		last = &x
	}
	func() { sum = *last }()
	return sum
}

//go:noinline
func values(s []int) func(func(int) bool) {
	return func(yield func(int) bool) { yield(s[0]) }
}

func iterate(s []int) (sum int) {
	for v := range values(s) {
		sum += v
	}
	return sum
}

func makes(n int) []int {
	small := make([]int, n, 8)
	sized := make([]int, n)
	returned := make([]int, 8)
	returned = append(returned, len(small))
	return append(returned, len(sized))
}

func bounds(s []int, table *[256]int, b byte, n int) (sum int) {
	for i := range s {
		sum += s[i]
	}
	for i := len(s) - 1; i >= 0; i-- {
		sum += s[i]
	}
	if len(s) > 3 {
		sum += s[3]
	}
	sum += table[7] + table[b] + table[n&255]
	sum += s[n]
	return sum + s[n] + len(s[:n])
}

func conversions(m map[string]int, b []byte, s string) string {
	if string(b) == s && m[string(b)] > 0 {
		for range []byte(s) {
		}
	}
	return string(b)
}

func main() {}
