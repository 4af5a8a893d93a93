// Finding types. An offset is an absolute address, so the section that it is in does not matter.

package reflect

import (
	"internal/abi"
	"internal/bytealg"
	"slices"
	"sync"
	"unsafe"
)

func resolveNameOff(_ unsafe.Pointer, off int32) unsafe.Pointer { return resolveOffset(off) }
func resolveTypeOff(_ unsafe.Pointer, off int32) unsafe.Pointer { return resolveOffset(off) }
func resolveTextOff(_ unsafe.Pointer, off int32) unsafe.Pointer { return resolveOffset(off) }

//gosub:added
//gosub:c ResolveOffset
func resolveOffset(off int32) unsafe.Pointer

//gosub:c NewOffset
func addReflectOff(ptr unsafe.Pointer) int32

//gosub:added
//gosub:c LinkedTypes
func linkedTypes() []*abi.Type

//gosub:added
var sortedLinks struct {
	once    sync.Once
	offsets []int32
}

// typelinks lists the program's unnamed types in order of their strings, as one section at zero.
func typelinks() (sections []unsafe.Pointer, offset [][]int32) {
	sortedLinks.once.Do(func() {
		types := slices.Clone(linkedTypes())
		slices.SortFunc(types, func(a, b *abi.Type) int {
			return bytealg.CompareString(stringFor(a), stringFor(b))
		})
		for _, t := range types {
			sortedLinks.offsets = append(sortedLinks.offsets, addReflectOff(unsafe.Pointer(t)))
		}
	})
	return []unsafe.Pointer{nil}, [][]int32{sortedLinks.offsets}
}

func rtypeOff(_ unsafe.Pointer, off int32) *abi.Type { return (*abi.Type)(resolveOffset(off)) }

// The collector is conservative, so types have no pointer masks.
func emitGCMask(out []byte, base uintptr, typ *abi.Type, n uintptr) {}

//go:linkname pointerMask reflect.gcbits
//gosub:added
func pointerMask(any) []byte { return nil }

//gosub:c AddressOfSmallNumbers
func getStaticuint64s() *[256]uint64

func ifaceE2I(t *abi.Type, src any, dst unsafe.Pointer) {
	value := (*abi.EmptyInterface)(unsafe.Pointer(&src))
	*(*abi.NonEmptyInterface)(dst) = abi.NonEmptyInterface{
		ITab: findItab(t, value.Type),
		Data: value.Data,
	}
}

//gosub:added
//gosub:c FindItab
func findItab(iface, t *abi.Type) *abi.ITab

//go:noescape
//gosub:c HashValue
func typehash(t *abi.Type, p unsafe.Pointer, h uintptr) uintptr
