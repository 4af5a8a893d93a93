//go:noinline
package main

//go:build linux

//go:noinline
var x int

//go:generate anything is a plain comment
//go:noinline
func f() {} //go:nosplit

func main() {
	//go:noinline
	f()
}

//line renamed.go:100
var y int = "placed by the directive"

//line renamed.go:0
