// Package sync under contention, and iter.Pull.
package main

import (
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

func locks() {
	var mutex sync.Mutex
	var table sync.RWMutex
	var torn atomic.Int64
	var group sync.WaitGroup
	count, pair := 0, [2]int{}
	for id := range 16 {
		group.Go(func() {
			for i := range 500 {
				mutex.Lock()
				old := count
				if i%8 == 0 {
					runtime.Gosched()
				}
				count = old + 1
				mutex.Unlock()
				if i%16 == id {
					table.Lock()
					pair[0]++
					runtime.Gosched()
					pair[1]++
					table.Unlock()
				}
				table.RLock()
				torn.Add(int64(pair[0] - pair[1]))
				table.RUnlock()
			}
		})
	}
	group.Wait()
	fmt.Println(count, pair, torn.Load())
}

// So many semaphores at once that they share buckets.
func manySemaphores() {
	gates := make([]sync.WaitGroup, 1000)
	var passed atomic.Int64
	var all sync.WaitGroup
	for i := range gates {
		gates[i].Add(1)
		for range 2 {
			all.Go(func() { gates[i].Wait(); passed.Add(1) })
		}
	}
	runtime.Gosched()
	for i := range gates {
		gates[i*7%len(gates)].Done()
	}
	all.Wait()
	fmt.Println("passed", passed.Load())
}

func turns() {
	cond := sync.NewCond(new(sync.Mutex))
	var order []int
	var group sync.WaitGroup
	for id := range 8 {
		group.Go(func() {
			cond.L.Lock()
			defer cond.L.Unlock()
			for len(order) != id {
				cond.Wait()
			}
			order = append(order, id)
			cond.Broadcast()
		})
	}
	group.Wait()
	fmt.Println(order)
}

func pull() {
	next, stop := iter.Pull(slices.Values([]string{"a", "b", "c"}))
	fmt.Println(next())
	done := make(chan bool)
	go func() { fmt.Println(next()); done <- true }()
	<-done
	stop()
	fmt.Println(next())

	go func() {
		defer close(done)
		next, _ := iter.Pull(func(func(int) bool) { runtime.Goexit() })
		next()
		fmt.Println("unreachable")
	}()
	<-done
	defer func() { fmt.Println("recovered", recover()) }()
	fail, _ := iter.Pull(func(func(int) bool) { panic("in the iterator") })
	fail()
}

func main() {
	locks()
	manySemaphores()
	turns()
	pull()
}
