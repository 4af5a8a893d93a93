// The signal that stops threads for a collection may also reach the thread that is collecting.
package main

import (
	"fmt"
	"runtime"
	"syscall"
	"unsafe"
)

func main() {
	// A kernel timer goes on sending while the world is stopped.
	event := struct {
		value  uintptr
		signal int32
		_      [13]int32
	}{signal: int32(syscall.SIGURG)}
	var timer int32
	_, _, created := syscall.RawSyscall(syscall.SYS_TIMER_CREATE, 1,
		uintptr(unsafe.Pointer(&event)), uintptr(unsafe.Pointer(&timer)))
	interval := [2]syscall.Timespec{{Nsec: 200_000}, {Nsec: 200_000}}
	_, _, set := syscall.RawSyscall6(syscall.SYS_TIMER_SETTIME, uintptr(timer), 0,
		uintptr(unsafe.Pointer(&interval)), 0, 0, 0)
	for range 200 {
		runtime.GC()
	}
	fmt.Println(created == 0, set == 0)
}
