// Goroutines and threads.

package runtime

//gosub:c ExitGoroutine
func exitGoroutine()

//gosub:c SetMaxProcs
func setMaxProcs(wanted int) int

// Goexit runs the goroutine's deferred calls, and ends it.
func Goexit() { exitGoroutine() }

// Gosched lets other goroutines run.
//
//gosub:c Yield
func Gosched()

// NumGoroutine returns how many goroutines exist.
//
//gosub:c CountGoroutines
func NumGoroutine() int

// NumCPU returns how many processors the process could use when it started.
//
//gosub:c CountProcessors
func NumCPU() int

// GOMAXPROCS returns how many goroutines may run at once, and sets that if n is positive.
func GOMAXPROCS(n int) int { return setMaxProcs(max(n, 0)) }

// SetDefaultGOMAXPROCS undoes GOMAXPROCS, both the function and the environment variable.
func SetDefaultGOMAXPROCS() { setMaxProcs(-1) }

// LockOSThread gives the goroutine its thread for itself.
//
//gosub:c LockThread
func LockOSThread()

// UnlockOSThread undoes one LockOSThread.
//
//gosub:c UnlockThread
func UnlockOSThread()

// Breakpoint stops the program in a debugger.
//
//gosub:c Breakpoint
func Breakpoint()
