// The signal that stops threads for a collection may also reach the thread that is collecting.
package main

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"syscall"
)

func main() {
	runtime.GOMAXPROCS(2)
	runtime.LockOSThread()
	process, thread := syscall.Getpid(), syscall.Gettid()
	var sent atomic.Int64
	go func() {
		for {
			syscall.Tgkill(process, thread, syscall.SIGURG)
			sent.Add(1)
			syscall.Nanosleep(&syscall.Timespec{Nsec: 1000}, nil)
		}
	}()
	for rounds := 0; rounds < 100 || sent.Load() < 100; rounds++ {
		runtime.GC()
	}
	fmt.Println("done")
}
