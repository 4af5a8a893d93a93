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

//gosub:added
//gosub:c Nanotime
func nanotime() int64

//gosub:added
//gosub:c BubbleTime
func bubbleTime() int64

//gosub:added
//gosub:c Walltime
func walltime() int64

func now() (sec int64, nsec int32, mono int64) {
	wall := walltime()
	return wall / 1e9, int32(wall % 1e9), nanotime()
}

func runtimeNano() int64 {
	if fake := bubbleTime(); fake != 0 {
		return fake
	}
	return nanotime()
}

func runtimeNow() (sec int64, nsec int32, mono int64) {
	if fake := bubbleTime(); fake != 0 {
		return fake / 1e9, int32(fake % 1e9), 0
	}
	return now()
}

func runtimeIsBubbled() bool { return bubbleTime() != 0 }

// Either setting gives the buffered channels of Go 1.22.
func syncTimer(c chan Time) unsafe.Pointer {
	if setting := asynctimerchan.Value(); setting == "1" || setting == "2" {
		return nil
	}
	return *(*unsafe.Pointer)(unsafe.Pointer(&c))
}
