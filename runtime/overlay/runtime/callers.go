// The calling goroutine's stack, as frames and as text. Each program counter stands for one frame,
// inlined or not; see frames.c.

package runtime

// A frameInfo is a Frame in traceback.h.
type frameInfo struct {
	counter        uintptr
	function, file string
	line           int
	inlined        bool
}

//go:noescape
//gosub:c CollectCallers
func collectCallers(skip int, counters []uintptr) int

//go:noescape
//gosub:c DescribeCounter
func describeCounter(counter uintptr, info *frameInfo) bool

//gosub:c FindEntry
func findEntry(counter uintptr) uintptr

//go:noescape
//gosub:c FormatStack
func formatStack(buf []byte, all bool) int

// Callers fills pc with the return addresses on the stack. A skip of 0 starts at Callers itself.
//
//go:noinline
func Callers(skip int, pc []uintptr) int { return collectCallers(skip, pc) }

// Caller describes a call on the stack. A skip of 0 is the call of Caller.
//
//go:noinline
func Caller(skip int) (pc uintptr, file string, line int, ok bool) {
	var found [1]uintptr
	var info frameInfo
	if collectCallers(skip+1, found[:]) == 0 || !describeCounter(found[0]-1, &info) {
		return 0, "", 0, false
	}
	return info.counter, info.file, info.line, true
}

// Stack writes a traceback of this goroutine, or of all, and returns its length.
func Stack(buf []byte, all bool) int { return formatStack(buf, all) }

// A Frame describes one call.
type Frame struct {
	PC       uintptr
	Func     *Func // nil if the call was inlined
	Function string
	File     string
	Line     int
	Entry    uintptr
}

// Frames steps through the result of Callers.
type Frames struct{ callers []uintptr }

// CallersFrames prepares to describe the result of Callers.
func CallersFrames(callers []uintptr) *Frames { return &Frames{callers} }

// Next returns the next frame, and whether more follow.
func (frames *Frames) Next() (frame Frame, more bool) {
	var info frameInfo
	if !frames.findKnown(&info) {
		return Frame{}, false
	}
	frame = Frame{PC: frames.callers[0] - 1, Function: info.function, File: info.file, Line: info.line}
	frame.Entry = findEntry(frame.PC)
	if !info.inlined {
		frame.Func = &Func{info.function, frame.Entry}
	}
	frames.callers = frames.callers[1:]
	return frame, frames.findKnown(&info)
}

// findKnown drops counters until it can describe the first.
func (frames *Frames) findKnown(info *frameInfo) bool {
	for len(frames.callers) > 0 && !describeCounter(frames.callers[0]-1, info) {
		frames.callers = frames.callers[1:]
	}
	return len(frames.callers) > 0
}

// A Func is a function of the running program.
type Func struct {
	name  string
	entry uintptr
}

// FuncForPC returns the function that holds pc, or nil.
func FuncForPC(pc uintptr) *Func {
	var info frameInfo
	if !describeCounter(pc, &info) {
		return nil
	}
	return &Func{info.function, findEntry(pc)}
}

// Name returns the function's name, qualified by its package's path.
func (f *Func) Name() string {
	if f == nil {
		return ""
	}
	return f.name
}

// Entry returns the address of the function's first instruction.
func (f *Func) Entry() uintptr { return f.entry }

// FileLine returns the position of pc, which lies in the function.
func (f *Func) FileLine(pc uintptr) (file string, line int) {
	var info frameInfo
	if !describeCounter(pc, &info) {
		return "?", 0
	}
	return info.file, info.line
}
