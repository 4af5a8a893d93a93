package poll

import (
	"internal/abi"
	"syscall"
	"unsafe"
)

// The transfer is always a system call, which keeps no buffer. Escape analysis cannot
// see that through a func value, and would move every buffer of a file or socket to the heap.
func ignoringEINTRIO(transfer func(int, []byte) (int, error), fd int, buffer []byte) (n int, err error) {
	hidden := *(*[]byte)(abi.NoEscape(unsafe.Pointer(&buffer)))
	for err = syscall.EINTR; err == syscall.EINTR; {
		n, err = transfer(fd, hidden)
	}
	return n, err
}
