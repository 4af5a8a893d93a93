// Upstream's assembly is never reached, since no processor feature is reported.

package crc32

func archUpdateCastagnoli(crc uint32, p []byte) uint32 { panic("crc32: no assembly") }
func archUpdateIEEE(crc uint32, p []byte) uint32       { panic("crc32: no assembly") }
func archInitCastagnoli()                              { panic("crc32: no assembly") }
