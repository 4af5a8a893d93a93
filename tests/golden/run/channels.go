// Channels: order, closing, panics, and a select that is fair and completes exactly one case.
package main

import (
	"fmt"
	"sync"
)

func try(what string, f func()) {
	defer func() { fmt.Println(what+":", recover()) }()
	f()
}

func order() {
	for _, size := range []int{0, 1, 7} {
		c := make(chan [3]int, size)
		go func() {
			for i := range 1000 {
				c <- [3]int{i, i, i}
			}
			close(c)
		}()
		next := 0
		for v := range c {
			if v == [3]int{next, next, next} {
				next++
			}
		}
		v, ok := <-c
		fmt.Println("buffer", size, "in order", next, v, ok)
	}
}

func fairness() {
	a, never, b := make(chan int), make(chan int), make(chan int)
	close(a)
	close(b)
	first := 0
	for range 20000 {
		select {
		case <-a:
			first++
		case <-never:
		case <-never:
		case <-b:
		}
	}
	fmt.Println("fair", first > 9000 && first < 11000)
}

// Selects on both ends must deliver each value once.
func crossing() {
	a, b, stop := make(chan int), make(chan int, 2), make(chan struct{})
	sums := make(chan int)
	var senders sync.WaitGroup
	for range 4 {
		senders.Go(func() {
			for i := 1; i <= 2000; i++ {
				select {
				case a <- i:
				case b <- i:
				}
			}
		})
		go func() {
			for sum := 0; ; {
				select {
				case v := <-b:
					sum += v
				case v := <-a:
					sum += v
				case <-stop:
					sums <- sum
					return
				}
			}
		}()
	}
	senders.Wait()
	close(stop)
	total := <-sums + <-sums + <-sums + <-sums
	for len(b) > 0 {
		total += <-b
	}
	fmt.Println("total", total)
}

func main() {
	order()
	fairness()
	crossing()
	var none chan int
	select {
	case <-none:
	case none <- 1:
	default:
		fmt.Println("nil channels are never ready", len(none), cap(none))
	}
	c, size := make(chan int), -1
	try("blocked send", func() { go close(c); c <- 1 })
	try("send in select", func() {
		select {
		case c <- 1:
		case <-none:
		}
	})
	try("close twice", func() { close(c) })
	try("close nil", func() { close(none) })
	try("make", func() { _ = make(chan int, size) })
}
