// The runtime's C structures, as far as lowered code makes or reads them.

package runtime

import "unsafe"

// An rtype is the head of a type descriptor.
type rtype struct {
	size, pointerBytes             uintptr
	hash                           uint32
	flags, align, fieldAlign, kind uint8
	equal                          func(a, b unsafe.Pointer) bool
	gcData                         *byte
	name, pointerToThis            int32
}

type itab struct {
	iface, typ *rtype
	hash       uint32
	methods    [1]unsafe.Pointer
}

type hmap struct {
	count               int
	flags, B            uint8
	noverflow           uint16
	hash0               uint32
	buckets, oldbuckets unsafe.Pointer
	nevacuate           uintptr
	extra               unsafe.Pointer
}

type hiter struct {
	key, elem unsafe.Pointer
	state     [13]unsafe.Pointer
}

type hchan struct{}

type deferRecord struct {
	next *deferRecord
	call func()
}

type deferFrame struct {
	parent    *deferFrame
	latest    *deferRecord
	registers [8]uintptr
}
