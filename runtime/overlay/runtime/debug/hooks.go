package debug

import (
	"errors"
	"os"
	"runtime"
	"sync/atomic"
	"time"
)

//gosub:added
//gosub:c Collect
func collect(releases bool)

func freeOSMemory() { collect(true) }

//gosub:c SetCollectorPercent
func SetGCPercent(percent int) int

//gosub:c SetMemoryLimit
func setMemoryLimit(limit int64) int64

//gosub:c SetMaxThreads
func setMaxThreads(threads int) int

//gosub:c SetPanicOnFault
func setPanicOnFault(enabled bool) bool

//go:noescape
//gosub:c SetTracebackLevel
func SetTraceback(level string)

// Stacks have fixed sizes, so the limit is only remembered, as its distance from the default.
//
//gosub:added
var maxStack atomic.Int64

func setMaxStack(bytes int) int { return int(maxStack.Swap(int64(bytes)-1e9) + 1e9) }

// readGCStats lists the pauses and then their ends, latest first, and then three totals.
func readGCStats(list *[]time.Duration) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	*list = (*list)[:0]
	for _, history := range [...]*[256]uint64{&stats.PauseNs, &stats.PauseEnd} {
		for age := range min(stats.NumGC, 256) {
			*list = append(*list, time.Duration(history[(stats.NumGC-1-age)%256]))
		}
	}
	*list = append(*list, time.Duration(stats.LastGC), time.Duration(stats.NumGC),
		time.Duration(stats.PauseTotalNs))
}

func SetCrashOutput(f *os.File, opts CrashOptions) error {
	if f == nil {
		return nil
	}
	return os.NewSyscallError("SetCrashOutput", errors.ErrUnsupported)
}

func WriteHeapDump(fd uintptr) { println("debug.WriteHeapDump is not supported by gosub") }
func modinfo() string          { return "" }
