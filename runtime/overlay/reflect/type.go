// Finding types. An offset is an absolute address, so the section that it is in does not matter.

package reflect

import (
	"internal/abi"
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
var linked struct {
	once     sync.Once
	byString map[string][]*abi.Type
}

func typesByString(s string) []*abi.Type {
	linked.once.Do(func() {
		types := linkedTypes()
		linked.byString = make(map[string][]*abi.Type, len(types))
		for _, t := range types {
			linked.byString[stringFor(t)] = append(linked.byString[stringFor(t)], t)
		}
	})
	return linked.byString[s]
}

// The collector is conservative, so types have no pointer masks.
func emitGCMask(out []byte, base uintptr, typ *abi.Type, n uintptr) {}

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
