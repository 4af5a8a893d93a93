// Profiling and tracing. gosub records neither: profiles are empty, and a trace cannot start.

package runtime

import "unsafe"

// MemProfileRate has no effect.
var MemProfileRate int = 512 * 1024

// A StackRecord is one stack of a profile.
type StackRecord struct{ Stack0 [32]uintptr }

// A BlockProfileRecord is one entry of a blocking or mutex profile.
type BlockProfileRecord struct {
	Count, Cycles int64
	StackRecord
}

// A MemProfileRecord is one entry of a memory profile.
type MemProfileRecord struct {
	AllocBytes, FreeBytes, AllocObjects, FreeObjects int64
	Stack0                                           [32]uintptr
}

func (r *StackRecord) Stack() []uintptr         { return untilZero(r.Stack0[:]) }
func (r *MemProfileRecord) Stack() []uintptr    { return untilZero(r.Stack0[:]) }
func (r *MemProfileRecord) InUseBytes() int64   { return r.AllocBytes - r.FreeBytes }
func (r *MemProfileRecord) InUseObjects() int64 { return r.AllocObjects - r.FreeObjects }

func untilZero(stack []uintptr) []uintptr {
	for i, counter := range stack {
		if counter == 0 {
			return stack[:i]
		}
	}
	return stack
}

func BlockProfile([]BlockProfileRecord) (n int, ok bool)   { return 0, true }
func MutexProfile([]BlockProfileRecord) (n int, ok bool)   { return 0, true }
func MemProfile([]MemProfileRecord, bool) (n int, ok bool) { return 0, true }
func GoroutineProfile([]StackRecord) (n int, ok bool)      { return 0, true }
func ThreadCreateProfile([]StackRecord) (n int, ok bool)   { return 0, true }
func SetBlockProfileRate(rate int)                         {}
func SetCPUProfileRate(hz int)                             {}
func SetMutexProfileFraction(rate int) int                 { return 0 }
func CPUProfile() []byte                                   { panic("CPUProfile no longer available") }

func StartTrace() error { return plainError("tracing is not supported by gosub") }
func StopTrace()        {}
func ReadTrace() []byte { return nil }

// There is no cgo.

func NumCgoCall() int64                                                          { return 0 }
func SetCgoTraceback(version int, traceback, context, symbolizer unsafe.Pointer) {}
