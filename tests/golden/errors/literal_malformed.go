// A malformed literal gets one error, and its declaration is checked all the same.
package main

const (
	_ = 0x
	_ = 0b102
	_ = 089
	_ = 0o1.5
	_ = 1__000
	_ = 1e+
	_ = 1p4
	_ = 0b1e4
	_ = 0x1.8
	_ = ''
	_ = 'ab'
	_ = '\400'
	_ = '\"'
	_ = "\ud800"
	_ = "\x4"
	_ = "C:\path\dir"
)

func main() {
	var s []int
	_ = s[1::3]
	_ = s[1:2:]
	defer (main())
	for a, b, c := range s {
		_, _ = a, b
	}
	undefined()
}
