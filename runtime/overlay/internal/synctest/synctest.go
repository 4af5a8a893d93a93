// There are no bubbles, so nothing is ever in one.

package synctest

import "unsafe"

func Run(func())                       { panic("synctest: bubbles are not supported by gosub") }
func Wait()                            { panic("goroutine is not in a bubble") }
func IsInBubble() bool                 { return false }
func associate(unsafe.Pointer) int     { return int(Unbubbled) }
func disassociate(unsafe.Pointer)      {}
func isAssociated(unsafe.Pointer) bool { return false }
func acquire() any                     { return nil }
func release(any)                      {}
func inBubble(_ any, f func())         { f() }
