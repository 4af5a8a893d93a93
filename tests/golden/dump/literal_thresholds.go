// gosub dump lowered

// Up to four elements are assigned one by one; five come from static data.
package main

type four struct{ a, b, c, d int }

type five struct{ a, b, c, d, e int }

func array4(x int) int {
	a := [4]int{1, 2, 3, x}
	return a[3]
}

func array5(x int) int {
	a := [5]int{1, 2, 3, 4, x}
	return a[4]
}

func struct4(x int) four {
	s := four{1, 2, 3, x}
	return s
}

func struct5(x int) five {
	s := five{1, 2, 3, 4, x}
	return s
}

func slice4() int {
	s := []int{1, 2, 3, 4}
	return len(s)
}

func slice5() int {
	s := []int{1, 2, 3, 4, 5}
	return len(s)
}

func escapingSlice() []int {
	return []int{1, 2, 3, 4, 5}
}

func main() {}
