// A type may mention itself, but not contain itself.
package main

type Box[T any] struct{ value T }

type Ref[T any] struct{ value *T }

type Linked struct{ next Ref[Linked] }

type Nested Box[Box[int]]

type Boxed struct{ self Box[Boxed] } // ERROR "invalid recursive type"

type Even [2]Odd // ERROR "invalid recursive type Even"

type Odd struct{ Even }

type Growing[T any] struct{ more Growing[[]T] } // ERROR "invalid recursive type"

type Unspeakable interface { // ERROR "anonymous interface refers to itself"
	m() interface{ Unspeakable }
}

func main() {}
