// Package maps is the runtime's map, as far as reflect reaches into it.
package maps

import (
	"internal/abi"
	"unsafe"
)

// Use64BitHash says that every bit of a hash is good.
const Use64BitHash = true

// A Map is only ever pointed at.
type Map struct{ _ int }

// An Iter walks a map. Init leaves it before the first entry.
type Iter struct {
	typ       *abi.MapType
	m         *Map
	isStarted bool
	position  iterator
}

// An iterator is the runtime's hiter.
type iterator struct {
	key, elem unsafe.Pointer
	state     [13]unsafe.Pointer
}

func (it *Iter) Init(typ *abi.MapType, m *Map) { *it = Iter{typ: typ, m: m} }
func (it *Iter) Initialized() bool             { return it.typ != nil }
func (it *Iter) Map() *Map                     { return it.m }

// Key and Elem are nil at the end.
func (it *Iter) Key() unsafe.Pointer  { return it.position.key }
func (it *Iter) Elem() unsafe.Pointer { return it.position.elem }

func (it *Iter) Next() {
	if it.isStarted {
		advance(it.typ, &it.position)
	} else {
		it.isStarted = true
		start(it.typ, it.m, &it.position)
	}
}

//go:noescape
//gosub:c MapIterInit
func start(typ *abi.MapType, m *Map, position *iterator)

//go:noescape
//gosub:c MapIterNext
func advance(typ *abi.MapType, position *iterator)
