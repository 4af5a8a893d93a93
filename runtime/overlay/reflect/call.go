// Calls to and from reflect. The trampolines, makeFuncStub and methodValueCall among them, are in
// reflect_call.S.

package reflect

import (
	"internal/abi"
	"unsafe"
)

// Only this many registers of each kind carry results. Upstream's assignment has one limit for
// both directions, so results are given the last places, and the trampolines put them there.
//
//gosub:added
const resultRegs = 4

func newAbiDesc(t *funcType, rcvr *abi.Type) abiDesc {
	desc := abiDesc{stackPtrs: new(bitVector)}
	if rcvr != nil {
		desc.call.addRcvr(rcvr)
	}
	desc.call.addAll(t.InSlice(), desc.stackPtrs)
	desc.stackCallArgsSize = desc.call.stackBytes
	desc.retOffset = align(desc.call.stackBytes, unsafe.Sizeof(uintptr(0)))

	desc.ret = abiSeq{
		stackBytes: desc.retOffset,
		iregs:      intArgRegs - resultRegs,
		fregs:      floatArgRegs - resultRegs,
	}
	desc.ret.addAll(t.OutSlice(), desc.stackPtrs)
	desc.ret.stackBytes -= desc.retOffset
	return desc
}

// addAll assigns places to values, and notes the pointers among those that go in the frame.
//
//gosub:added
func (a *abiSeq) addAll(types []*abi.Type, framePointers *bitVector) {
	for _, t := range types {
		if inFrame := a.addArg(t); inFrame != nil {
			addTypeBits(framePointers, inFrame.stkOff, t)
		}
	}
}

func call(_ *abi.Type, f, frame unsafe.Pointer, _, _, _ uint32, regArgs *abi.RegArgs) {
	callWithRegisters(f, frame, regArgs)
}

//gosub:added
//gosub:export EnterMadeFunc
func enterMadeFunc(closure *makeFuncImpl, frame unsafe.Pointer, regs *abi.RegArgs) {
	if closure.fn != nil {
		forwardRecover(codeOf(unsafe.Pointer(closure)), codeOf(*(*unsafe.Pointer)(unsafe.Pointer(&closure.fn))))
	}
	callReflect(closure, frame, new(bool), regs)
}

//gosub:added
//gosub:export EnterMethodValue
func enterMethodValue(closure *methodValue, frame unsafe.Pointer, regs *abi.RegArgs) {
	_, _, method := methodReceiver("call", closure.rcvr, closure.method)
	forwardRecover(codeOf(unsafe.Pointer(closure)), codeOf(method))
	callMethod(closure, frame, new(bool), regs)
}

//gosub:added
func codeOf(closure unsafe.Pointer) unsafe.Pointer { return *(*unsafe.Pointer)(closure) }

// forwardRecover lets callee recover if a panic called stub.
//
//go:noescape
//gosub:added
//gosub:c ForwardRecover
func forwardRecover(stub, callee unsafe.Pointer)

//go:noescape
//gosub:added
//gosub:c CallWithRegisters
func callWithRegisters(f, frame unsafe.Pointer, regArgs *abi.RegArgs)
