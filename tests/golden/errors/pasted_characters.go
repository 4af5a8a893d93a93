// Characters pasted from a web page, and carets after tabs and wide characters.
package main

func main() {
	println(“hello, world”)
	println(‘x’)
	x := 1
	x = 2 – 1
	x​ = 3
	世界 :=	"世界" ? 1 : 2
	price€ := 4
	٣x := 5
}
