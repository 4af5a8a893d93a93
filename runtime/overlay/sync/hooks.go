package sync

import "sync/atomic"

// A wait's reason ends in a zero byte, for C to keep.
//
//gosub:added
//go:noescape
//gosub:c AcquireSemaphore
func acquireSemaphore(s *uint32, lifo, durable bool, reason string)

//gosub:added
//go:noescape
//gosub:c ReleaseSemaphore
func releaseSemaphore(s *uint32, handoff bool)

func runtime_SemacquireWaitGroup(s *uint32, durable bool) {
	acquireSemaphore(s, false, durable, "sync.WaitGroup.Wait\x00")
}

func runtime_SemacquireRWMutexR(s *uint32, lifo bool, _ int) {
	acquireSemaphore(s, lifo, false, "sync.RWMutex.RLock\x00")
}

func runtime_SemacquireRWMutex(s *uint32, lifo bool, _ int) {
	acquireSemaphore(s, lifo, false, "sync.RWMutex.Lock\x00")
}

func runtime_Semacquire(s *uint32)                      { acquireSemaphore(s, false, false, "semacquire\x00") }
func runtime_Semrelease(s *uint32, handoff bool, _ int) { releaseSemaphore(s, handoff) }

//go:noescape
//gosub:c TakeTicket
func runtime_notifyListAdd(l *notifyList) uint32

//go:noescape
//gosub:c AwaitTicket
func runtime_notifyListWait(l *notifyList, t uint32)

//go:noescape
//gosub:c NotifyAll
func runtime_notifyListNotifyAll(l *notifyList)

//go:noescape
//gosub:c NotifyOne
func runtime_notifyListNotifyOne(l *notifyList)

func runtime_notifyListCheck(size uintptr) {
	if size != 32 {
		throw("bad notifyList size")
	}
}

//gosub:c RegisterPoolCleanup
func runtime_registerPoolCleanup(cleanup func())

//gosub:c PinToSeat
func runtime_procPin() int

//gosub:c UnpinFromSeat
func runtime_procUnpin()

//gosub:added
//gosub:c NextRandom
func nextRandom() uint64

func runtime_randn(n uint32) uint32                     { return uint32(nextRandom() >> 32 * uint64(n) >> 32) }
func runtime_LoadAcquintptr(ptr *uintptr) uintptr       { return atomic.LoadUintptr(ptr) }
func runtime_StoreReluintptr(ptr *uintptr, val uintptr) { atomic.StoreUintptr(ptr, val) }

//gosub:c PanicFatally
func throw(message string)

//gosub:c PanicFatally
func fatal(message string)
