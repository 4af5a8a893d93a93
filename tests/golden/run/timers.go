// Timers, with the channel semantics of Go 1.23, and contexts.
package main

import (
	"context"
	"fmt"
	"time"
)

func ready(c <-chan time.Time) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func main() {
	start := time.Now()
	time.Sleep(5 * time.Millisecond)
	fmt.Println("slept", time.Since(start) >= 5*time.Millisecond)

	timer := time.NewTimer(time.Millisecond)
	time.Sleep(5 * time.Millisecond)
	fmt.Println("expired", len(timer.C), cap(timer.C), timer.Reset(time.Hour), ready(timer.C))
	fmt.Println("stopped", timer.Stop(), timer.Stop())
	timer.Reset(0)
	fmt.Println("due", ready(timer.C), ready(timer.C), timer.Stop())

	go func() { timer.Reset(time.Millisecond) }()
	<-timer.C
	ticker := time.NewTicker(time.Millisecond)
	for range 3 {
		<-ticker.C
	}
	ticker.Stop()
	time.Sleep(3 * time.Millisecond)
	fmt.Println("tick after stop", ready(ticker.C))

	fired := make(chan int)
	timers := make([]*time.Timer, 100)
	for i := range timers {
		timers[i] = time.AfterFunc(time.Hour+time.Duration(i*37%100), func() { fired <- i })
	}
	for i := 0; i < len(timers); i += 10 {
		timers[i].Reset(time.Duration(100-i) * 20 * time.Microsecond)
	}
	sum := 0
	for range 10 {
		sum += <-fired
	}
	fmt.Println("fired", sum, timers[10].Stop(), timers[11].Stop())

	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	select {
	case <-ctx.Done():
		fmt.Println(ctx.Err())
	case <-time.After(time.Hour):
	}
}
