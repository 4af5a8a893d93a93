package sync

//gosub:added
//go:noescape
//gosub:c AcquireSemaphore
func acquireSemaphore(s *uint32, lifo, durable bool, reason string)

//gosub:added
//go:noescape
//gosub:c ReleaseSemaphore
func releaseSemaphore(s *uint32, handoff bool)

func runtime_SemacquireMutex(s *uint32, lifo bool, _ int) {
	acquireSemaphore(s, lifo, false, "sync.Mutex.Lock\x00")
}

func runtime_Semrelease(s *uint32, handoff bool, _ int) { releaseSemaphore(s, handoff) }

// Parking costs less than a few cache misses, and leaves the holder to run undisturbed.

func runtime_canSpin(int) bool { return false }
func runtime_doSpin()          {}

//gosub:c Nanotime
func runtime_nanotime() int64

//gosub:c NextRandom
func runtime_rand() uint64

//gosub:c PanicFatally
func throw(message string)

//gosub:c PanicFatally
func fatal(message string)
