// The runtime's hashes, in place of the portable ones that the purego tag selects.

package maphash

import (
	"internal/abi"
	"unsafe"
)

func rthash(buf []byte, seed uint64) uint64 {
	return rthashString(unsafe.String(unsafe.SliceData(buf), len(buf)), seed)
}

func rthashString(s string, state uint64) uint64 {
	if len(s) == 0 {
		return state
	}
	return hashBytes(unsafe.Pointer(unsafe.StringData(s)), state, len(s))
}

// A map's hasher is quick but weak, so its result is hashed again.
func comparableHash[T comparable](v T, seed Seed) uint64 {
	hasher := abi.TypeFor[map[T]struct{}]().MapType().Hasher
	weak := hasher(abi.NoEscape(unsafe.Pointer(&v)), uintptr(seed.s))
	return hashBytes(unsafe.Pointer(&weak), seed.s, int(unsafe.Sizeof(weak)))
}

func writeComparable[T comparable](h *Hash, v T) { h.state.s = comparableHash(v, h.state) }

//gosub:c NextRandom
func randUint64() uint64

//go:noescape
//gosub:added
//gosub:c HashBytes
func hashBytes(bytes unsafe.Pointer, seed uint64, size int) uint64
