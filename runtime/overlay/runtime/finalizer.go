// Finalizers and cleanups. Both become a func of the object's address, which finalizer.c calls.

package runtime

import "unsafe"

const (
	kindFunc          = 19
	kindInterface     = 20
	kindPointer       = 22
	kindUnsafePointer = 26

	flagUncommon = 1 << 0
	flagNamed    = 1 << 2
	uncommonSize = 16
	flagVariadic = 1 << 15
)

type (
	emptyInterface struct {
		typ  *rtype
		data unsafe.Pointer
	}
	pointerType struct {
		rtype
		elem *rtype
	}
	funcType struct {
		rtype
		inCount, outCount uint16
	}
	interfaceType struct {
		rtype
		path    *byte
		methods []struct{ name, signature int32 }
	}
)

//gosub:c FindObject
func findObject(address unsafe.Pointer) unsafe.Pointer

//gosub:c SetFinalizer
func setFinalizer(object unsafe.Pointer, call func(unsafe.Pointer)) (hadOne bool)

//gosub:c CallFinalizer
func callFinalizer(finalizer, first, second unsafe.Pointer, results *unsafe.Pointer)

//gosub:c AddCleanup
func addCleanup(object unsafe.Pointer, call func(unsafe.Pointer)) (job unsafe.Pointer)

//gosub:c StopCleanup
func stopCleanup(job unsafe.Pointer)

//gosub:c PanicFatally
func fatal(message string)

func unpack(value any) emptyInterface { return *(*emptyInterface)(unsafe.Pointer(&value)) }

func kindOf(value any) uint8 {
	if value == nil {
		return 0
	}
	return unpack(value).typ.kind
}

func elemOf(pointer *rtype) *rtype { return (*pointerType)(unsafe.Pointer(pointer)).elem }

// signature returns the types of the parameters, and then of the results.
func (t *funcType) signature() []*rtype {
	list := unsafe.Add(unsafe.Pointer(t), unsafe.Sizeof(*t))
	if t.flags&flagUncommon != 0 {
		list = unsafe.Add(list, uncommonSize)
	}
	return unsafe.Slice((**rtype)(list), t.inCount+t.outCount&^flagVariadic)
}

// SetFinalizer has finalizer(obj) called once obj is unreachable. A nil finalizer removes that.
func SetFinalizer(obj any, finalizer any) {
	if obj == nil {
		fatal("runtime.SetFinalizer: first argument is nil")
	}
	if kindOf(obj) != kindPointer {
		fatal("runtime.SetFinalizer: first argument is not a pointer")
	}
	pointer := unpack(obj)
	if pointer.data == nil {
		fatal("runtime.SetFinalizer: pointer not in allocated block")
	}
	object := findObject(pointer.data)
	if object == nil { // static data is never collected
		return
	}
	if elem := elemOf(pointer.typ); !mayStartAt(object, pointer.data) && (elem.pointerBytes > 0 || elem.size >= 16) {
		fatal("runtime.SetFinalizer: pointer not at beginning of allocated block")
	}
	if finalizer == nil {
		setFinalizer(object, nil)
	} else if setFinalizer(object, adaptFinalizer(finalizer, pointer.typ, uintptr(pointer.data)-uintptr(object))) {
		fatal("runtime.SetFinalizer: finalizer already set")
	}
}

// mayStartAt allows for large objects, which start some cache lines into their first page.
func mayStartAt(block, address unsafe.Pointer) bool {
	offset := uintptr(address) - uintptr(block)
	return offset == 0 || uintptr(block)%4096 == 0 && offset < 4096 && offset%64 == 0
}

// adaptFinalizer is not given the object, which its result must not keep alive.
func adaptFinalizer(finalizer any, pointer *rtype, offset uintptr) func(unsafe.Pointer) {
	if kindOf(finalizer) != kindFunc {
		fatal("runtime.SetFinalizer: second argument is not a function")
	}
	function := unpack(finalizer)
	t := (*funcType)(unsafe.Pointer(function.typ))
	if t.inCount != 1 || t.outCount&flagVariadic != 0 {
		fatal("runtime.SetFinalizer: finalizer must take one argument")
	}
	table := tableFor(pointer, t.signature()[0])
	words := uintptr(1)
	for _, result := range t.signature()[1:] {
		words += result.size/8 + 1
	}
	return func(object unsafe.Pointer) {
		first, second := table, unsafe.Add(object, offset)
		if table == nil {
			first = second
		}
		callFinalizer(function.data, first, second, &make([]unsafe.Pointer, words)[0])
	}
}

// tableFor returns the first word of a parameter that is an interface, and nil for a pointer.
func tableFor(pointer, parameter *rtype) unsafe.Pointer {
	switch {
	case parameter == pointer:
		return nil
	case parameter.kind == kindPointer:
		if elemOf(parameter) == elemOf(pointer) && parameter.flags&pointer.flags&flagNamed == 0 {
			return nil
		}
	case parameter.kind == kindInterface:
		if len((*interfaceType)(unsafe.Pointer(parameter)).methods) == 0 {
			return unsafe.Pointer(pointer)
		}
		if table := getitab(parameter, pointer); table != nil {
			return unsafe.Pointer(table)
		}
	}
	fatal("runtime.SetFinalizer: cannot pass the first argument to the finalizer")
	return nil
}

// A Cleanup stands for one call of AddCleanup.
type Cleanup struct{ job unsafe.Pointer }

// AddCleanup has cleanup(arg) called once ptr is unreachable.
func AddCleanup[T, S any](ptr *T, cleanup func(S), arg S) Cleanup {
	if ptr == nil {
		panic("runtime.AddCleanup: ptr is nil")
	}
	if kind := kindOf(arg); kind == kindPointer || kind == kindUnsafePointer {
		if unpack(arg).data == unsafe.Pointer(ptr) {
			panic("runtime.AddCleanup: ptr is equal to arg, cleanup will never run")
		}
	}
	object := findObject(unsafe.Pointer(ptr))
	if object == nil {
		return Cleanup{}
	}
	return Cleanup{addCleanup(object, func(unsafe.Pointer) { cleanup(arg) })}
}

// Stop cancels the cleanup, unless it has begun.
func (c Cleanup) Stop() {
	if c.job != nil {
		stopCleanup(c.job)
	}
}
