package reflectlite

import (
	"internal/abi"
	"unsafe"
)

func resolveNameOff(_ unsafe.Pointer, off int32) unsafe.Pointer { return resolveOffset(off) }
func resolveTypeOff(_ unsafe.Pointer, off int32) unsafe.Pointer { return resolveOffset(off) }

func typedmemmove(t *abi.Type, dst, src unsafe.Pointer) { memmove(dst, src, t.Size_) }

func ifaceE2I(t *abi.Type, src any, dst unsafe.Pointer) {
	value := (*abi.EmptyInterface)(unsafe.Pointer(&src))
	*(*abi.NonEmptyInterface)(dst) = abi.NonEmptyInterface{
		ITab: findItab(t, value.Type),
		Data: value.Data,
	}
}

//go:noescape
//gosub:c ChannelLength
func chanlen(unsafe.Pointer) int

//go:noescape
//gosub:c MapLength
func maplen(unsafe.Pointer) int

//go:noescape
//gosub:c NewObject
func unsafe_New(*abi.Type) unsafe.Pointer

//gosub:added
//gosub:c ResolveOffset
func resolveOffset(off int32) unsafe.Pointer

//go:noescape
//gosub:added
//gosub:c MemMove
func memmove(dst, src unsafe.Pointer, size uintptr)

//gosub:added
//gosub:c FindItab
func findItab(iface, t *abi.Type) *abi.ITab
