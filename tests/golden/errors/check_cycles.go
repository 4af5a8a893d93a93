// Declarations may refer to themselves only through a pointer, a slice or the like.
package main

import "unsafe"

type nodeAlias = *node
type node struct{ next nodeAlias }

type forward tree
type tree struct{ children []forward }

type adder[T adder[T]] interface{ add(T) T }

type first second
type second first

type loop = []loop

type outer struct{ inner [1]outer }

type measured [unsafe.Sizeof(measured{})]byte

const ping = pong
const pong = ping

var early = late()

func late() int { return early }

func main() {}
