// The package's hooks for processor support. They need no tables, so there is nothing to set up.

package crc32

//gosub:c HasCrcInstructions
func archAvailableIEEE() bool

//gosub:c HasCrcInstructions
func archAvailableCastagnoli() bool

func archInitIEEE()       {}
func archInitCastagnoli() {}

//go:noescape
//gosub:c UpdateIeeeCrc
func archUpdateIEEE(crc uint32, p []byte) uint32

//go:noescape
//gosub:c UpdateCastagnoliCrc
func archUpdateCastagnoli(crc uint32, p []byte) uint32
