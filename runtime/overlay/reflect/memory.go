// Memory and slices. There are no write barriers, so a typed copy is a plain one.

package reflect

import (
	"internal/abi"
	"internal/unsafeheader"
	"unsafe"
)

var zeroVal [abi.ZeroValSize]byte

func unsafe_NewArray(t *abi.Type, n int) unsafe.Pointer { return makeArray(t, n, n) }

func typedmemmove(t *abi.Type, dst, src unsafe.Pointer)      { memmove(dst, src, t.Size_) }
func typedmemclr(t *abi.Type, ptr unsafe.Pointer)            { memclr(ptr, t.Size_) }
func typedarrayclear(t *abi.Type, ptr unsafe.Pointer, n int) { memclr(ptr, uintptr(n)*t.Size_) }

func typedmemclrpartial(t *abi.Type, ptr unsafe.Pointer, off, size uintptr) { memclr(ptr, size) }

func typedslicecopy(t *abi.Type, dst, src unsafeheader.Slice) int {
	n := min(dst.Len, src.Len)
	memmove(dst.Data, src.Data, uintptr(n)*t.Size_)
	return n
}

// growslice keeps everything up to the old capacity, and the old length.
func growslice(t *abi.Type, old unsafeheader.Slice, num int) unsafeheader.Slice {
	length := old.Len + num
	added := length - old.Cap
	array, capacity := growArray(old.Data, length, old.Cap, added, t)
	memclr(unsafe.Add(array, uintptr(old.Cap)*t.Size_), uintptr(added)*t.Size_)
	return unsafeheader.Slice{Data: array, Len: old.Len, Cap: capacity}
}

func verifyNotInHeapPtr(p uintptr) bool { return true }

//go:noescape
//gosub:c NewObject
func unsafe_New(*abi.Type) unsafe.Pointer

//go:noescape
//gosub:c MemMove
func memmove(dst, src unsafe.Pointer, size uintptr)

//go:noescape
//gosub:c CheckUnsafeSlice
func unsafeslice(t *abi.Type, ptr unsafe.Pointer, len int)

//go:noescape
//gosub:added
//gosub:c MemClear
func memclr(at unsafe.Pointer, size uintptr)

//go:noescape
//gosub:added
//gosub:c MakeSlice
func makeArray(elem *abi.Type, length, capacity int) unsafe.Pointer

//go:noescape
//gosub:added
//gosub:c GrowSlice
func growArray(old unsafe.Pointer, length, oldCapacity, added int, elem *abi.Type) (unsafe.Pointer, int)
