// A bad access that no explicit check precedes is a panic too, and under SetPanicOnFault any is.
package main

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"unsafe"
)

var nowhere *int64

func main() {
	for range 2 {
		func() {
			defer func() { fmt.Println(recover()) }()
			atomic.AddInt64(nowhere, 1)
		}()
	}
	page, _ := syscall.Mmap(-1, 0, 4096, syscall.PROT_READ, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	fmt.Println(debug.SetPanicOnFault(true))
	defer func() {
		fault := recover().(interface{ Addr() uintptr })
		fmt.Println(fault.Addr() - uintptr(unsafe.Pointer(&page[0])))
	}()
	page[17] = 1
}
