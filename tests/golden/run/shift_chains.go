// The context gives a type to the constant at the start of a chain of shifts.
package main

var one = 1

func main() {
	var wide int = 1.0 << one << 7
	var narrow uint8 = (1.0 << one) << (1.0 << one) << 5
	if wide != 256 || narrow != 0 {
		panic("wrong shift")
	}
}
