#!/bin/bash
# Fatal reports, stack guards of both kinds, and the settings of the scheduler and the collector.
source "$(dirname "$0")/lib.bash"
GOLDEN=$(dirname "$0")/../golden/run

cat >main.go <<'END'
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

var sink []byte

func endless(n int) int { return endless(n+1) ^ n*n }
func inlined(s []int) int { return s[3] }

// park leaves count goroutines waiting, each on a stack of its own.
func park(count int) {
	var started sync.WaitGroup
	for range count {
		started.Add(1)
		go func() { started.Done(); select {} }()
	}
	started.Wait()
}

func residentMiB() int {
	text, _ := os.ReadFile("/proc/self/statm")
	pages, _ := strconv.Atoi(strings.Fields(string(text))[1])
	return pages / 256
}

//go:noinline
func peak() {
	blocks := make([][]byte, 4000)
	for i := range blocks {
		blocks[i] = []byte(strings.Repeat("x", 50_000))
	}
	println("peak", residentMiB() > 150)
	clear(blocks)
}

func main() {
	switch os.Args[1] {
	case "deadlock":
		time.NewTicker(time.Millisecond)
		park(1)
		<-make(chan int)
	case "goexit":
		go time.Sleep(time.Millisecond)
		runtime.Goexit()
	case "panic":
		go func() { println(inlined(nil)) }()
		time.Sleep(time.Hour)
	case "overflow":
		park(40_000) // more than could each have a guard mapping
		go endless(0)
		time.Sleep(time.Hour)
	case "quit":
		syscall.Kill(os.Getpid(), syscall.SIGQUIT)
		time.Sleep(time.Hour)
	case "churn":
		for range 1000 {
			sink = make([]byte, 100_000)
		}
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		println("collected", stats.NumGC > 0)
	case "release":
		peak()
		debug.FreeOSMemory()
		println("released", residentMiB() < 50)
	case "settle":
		peak()
		runtime.GC()
		for wait := 0; wait < 600 && residentMiB() >= 50; wait++ {
			time.Sleep(100 * time.Millisecond)
		}
		println("released", residentMiB() < 50)
	}
}
END
gosub build -o program main.go

exits 2 ./program deadlock
says '^fatal error: all goroutines are asleep - deadlock!$'
says '^goroutine 1 \[chan receive\]:$'
says '^goroutine [0-9]+ \[select \(no cases\)\]:$'
exits 2 ./program goexit
says '^fatal error: no goroutines \(main called runtime.Goexit\) - deadlock!$'

exits 2 ./program panic
says '^main\.inlined\(\.\.\.\)$'
says '/main\.go:17$'
says '^created by main\.main in goroutine 1$'
lacks '^goroutine 1 '
GOTRACEBACK=all exits 2 ./program panic
says '^goroutine 1 '
GOTRACEBACK=none exits 2 ./program panic
lacks '^goroutine'
exits 2 ./program quit
says '^SIGQUIT: quit$'

exits 2 ./program overflow
says '^fatal error: stack overflow$'
says '^main\.endless'
GOSUB_NO_GUARD_REGIONS=1 exits 2 ./program overflow
says '^fatal error: stack overflow$'

prints 'collected true' ./program churn
GOGC=off prints 'collected false' ./program churn
GOGC=off GOMEMLIMIT=20MiB prints 'collected true' ./program churn
(ulimit -v 2000000 && exits 2 ./program deadlock && says 'all goroutines are asleep')
GOMEMLIMIT=plenty exits 2 ./program churn
says 'malformed GOMEMLIMIT'
prints $'peak true\nreleased true' ./program release
prints $'peak true\nreleased true' ./program settle

for name in channels sync_primitives timers parallel_allocation finalizers; do
    gosub build -o "$name" "$GOLDEN/$name.go"
    for processors in 1 2 8; do
        GOMAXPROCS=$processors GOSUB_COLLECT_EVERY=500 prints "$(cat "$GOLDEN/$name.out")" "./$name"
    done
done
