// Finalizers, cleanups, weak pointers and pools let go of what is dead, and of nothing else.
// A stale word on a stack may keep an object, so most must go rather than all.
package main

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	"weak"
)

const count = 100

type object struct {
	id   int
	name *string
}

func (o *object) String() string { return *o.name }

//go:noinline
func newObject(id int) *object {
	name := fmt.Sprint("object ", id)
	return &object{id, &name}
}

func mostly(what string, gone func() int) {
	for range 1000 {
		if gone() >= count*9/10 {
			fmt.Println(what, "fire")
			return
		}
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	fmt.Println(what, "stay:", gone())
}

func main() {
	var finalized, cleaned, pooled, wrong atomic.Int64
	var weaks []weak.Pointer[object]
	var pool sync.Pool
	kept := newObject(-1)
	keptWeak := weak.Make(&kept.name)
	runtime.SetFinalizer(kept, func(*object) { wrong.Add(1) })
	for id := range count {
		if id%2 == 0 {
			runtime.SetFinalizer(newObject(id), func(o *object) { finalized.Add(1) })
		} else {
			runtime.SetFinalizer(newObject(id), func(o fmt.Stringer) (unused [9]int) {
				if o.String() == fmt.Sprint("object ", id) {
					finalized.Add(1)
				}
				return
			})
		}
		runtime.AddCleanup(newObject(id), func(n int64) { cleaned.Add(n) }, 1)
		runtime.AddCleanup(newObject(id), func(n int64) { wrong.Add(n) }, 1).Stop()
		weaks = append(weaks, weak.Make(newObject(id)))
	}
	// One stale word could keep the whole pool, so it is filled on another stack.
	var filler sync.WaitGroup
	filler.Go(func() {
		for id := range count {
			item := newObject(id)
			runtime.SetFinalizer(item, func(any) { pooled.Add(1) })
			pool.Put(item)
		}
	})
	filler.Wait()
	mostly("finalizers", func() int { return int(finalized.Load()) })
	mostly("cleanups", func() int { return int(cleaned.Load()) })
	mostly("pooled finalizers", func() int { return int(pooled.Load()) })
	mostly("weak pointers", func() (gone int) {
		for _, pointer := range weaks {
			if pointer.Value() == nil {
				gone++
			}
		}
		return gone
	})
	fmt.Println(wrong.Load(), **keptWeak.Value(), keptWeak == weak.Make(&kept.name))
	runtime.KeepAlive(kept)
	runtime.KeepAlive(&pool)
}
