package abi

import "unsafe"

// The registers that carry arguments. reflect_call.S knows the layout that they give RegArgs.
const IntArgRegs = 6

const FloatArgRegs = 8

func FuncPCABI0(f any) uintptr { return FuncPCABIInternal(f) }

func FuncPCABIInternal(f any) uintptr {
	return *(*uintptr)((*EmptyInterface)(unsafe.Pointer(&f)).Data)
}

// Upstream needs hashed pointers on the heap because its stacks move. These never do.
func EscapeNonString[T any](v T) {}
