package poll

//gosub:added
//go:noescape
//gosub:c AcquireSemaphore
func acquireSemaphore(s *uint32, lifo, durable bool, reason string)

//gosub:added
//go:noescape
//gosub:c ReleaseSemaphore
func releaseSemaphore(s *uint32, handoff bool)

func runtime_Semacquire(sema *uint32) { acquireSemaphore(sema, false, false, "semacquire\x00") }
func runtime_Semrelease(sema *uint32) { releaseSemaphore(sema, false) }

//gosub:c Nanotime
func runtimeNano() int64

//gosub:c InitPoller
func runtime_pollServerInit()

//gosub:c OpenPollable
func runtime_pollOpen(fd uintptr) (uintptr, int)

//gosub:c ClosePollable
func runtime_pollClose(ctx uintptr)

//gosub:c AwaitPollable
func runtime_pollWait(ctx uintptr, mode int) int

//gosub:c ResetPollable
func runtime_pollReset(ctx uintptr, mode int) int

//gosub:c SetPollDeadline
func runtime_pollSetDeadline(ctx uintptr, d int64, mode int)

//gosub:c UnblockPollable
func runtime_pollUnblock(ctx uintptr)

//gosub:c IsPollerDescriptor
func runtime_isPollServerDescriptor(fd uintptr) bool

// Only Windows has operations to cancel.
func runtime_pollWaitCanceled(ctx uintptr, mode int) {}
