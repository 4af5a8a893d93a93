// Using a bubble's WaitGroup or channel from outside it is a mistake that gosub does not detect.

package synctest

import "unsafe"

//gosub:c RunBubble
func Run(f func())

//gosub:c AwaitBubble
func Wait()

//gosub:added
//gosub:c BubbleTime
func bubbleTime() int64

func IsInBubble() bool                 { return bubbleTime() != 0 }
func associate(unsafe.Pointer) int     { return int(CurrentBubble) }
func disassociate(unsafe.Pointer)      {}
func isAssociated(unsafe.Pointer) bool { return true }

// Nothing in the library holds a bubble open.

func acquire() any             { return nil }
func release(any)              {}
func inBubble(_ any, f func()) { f() }
