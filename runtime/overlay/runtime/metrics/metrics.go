// The metrics that the runtime can give. All lists only these, and any other reads as KindBad.

package metrics

import (
	"runtime"
	"runtime/debug"
)

//gosub:added
func measure() map[string]uint64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return map[string]uint64{
		"/gc/cycles/automatic:gc-cycles":       uint64(m.NumGC - m.NumForcedGC),
		"/gc/cycles/forced:gc-cycles":          uint64(m.NumForcedGC),
		"/gc/cycles/total:gc-cycles":           uint64(m.NumGC),
		"/gc/gomemlimit:bytes":                 uint64(debug.SetMemoryLimit(-1)),
		"/gc/heap/allocs:bytes":                m.TotalAlloc,
		"/gc/heap/allocs:objects":              m.Mallocs,
		"/gc/heap/frees:bytes":                 m.TotalAlloc - m.HeapAlloc,
		"/gc/heap/frees:objects":               m.Frees,
		"/gc/heap/goal:bytes":                  m.NextGC,
		"/gc/heap/objects:objects":             m.HeapObjects,
		"/memory/classes/heap/free:bytes":      m.HeapIdle - m.HeapReleased,
		"/memory/classes/heap/objects:bytes":   m.HeapAlloc,
		"/memory/classes/heap/released:bytes":  m.HeapReleased,
		"/memory/classes/heap/stacks:bytes":    m.StackInuse,
		"/memory/classes/metadata/other:bytes": m.GCSys,
		"/memory/classes/total:bytes":          m.Sys,
		"/sched/gomaxprocs:threads":            uint64(runtime.GOMAXPROCS(0)),
		"/sched/goroutines:goroutines":         uint64(runtime.NumGoroutine()),
	}
}

func All() []Description {
	var supported []Description
	values := measure()
	for _, description := range allDesc {
		if _, ok := values[description.Name]; ok {
			supported = append(supported, description)
		}
	}
	return supported
}

func Read(samples []Sample) {
	values := measure()
	for i := range samples {
		samples[i].Value = Value{kind: KindBad}
		if value, ok := values[samples[i].Name]; ok {
			samples[i].Value = Value{kind: KindUint64, scalar: value}
		}
	}
}
