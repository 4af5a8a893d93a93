// Channels and select.

package reflect

import (
	"internal/abi"
	"unsafe"
)

func makechan(typ *abi.Type, size int) unsafe.Pointer { return newChannel(typ.Elem(), size) }

// A selectCase is the runtime's. One with a nil channel is never ready.
//
//gosub:added
type selectCase struct {
	channel, value unsafe.Pointer
	isSend         bool
}

func rselect(cases []runtimeSelect) (chosen int, recvOK bool) {
	fallback := -1
	converted := make([]selectCase, len(cases))
	for i, c := range cases {
		if c.dir == SelectDefault {
			fallback = i
		} else {
			converted[i] = selectCase{c.ch, c.val, c.dir == SelectSend}
		}
	}
	chosen, recvOK = selectAmong(converted, fallback < 0)
	if chosen < 0 {
		return fallback, false
	}
	return chosen, recvOK && !converted[chosen].isSend
}

//go:noescape
//gosub:c ChannelCapacity
func chancap(ch unsafe.Pointer) int

//go:noescape
//gosub:c ChannelLength
func chanlen(ch unsafe.Pointer) int

//go:noescape
//gosub:c CloseChannel
func chanclose(ch unsafe.Pointer)

//go:noescape
//gosub:c ReflectReceive
func chanrecv(ch unsafe.Pointer, nb bool, val unsafe.Pointer) (selected, received bool)

//go:noescape
//gosub:c ReflectSend
func chansend0(ch unsafe.Pointer, val unsafe.Pointer, nb bool) bool

//gosub:added
//gosub:c MakeChannel
func newChannel(elem *abi.Type, size int) unsafe.Pointer

//gosub:added
//gosub:c Select
func selectAmong(cases []selectCase, block bool) (chosen int, ok bool)
