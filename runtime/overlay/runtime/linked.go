// What the library's own tests link to by name.

package runtime

import _ "unsafe"

var haveHighResSleep = true

//gosub:c AreFinalizersRunning
func areFinalizersRunning() bool

//gosub:c Nanotime
func nanotime() int64

//go:linkname awaitCleanups unique.runtime_blockUntilEmptyCleanupQueue
func awaitCleanups(timeout int64) bool {
	for start := nanotime(); areFinalizersRunning() && nanotime()-start < timeout; {
		Gosched()
	}
	return !areFinalizersRunning()
}

//go:linkname awaitCleanupsForSync sync_test.runtime_blockUntilEmptyCleanupQueue
func awaitCleanupsForSync(timeout int64) bool { return awaitCleanups(timeout) }
