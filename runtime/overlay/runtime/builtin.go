// What lowered code calls. A function marked //gosub:c has that C function as its body.
// One marked //gosub:specialize is compiled afresh for each constant first argument.

package runtime

import "unsafe"

// A selectCase sends or receives *value; a receive may leave value nil.
type selectCase struct {
	channel *hchan
	value   unsafe.Pointer
	isSend  bool
}

// A sliceCheck names the comparison that a slice expression failed.
type sliceCheck int

const (
	sliceHighLength   sliceCheck = iota // s[?:x] with x > len
	sliceHighCapacity                   // s[?:x] with x > cap
	sliceLowHigh                        // s[x:y] with x > y
	slice3MaxLength                     // s[?:?:x] with x > len
	slice3MaxCapacity                   // s[?:?:x] with x > cap
	slice3HighMax                       // s[?:x:y] with x > y
	slice3LowHigh                       // s[x:y:?] with x > y
)

// A rangeState says where the body of a loop over a function stands.
type rangeState int

const (
	rangeDone         rangeState = iota // it has returned false
	rangeReady                          // it may be called
	rangeRunning                        // it is running, or has panicked
	rangeExhausted                      // the iterator has returned
	rangeMissingPanic                   // the iterator swallowed its panic
)

// Allocation. Memory comes zeroed.

//gosub:c NewObject
func newobject(t *rtype) unsafe.Pointer

//go:noescape
//gosub:c MemMove
func memmove(to, from unsafe.Pointer, size uintptr)

//go:noescape
//gosub:c MemClear
func memclr(at unsafe.Pointer, size uintptr)

// Slices.

//gosub:c MakeSlice
func makeslice(elem *rtype, length, capacity int) unsafe.Pointer

// growslice copies the first length-added elements to a larger array.
//
//gosub:c GrowSlice
func growslice(old unsafe.Pointer, length, oldCapacity, added int, elem *rtype) (array unsafe.Pointer, capacity int)

//go:noescape
//gosub:c SliceCopy
func slicecopy(to unsafe.Pointer, toLength int, from unsafe.Pointer, fromLength int, width uintptr) int

//go:noescape
//gosub:c CheckUnsafeSlice
func unsafeslice(elem *rtype, pointer unsafe.Pointer, length int)

//go:noescape
//gosub:c CheckUnsafeString
func unsafestring(pointer unsafe.Pointer, length int)

// Maps. A key is passed by address, and an element comes back by address.

// makemap uses header, zeroed memory on the caller's stack, unless it is nil. The header's buckets
// may already point at one zeroed bucket, also on the stack, which then serves until the map grows.
//
//gosub:c MakeMap
func makemap(t *rtype, hint int, header *hmap) *hmap

// mapaccess returns nil for a missing key.
//
//gosub:specialize
//go:noescape
//gosub:c MapAccess
func mapaccess(t *rtype, m *hmap, key unsafe.Pointer) unsafe.Pointer

//gosub:specialize
//gosub:c MapAssign
func mapassign(t *rtype, m *hmap, key unsafe.Pointer) unsafe.Pointer

//gosub:specialize
//go:noescape
//gosub:c MapDelete
func mapdelete(t *rtype, m *hmap, key unsafe.Pointer)

//go:noescape
//gosub:c MapClear
func mapclear(t *rtype, m *hmap)

//go:noescape
//gosub:c MapLength
func maplen(m *hmap) int

// mapiterinit and mapiternext leave it.key nil at the end.
//
//gosub:specialize
//go:noescape
//gosub:c MapIterInit
func mapiterinit(t *rtype, m *hmap, it *hiter)

//gosub:specialize
//go:noescape
//gosub:c MapIterNext
func mapiternext(t *rtype, it *hiter)

// Strings. A result goes in buf, on the caller's stack, if that is not nil and the result fits.

//gosub:c ConcatStrings
func concatstrings(buf *[32]byte, parts []string) string

//go:noescape
//gosub:c CompareStrings
func cmpstring(a, b string) int

//gosub:c BytesToString
func slicebytetostring(buf *[32]byte, bytes []byte) string

//gosub:c StringToBytes
func stringtoslicebyte(buf *[32]byte, s string) []byte

//gosub:c RunesToString
func slicerunetostring(buf *[32]byte, runes []rune) string

//gosub:c StringToRunes
func stringtoslicerune(buf *[32]rune, s string) []rune

//gosub:c IntToString
func intstring(buf *[4]byte, value int64) string

