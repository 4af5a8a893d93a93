// Deferred calls of every form, and which of them may recover.
package main

import "fmt"

type rescuer interface{ rescue(name string) }

type inner struct{ a, b int }

func (inner) rescue(name string) { fmt.Println(name, recover()) }

type outer struct{ rescuer }

func try(name string, f func()) {
	defer func() {
		if r := recover(); r != nil {
			fmt.Println(name, "passed on", r)
		}
	}()
	f()
}

func mixed(n int) (total int) {
	defer func() { total *= 2 }()
	for i := range n {
		defer func() { total += i }()
	}
	if n > 2 {
		defer fmt.Println("large", n, total)
	}
	n = 0
	return 100
}

func repeated() {
	i := 0
again:
	defer fmt.Print(i, " ")
	if i++; i < 3 {
		goto again
	}
}

func keepsResult() (n int, s string) {
	defer func() { recover() }()
	n, s = 1, "set"
	for {
		n++
		_ = []int{1, 2, 3}[n]
	}
}

func builtins() {
	to, m, done := make([]int, 2), map[int]int{1: 1}, make(chan int)
	func() {
		defer copy(to, []int{7, 8, 9})
		defer delete(m, 1)
		defer close(done)
		fmt.Println(to, m)
	}()
	<-done
	fmt.Println(to, m)
}

func main() {
	fmt.Println(mixed(2), mixed(4))
	repeated()
	fmt.Println(keepsResult())
	builtins()
	try("method", func() { defer inner{}.rescue("method"); panic(1) })
	try("interface", func() { defer rescuer(inner{}).rescue("interface"); panic(2) })
	try("promoted", func() { defer rescuer(&outer{inner{}}).rescue("promoted"); panic(3) })
	try("value", func() { f := outer{&inner{}}.rescue; defer f("value"); panic(4) })
	try("indirect", func() { defer func() { inner{}.rescue("indirect") }(); panic(5) })
	try("bare", func() { defer recover(); panic(6) })
	try("nested", func() { defer func() { defer recover() }(); panic(7) })
	try("nil interface", func() { var r rescuer; defer r.rescue(""); fmt.Println("not reached") })
	try("nil func", func() { var f func(); defer f(); fmt.Println("reached") })
}
