// Slices that share an array see each other's writes, until an append moves one of them.
//
//	gosub run --trace examples/aliasing.go
package main

import "fmt"

func main() {
	all := []int{1, 2, 3, 4, 5}
	front := all[:2] // a new header over the same array
	front[0] = 10
	fmt.Println("a write shows through:     ", all)

	front = append(front, 30) // there is room, so this overwrites all[2]
	fmt.Println("so does an append:         ", all)

	fenced := all[:2:2]         // the third index takes the room away
	fenced = append(fenced, -1) // so this grows into an array of its own
	fenced[0] = -1
	fmt.Println("but not one that has grown:", all, fenced)

	array := [3]int{1, 2, 3}
	duplicate := array // arrays are values
	duplicate[0] = 10
	fmt.Println("arrays are copied:         ", array, duplicate)
}
