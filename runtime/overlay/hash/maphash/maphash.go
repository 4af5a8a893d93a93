package maphash

import (
	"internal/abi"
	"unsafe"
)

//gosub:c NextRandom
func runtime_rand() uint64

//go:noescape
//gosub:c HashBytes
func runtime_memhash(p unsafe.Pointer, seed, s uintptr) uintptr

// A map's hasher is quick but weak, so its result is hashed again.
func comparableHash[T comparable](v T, seed Seed) uint64 {
	hasher := abi.TypeFor[map[T]struct{}]().MapType().Hasher
	weak := hasher(abi.NoEscape(unsafe.Pointer(&v)), uintptr(seed.s))
	return uint64(runtime_memhash(unsafe.Pointer(&weak), uintptr(seed.s), unsafe.Sizeof(weak)))
}
