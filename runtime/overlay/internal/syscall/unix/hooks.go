package unix

import "syscall"

func fcntl(fd int32, cmd int32, arg int32) (int32, int32) {
	result, _, errno := syscall.Syscall(syscall.SYS_FCNTL, uintptr(fd), uintptr(cmd), uintptr(arg))
	return int32(result), int32(errno)
}

func vgetrandom([]byte, uint32) (ret int, supported bool) { return -1, false }
