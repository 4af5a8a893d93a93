// Maps. Upstream's callers see to it that keys and elements which are stored escape.

package reflect

import (
	"internal/abi"
	"unsafe"
)

func makemap(t *abi.Type, cap int) unsafe.Pointer { return newMap(t, cap, nil) }

func mapassign0(t *abi.Type, m unsafe.Pointer, key, val unsafe.Pointer) {
	typedmemmove(t.Elem(), mapSlot(t, m, key), val)
}

func mapaccess_faststr(t *abi.Type, m unsafe.Pointer, key string) unsafe.Pointer {
	return mapaccess(t, m, unsafe.Pointer(&key))
}

func mapassign_faststr0(t *abi.Type, m unsafe.Pointer, key string, val unsafe.Pointer) {
	mapassign0(t, m, unsafe.Pointer(&key), val)
}

func mapdelete_faststr(t *abi.Type, m unsafe.Pointer, key string) {
	mapdelete(t, m, unsafe.Pointer(&key))
}

//go:noescape
//gosub:c MapAccess
func mapaccess(t *abi.Type, m unsafe.Pointer, key unsafe.Pointer) unsafe.Pointer

//go:noescape
//gosub:c MapDelete
func mapdelete(t *abi.Type, m unsafe.Pointer, key unsafe.Pointer)

//go:noescape
//gosub:c MapLength
func maplen(m unsafe.Pointer) int

//go:noescape
//gosub:c MapClear
func mapclear(t *abi.Type, m unsafe.Pointer)

//gosub:added
//gosub:c MakeMap
func newMap(t *abi.Type, hint int, header unsafe.Pointer) unsafe.Pointer

//go:noescape
//gosub:added
//gosub:c MapAssign
func mapSlot(t *abi.Type, m unsafe.Pointer, key unsafe.Pointer) unsafe.Pointer
