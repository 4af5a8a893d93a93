// The program's own profiles work, as does the goroutine profile with debug=2. The rest need
// samples that the runtime does not take.

package pprof

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"unsafe"
)

//gosub:added
func unsupported(profile string) error {
	return fmt.Errorf("gosub records no %s profile: %w", profile, errors.ErrUnsupported)
}

func StartCPUProfile(io.Writer) error                { return unsupported("CPU") }
func StopCPUProfile()                                {}
func writeHeapInternal(io.Writer, int, string) error { return unsupported("heap") }
func writeThreadCreate(io.Writer, int) error         { return unsupported("threadcreate") }
func writeGoroutineLeak(io.Writer, int) error        { return unsupported("goroutineleak") }
func writeBlock(io.Writer, int) error                { return unsupported("block") }
func writeMutex(io.Writer, int) error                { return unsupported("mutex") }

func writeGoroutine(w io.Writer, debug int) error {
	if debug < 2 {
		return unsupported("goroutine")
	}
	return writeGoroutineStacks(w)
}

func runtime_goroutineleakcount() int                        { return 0 }
func runtime_setProfLabel(unsafe.Pointer)                    {}
func runtime_FrameStartLine(*runtime.Frame) int              { return 0 }
func runtime_FrameSymbolName(f *runtime.Frame) string        { return f.Function }
func runtime_expandFinalInlineFrame(stk []uintptr) []uintptr { return stk }
