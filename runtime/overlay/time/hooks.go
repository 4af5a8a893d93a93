package time

import "unsafe"

//gosub:c Sleep
func Sleep(d Duration)

//gosub:c NewTimer
func newTimer(when, period int64, f func(any, uintptr, int64), arg any, cp unsafe.Pointer) *Timer

//gosub:c StopTimer
func stopTimer(t *Timer) bool

//gosub:c ResetTimer
func resetTimer(t *Timer, when, period int64) bool

//gosub:c Nanotime
func runtimeNano() int64

//gosub:added
//gosub:c Walltime
func walltime() int64

func now() (sec int64, nsec int32, mono int64) {
	wall := walltime()
	return wall / 1e9, int32(wall % 1e9), runtimeNano()
}

func runtimeNow() (sec int64, nsec int32, mono int64) { return now() }
func runtimeIsBubbled() bool                          { return false }
