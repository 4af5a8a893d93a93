package main

func main() {
	println("one)
	println('2)
	println(3)
	/* four
}
