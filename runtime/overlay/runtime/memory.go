// Collection, and figures about the heap.

package runtime

//gosub:c Collect
func collect(releases bool)

// GC collects garbage now.
func GC() { collect(false) }

// KeepAlive keeps x reachable up to this call.
//
//go:noescape
//gosub:c KeepAlive
func KeepAlive(x any)

// A Pinner keeps objects alive. None ever moves.
type Pinner struct{ pinned *[]any }

// Pin keeps an object alive until Unpin.
func (p *Pinner) Pin(pointer any) {
	if kind := kindOf(pointer); kind != kindPointer && kind != kindUnsafePointer {
		panic(errorString("runtime.Pinner: argument is not a pointer"))
	}
	if p.pinned == nil {
		p.pinned = new([]any)
	}
	*p.pinned = append(*p.pinned, pointer)
}

// Unpin lets go of all that was pinned.
func (p *Pinner) Unpin() { p.pinned = nil }

// MemStats has gc's fields. Those that describe only gc's own allocator stay zero.
type MemStats struct {
	Alloc, TotalAlloc, Sys, Lookups, Mallocs, Frees                    uint64
	HeapAlloc, HeapSys, HeapIdle, HeapInuse, HeapReleased, HeapObjects uint64
	StackInuse, StackSys, MSpanInuse, MSpanSys, MCacheInuse, MCacheSys uint64
	BuckHashSys, GCSys, OtherSys, NextGC, LastGC, PauseTotalNs         uint64
	PauseNs, PauseEnd                                                  [256]uint64
	NumGC, NumForcedGC                                                 uint32
	GCCPUFraction                                                      float64
	EnableGC, DebugGC                                                  bool
	BySize                                                             [61]struct {
		Size           uint32
		Mallocs, Frees uint64
	}
}

// heapStats is HeapStats in collector.c.
type heapStats struct {
	allocatedObjects, allocatedBytes, liveObjects, liveBytes           uint64
	heapBytes, freeBytes, releasedBytes, systemBytes, stackBytes, goal uint64
	collections, forced, totalPause                                    uint64
	pauses, pauseEnds                                                  [256]uint64
}

//go:noescape
//gosub:c ReadHeapStats
func readHeapStats(stats *heapStats)

// ReadMemStats fills in m. The first call after each collection counts the live objects.
func ReadMemStats(m *MemStats) {
	var heap heapStats
	readHeapStats(&heap)
	*m = MemStats{EnableGC: true}
	m.TotalAlloc, m.Mallocs = heap.allocatedBytes, heap.allocatedObjects
	// The collector's own records are marked too, but were never allocated.
	m.HeapAlloc, m.HeapObjects = min(heap.liveBytes, m.TotalAlloc), min(heap.liveObjects, m.Mallocs)
	m.Alloc, m.Frees = m.HeapAlloc, m.Mallocs-m.HeapObjects
	m.HeapSys, m.HeapIdle, m.HeapReleased = heap.heapBytes, heap.freeBytes, heap.releasedBytes
	m.HeapInuse = m.HeapSys - m.HeapIdle
	m.StackInuse, m.StackSys = heap.stackBytes, heap.stackBytes
	m.GCSys = heap.systemBytes - heap.heapBytes
	m.Sys = m.HeapSys + m.StackSys + m.GCSys
	m.NextGC, m.NumGC, m.NumForcedGC = heap.goal, uint32(heap.collections), uint32(heap.forced)
	m.PauseTotalNs, m.PauseNs, m.PauseEnd = heap.totalPause, heap.pauses, heap.pauseEnds
	m.LastGC = m.PauseEnd[(m.NumGC+255)%256]
}
