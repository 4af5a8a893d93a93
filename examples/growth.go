// A slice that grows an element at a time is copied again and again; one made large enough is not.
//
//	gosub run --trace examples/growth.go
//	gosub run --trace --growth=smooth examples/growth.go
package main

import "fmt"

func squares(count int) []int {
	var list []int
	for i := range count {
		list = append(list, i*i)
	}
	return list
}

func cubes(count int) []int {
	list := make([]int, 0, count)
	for i := range count {
		list = append(list, i*i*i)
	}
	return list
}

func main() {
	grown, sized := squares(5000), cubes(5000)
	fmt.Println("squares: len", len(grown), "cap", cap(grown))
	fmt.Println("cubes:   len", len(sized), "cap", cap(sized))
}
