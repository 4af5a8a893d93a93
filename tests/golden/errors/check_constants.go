// Constants are exact, and must fit the type that their context gives them.
package main

const (
	small int8 = 100 + 20*iota
	fits
	overflows
)

const huge = 1 << 200

var count = 3

const notConstant = count
const list []int = nil

func main() {
	var _ int = huge
	var _ int = huge >> 198
	var _ int = 1.5
	var _ float32 = 1e100
	_ = uint(-1)
	_ = small * 2
	_ = count / 0
	_ = 1 << -1
	var _ float64 = 1 << count
	var _ int64 = 1.0 << count
	_ = "a" + 1
	_ = nil == nil
	_ = iota
}
