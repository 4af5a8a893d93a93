// gosub dump tokens
package main

func main() {
	größe := 0x_FF + 'a' // a comment ends the line
	größe <<= 1
	println(größe, 1.5e3, 2i, `raw`)
}
