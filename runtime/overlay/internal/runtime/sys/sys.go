// Package sys is what the library outside the runtime uses of upstream's intrinsics.
package sys

// DITSupported is false: data-independent timing is a mode of arm64.
const DITSupported = false

// NotInHeap has no effect, since the collector ignores pointers to outside its heap.
type NotInHeap struct{}

// GetCallerPC is named only in code for the race detector, which never runs.
func GetCallerPC() uintptr { panic("sys.GetCallerPC is not supported") }
