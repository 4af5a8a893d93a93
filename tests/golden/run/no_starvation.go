// With one processor, neither a loop without calls nor a blocked system call holds up other
// goroutines or the collector. A locked goroutine keeps its thread throughout.
package main

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

func main() {
	runtime.GOMAXPROCS(1)
	var stop atomic.Bool
	var group sync.WaitGroup
	var pipe [2]int
	syscall.Pipe(pipe[:])
	for range 2 {
		group.Go(func() {
			for !stop.Load() {
			}
		})
		group.Go(func() {
			for {
				if _, err := syscall.Read(pipe[0], make([]byte, 1)); err != syscall.EINTR {
					return
				}
			}
		})
	}
	runtime.LockOSThread()
	thread := syscall.Gettid()
	for range 3 {
		time.Sleep(time.Millisecond)
		runtime.GC()
	}
	fmt.Println("goroutines", runtime.NumGoroutine(), "same thread", thread == syscall.Gettid())
	runtime.UnlockOSThread()
	fmt.Println("processors", runtime.GOMAXPROCS(4), runtime.GOMAXPROCS(2), runtime.GOMAXPROCS(0))
	stop.Store(true)
	syscall.Write(pipe[1], []byte{1, 2})
	group.Wait()

	// A goroutine that ends while locked takes its thread with it.
	for range 20 {
		group.Go(runtime.LockOSThread)
	}
	group.Wait()
	fmt.Println("done")
}
