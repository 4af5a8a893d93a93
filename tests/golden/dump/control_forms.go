// gosub dump lowered

// The lowered form of each construct that deals with control.
package main

func swap(a []int, i, j int) {
	a[i], a[j] = a[j], a[i]
}

func fill(p *int) int { *p = 2; return 0 }

func readsAfterCall() (int, int) {
	v := 1
	return v, fill(&v)
}

func scan(a []int) (i int) {
	for i < len(a) && a[i] > 0 {
		i++
	}
	return
}

func keyword(s string) int {
	switch s {
	case "go", "if":
		return 1
	case "for", "var", "map":
		return 2
	}
	return 0
}

func unlock(*int) {}

func locked(m *int) int {
	defer unlock(m)
	return *m
}

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func sum(n int) (total int) {
	for v := range upTo(n) {
		total += v
	}
	return
}

func relay(in <-chan int, out chan<- int) {
	select {
	case v := <-in:
		out <- v
	default:
	}
}

func main() {}
