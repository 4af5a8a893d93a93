package atomic

import "unsafe"

//go:noescape
//gosub:c AtomicLoad32
func LoadInt32(addr *int32) int32

//go:noescape
//gosub:c AtomicStore32
func StoreInt32(addr *int32, val int32)

//go:noescape
//gosub:c AtomicSwap32
func SwapInt32(addr *int32, new int32) int32

//go:noescape
//gosub:c AtomicReplace32
func CompareAndSwapInt32(addr *int32, old, new int32) bool

//go:noescape
//gosub:c AtomicAdd32
func AddInt32(addr *int32, delta int32) int32

//go:noescape
//gosub:c AtomicAnd32
func AndInt32(addr *int32, mask int32) int32

//go:noescape
//gosub:c AtomicOr32
func OrInt32(addr *int32, mask int32) int32

//go:noescape
//gosub:c AtomicLoad32
func LoadUint32(addr *uint32) uint32

//go:noescape
//gosub:c AtomicStore32
func StoreUint32(addr *uint32, val uint32)

//go:noescape
//gosub:c AtomicSwap32
func SwapUint32(addr *uint32, new uint32) uint32

//go:noescape
//gosub:c AtomicReplace32
func CompareAndSwapUint32(addr *uint32, old, new uint32) bool

//go:noescape
//gosub:c AtomicAdd32
func AddUint32(addr *uint32, delta uint32) uint32

//go:noescape
//gosub:c AtomicAnd32
func AndUint32(addr *uint32, mask uint32) uint32

//go:noescape
//gosub:c AtomicOr32
func OrUint32(addr *uint32, mask uint32) uint32

//go:noescape
//gosub:c AtomicLoad64
func LoadInt64(addr *int64) int64

//go:noescape
//gosub:c AtomicStore64
func StoreInt64(addr *int64, val int64)

//go:noescape
//gosub:c AtomicSwap64
func SwapInt64(addr *int64, new int64) int64

//go:noescape
//gosub:c AtomicReplace64
func CompareAndSwapInt64(addr *int64, old, new int64) bool

//go:noescape
//gosub:c AtomicAdd64
func AddInt64(addr *int64, delta int64) int64

//go:noescape
//gosub:c AtomicAnd64
func AndInt64(addr *int64, mask int64) int64

//go:noescape
//gosub:c AtomicOr64
func OrInt64(addr *int64, mask int64) int64

//go:noescape
//gosub:c AtomicLoad64
func LoadUint64(addr *uint64) uint64

//go:noescape
//gosub:c AtomicStore64
func StoreUint64(addr *uint64, val uint64)

//go:noescape
//gosub:c AtomicSwap64
func SwapUint64(addr *uint64, new uint64) uint64

//go:noescape
//gosub:c AtomicReplace64
func CompareAndSwapUint64(addr *uint64, old, new uint64) bool

//go:noescape
//gosub:c AtomicAdd64
func AddUint64(addr *uint64, delta uint64) uint64

//go:noescape
//gosub:c AtomicAnd64
func AndUint64(addr *uint64, mask uint64) uint64

//go:noescape
//gosub:c AtomicOr64
func OrUint64(addr *uint64, mask uint64) uint64

//go:noescape
//gosub:c AtomicLoad64
func LoadUintptr(addr *uintptr) uintptr

//go:noescape
//gosub:c AtomicStore64
func StoreUintptr(addr *uintptr, val uintptr)

//go:noescape
//gosub:c AtomicSwap64
func SwapUintptr(addr *uintptr, new uintptr) uintptr

//go:noescape
//gosub:c AtomicReplace64
func CompareAndSwapUintptr(addr *uintptr, old, new uintptr) bool

//go:noescape
//gosub:c AtomicAdd64
func AddUintptr(addr *uintptr, delta uintptr) uintptr

//go:noescape
//gosub:c AtomicAnd64
func AndUintptr(addr *uintptr, mask uintptr) uintptr

//go:noescape
//gosub:c AtomicOr64
func OrUintptr(addr *uintptr, mask uintptr) uintptr

//gosub:c AtomicLoadPointer
func LoadPointer(addr *unsafe.Pointer) unsafe.Pointer

//gosub:c AtomicStorePointer
func StorePointer(addr *unsafe.Pointer, val unsafe.Pointer)

//gosub:c AtomicSwapPointer
func SwapPointer(addr *unsafe.Pointer, new unsafe.Pointer) unsafe.Pointer

//gosub:c AtomicReplacePointer
func CompareAndSwapPointer(addr *unsafe.Pointer, old, new unsafe.Pointer) bool

//gosub:c PinToSeat
func runtime_procPin() int

//gosub:c UnpinFromSeat
func runtime_procUnpin()
