package bytealg

import "unsafe"

//gosub:added
func asString(b []byte) string { return *(*string)(unsafe.Pointer(&b)) }

func Compare(a, b []byte) int        { return CompareString(asString(a), asString(b)) }
func Count(b []byte, c byte) int     { return CountString(asString(b), c) }
func Index(a, b []byte) int          { return IndexString(asString(a), asString(b)) }
func IndexByte(b []byte, c byte) int { return IndexByteString(asString(b), c) }

//go:noescape
//gosub:c CompareStrings
func CompareString(a, b string) int

//go:noescape
//gosub:c CountByte
func CountString(s string, c byte) int

//go:noescape
//gosub:c IndexText
func IndexString(a, b string) int

//go:noescape
//gosub:c IndexByte
func IndexByteString(s string, c byte) int

//gosub:c MakeUnzeroedBytes
func MakeNoZero(n int) []byte
