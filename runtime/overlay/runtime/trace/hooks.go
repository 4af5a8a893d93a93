// Start fails, since runtime.StartTrace does. So there is never a trace to annotate or to read.

package trace

func userTaskCreate(id, parentID uint64, taskType string) {}
func userTaskEnd(id uint64)                               {}
func userRegion(id, mode uint64, regionType string)       {}
func userLog(id uint64, category, message string)         {}
func runtime_traceAdvance(stopTrace bool)                 {}
func runtime_traceClockNow() uint64                       { return 0 }
func runtime_traceClockUnitsPerSecond() uint64            { return 1 }
func runtime_readTrace() []byte                           { return nil }
