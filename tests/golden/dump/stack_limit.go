// gosub dump lowered

// An implicit allocation of 64 KiB is on the stack, and one byte more is not.
package main

func atLimit() int {
	s := make([]byte, 64<<10)
	return len(s)
}

func pastLimit() int {
	s := make([]byte, 64<<10+1)
	return len(s)
}

func newAtLimit() byte {
	p := new([64 << 10]byte)
	return p[0]
}

func newPastLimit() byte {
	p := new([64<<10 + 1]byte)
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
