// Recursion may permute type arguments, but not grow them.
package main

func swap[A, B any]() { swap[B, A]() }

func grow[T any]() { grow[*T]() } // ERROR "instantiation cycle"

func main() {}
