package syscall

import "unsafe"

// One C function makes the whole of a call that may block, so the collector knows its stack.
//
//gosub:c SystemCall
func Syscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno)

func Syscall(trap, a1, a2, a3 uintptr) (r1, r2 uintptr, err Errno) {
	return Syscall6(trap, a1, a2, a3, 0, 0, 0)
}

func rawSyscallNoError(trap, a1, a2, a3 uintptr) (r1, r2 uintptr) {
	r1, r2, _ = RawSyscall(trap, a1, a2, a3)
	return r1, r2
}

func gettimeofday(tv *Timeval) (err Errno) {
	_, _, err = RawSyscall(SYS_GETTIMEOFDAY, uintptr(unsafe.Pointer(tv)), 0, 0)
	return err
}

// As in a program that uses cgo, only the calls that change credentials reach all threads.
//
//gosub:added
//gosub:c AllThreadsCall
func allThreadsCall(trap, a1, a2, a3 uintptr) (r1, r2, err uintptr)

func runtime_doAllThreadsSyscall(trap, a1, a2, a3, _, _, _ uintptr) (r1, r2, err uintptr) {
	return allThreadsCall(trap, a1, a2, a3)
}

func cgocaller(unsafe.Pointer, ...uintptr) uintptr { return uintptr(ENOTSUP) }

//gosub:c RawVfork
func rawVforkSyscall(trap, a1, a2, a3 uintptr) (r1 uintptr, err Errno)

//gosub:c BeforeFork
func runtime_BeforeFork()

//gosub:c AfterFork
func runtime_AfterFork()

//gosub:c AfterForkInChild
func runtime_AfterForkInChild()

func runtime_BeforeExec() {}
func runtime_AfterExec()  {}

//gosub:c ExitProgram
func Exit(code int)

func Getpagesize() int { return 4096 }

//gosub:c ProgramEnvironment
func runtime_envs() []string

//gosub:added
//gosub:c ChangeGodebug
func changeGodebug(value string)

func runtimeSetenv(key, value string) {
	if key == "GODEBUG" {
		changeGodebug(value)
	}
}

func runtimeUnsetenv(key string)     { runtimeSetenv(key, "") }
func runtimeClearenv(map[string]int) { changeGodebug("") }
