// One error for each faulty statement, and none for the sound ones between them.
package main

func main() {
	x := 1 +* / 2
	println(x x)
	x y
	a, b
	if x = 1 {
	}
	if x > 0
	{
		x++
	}
	if x > 0 {
	}
	else {
		x--
	}
	if x > 0 {
	} else x++
	if {
	}
	for var i = 0; i < 3; i++ {
		println(i)
	}
	for i := 0; i < 3 {
	}
	for i := 0; i < 3; j := i {
	}
	while x < 3 {
		x++
	}
	println(x, (x + 1)
	x = y[1
	x = f(x++)
	_ = []int{
		1,
		2
	}
	func helper() {
	}
	switch x {
		x++
	}
	switch x {
	case 1:
		x = )
	case 2:
	done:
	case 3:
		x = (x
	default:
	}
	if p == point{1, 2} {
		x++
	}
	var type int
	_ = (point){1, 2}
	_ = x.
	return
}
