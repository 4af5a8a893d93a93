package check

import "unsafe"

// Upstream's linker fills this in. Left empty, it makes FIPS 140 mode refuse to start.
var Linkinfo struct {
	Magic [16]byte
	Sum   [32]byte
	Self  uintptr
	Sects [4]struct{ Start, End unsafe.Pointer }
}