//go:noescape
//gosub:c CountRunes
func countrunes(s string) int

// decoderune decodes the rune at s[at], which is not ASCII.
//
//go:noescape
//gosub:c DecodeRune
func decoderune(s string, at int) (r rune, next int)

// Interfaces.

// convT returns a read-only copy of *value, for an interface to hold.
//
//gosub:specialize
//gosub:c ConvertToData
func convT(t *rtype, value unsafe.Pointer) unsafe.Pointer

// getitab returns nil if t is nil or does not implement iface.
//
//gosub:c FindItab
func getitab(iface, t *rtype) *itab

// Panics. Every function whose C name starts with Panic never returns.

//gosub:c PanicValue
func gopanic(value any)

//gosub:c PanicIndex
func panicIndex(index, length int)

//gosub:c PanicIndexU
func panicIndexU(index uint, length int)

// panicSlice reports the failed check x <= y. See sliceCheck.
//
//gosub:c PanicSlice
func panicSlice(check sliceCheck, x, y int)

//gosub:c PanicSliceU
func panicSliceU(check sliceCheck, x uint, y int)

//gosub:c PanicSliceConvert
func panicSliceConvert(arrayLength, length int)

// panicMakeSlice reports a negative length, or else a capacity below it.
//
//gosub:c PanicMakeSlice
func panicMakeSlice(length, capacity int)

// panicAssert reports that a value of type have, or nil, in an interface from is not a want.
//
//gosub:c PanicAssert
func panicAssert(have, want, from *rtype)

// panicWrap reports a value method called through a nil pointer.
//
//gosub:c PanicWrap
func panicWrap(pkg, receiver, method string)

// panicRangeState reports an iterator that broke the rules. See rangeState.
//
//gosub:c PanicRangeState
func panicRangeState(state rangeState)

// Deferred calls run on top of the panicking stack; nothing unwinds it.

// deferenter opens a frame's list of deferred calls.
//
//gosub:c EnterDeferFrame
func deferenter(frame *deferFrame)

// checkpoint returns false, and again with true after one of the frame's calls has recovered.
//
//gosub:c Checkpoint
func checkpoint(frame *deferFrame) bool

//gosub:c PushDefer
func deferproc(frame *deferFrame, record *deferRecord, call func())

// deferpop drops the latest record, whose call the caller then makes itself.
//
//gosub:c PopDefer
func deferpop(frame *deferFrame)

// deferreturn runs the calls that are left, and closes the frame.
//
//gosub:c LeaveDeferFrame
func deferreturn(frame *deferFrame)

// canrecover, called once on entry, says whether a panic called this code as its deferred call.
//
//gosub:c CanRecover
func canrecover(code unsafe.Pointer) bool

// forwardrecover lets a wrapper hand that right on to the code it is about to call.
//
//gosub:c ForwardRecover
func forwardrecover(wrapper, callee unsafe.Pointer)

//gosub:c Recover
func gorecover(can bool) any

// Goroutines and channels. An element is passed by address.

//gosub:c StartGoroutine
func newproc(call func())

//gosub:c MakeChannel
func makechan(elem *rtype, size int) *hchan

//gosub:c SendToChannel
func chansend(c *hchan, value unsafe.Pointer)

// chanrecv drops the element if into is nil.
//
//go:noescape
//gosub:c ReceiveFromChannel
func chanrecv(c *hchan, into unsafe.Pointer) (ok bool)

//go:noescape
//gosub:c CloseChannel
func closechan(c *hchan)

//go:noescape
//gosub:c ChannelLength
func chanlen(c *hchan) int

//go:noescape
//gosub:c ChannelCapacity
func chancap(c *hchan) int

// selectgo returns the index of the case that ran, or -1 if none is ready and it may not block.
//
//gosub:c Select
func selectgo(cases []selectCase, block bool) (chosen int, ok bool)

// print and println. A call's output stands between printlock and printunlock.

//gosub:c LockPrint
func printlock()

//gosub:c UnlockPrint
func printunlock()

//gosub:c PrintBool
func printbool(value bool)

//gosub:c PrintInt
func printint(value int64)

//gosub:c PrintUint
func printuint(value uint64)

//gosub:c PrintFloat
func printfloat(value float64, bits int)

//gosub:c PrintComplex
func printcomplex(re, im float64, bits int)

//go:noescape
//gosub:c PrintString
func printstring(value string)

//go:noescape
//gosub:c PrintPointer
func printpointer(value unsafe.Pointer)
