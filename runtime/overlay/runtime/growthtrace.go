// What code built with --trace calls. Each twin takes a site, then its namesake's arguments.

package runtime

import "unsafe"

// A traceSite mirrors TraceSite in trace.h.
type traceSite struct {
	file, code string
	line       int
	subject    *rtype
	record     uintptr
}

//gosub:c StartTrace
func tracestart()

//gosub:c TraceLength
func tracelength(site *traceSite, length int)

//gosub:c TraceGrowSlice
func tracegrowslice(site *traceSite, old unsafe.Pointer, length, oldCapacity, added int, elem *rtype) (array unsafe.Pointer, capacity int)

//gosub:c TraceMapAssign
func tracemapassign(site *traceSite, t *rtype, m *hmap, key unsafe.Pointer) unsafe.Pointer

//gosub:c TraceMapDelete
func tracemapdelete(site *traceSite, t *rtype, m *hmap, key unsafe.Pointer)
