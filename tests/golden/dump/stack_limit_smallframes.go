// gosub dump lowered --smallframes

// An implicit allocation of 16 KiB is on the stack, and one byte more is not.
package main

func atLimit() int {
	s := make([]byte, 16<<10)
	return len(s)
}

func pastLimit() int {
	s := make([]byte, 16<<10+1)
	return len(s)
}

func newAtLimit() byte {
	p := new([16 << 10]byte)
	return p[0]
}

func newPastLimit() byte {
	p := new([16<<10 + 1]byte)
	return p[0]
}

func variableAtLimit() byte {
	var a [128 << 10]byte
	return a[0]
}

func variablePastLimit() byte {
	var a [128<<10 + 1]byte
	return a[0]
}

func main() {}
