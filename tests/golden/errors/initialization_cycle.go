// A variable may not depend on itself, even through functions that also call each other.
package main

var first = ping() // ERROR "initialization cycle for first"

func ping() int { return pong() }

func pong() int { return ping() + first }

var harmless = again()

func again() int { return again() }

func main() {}
