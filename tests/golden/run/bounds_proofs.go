// Each case looks provable, but its index is out of range: the check must survive.
package main

import (
	"fmt"
	"math"
)

var sink int

func try(name string, f func()) {
	defer func() { fmt.Println(name+":", recover()) }()
	f()
}

func shrink(s *[]int) bool { *s = (*s)[:1]; return true }

func main() {
	three := func() []int { return []int{1, 2, 3} }
	try("shrunk in range", func() {
		s := three()
		for i := range s {
			sink += s[i]
			s = s[:1]
		}
	})
	try("key changed", func() {
		s := three()
		for i := range s {
			i++
			sink += s[i]
		}
	})
	try("counter changed", func() {
		s := three()
		for i := 0; i < len(s); i++ {
			sink += s[i]
			i -= 3
		}
	})
	try("counter wraps", func() {
		s := make([]int, 200)
		for i := int8(100); int(i) < len(s); i++ {
			sink += s[i]
		}
	})
	try("step wraps", func() {
		s := make([]struct{}, math.MaxInt)
		for i := math.MaxInt - 1; i < len(s); i += 2 {
			_ = s[i]
		}
	})
	try("unsigned countdown", func() {
		s := three()
		for i := uint(2); i >= 0; i-- {
			sink += s[i]
		}
	})
	try("break in switch", func() {
		s, i := three(), 0
		switch sink {
		default:
			if len(s) > 0 {
				i = 7
				break
			}
		}
		sink += s[i]
	})
	try("continue to post", func() {
		s := three()
		for i := 0; i >= 0 && i < len(s); sink += s[i] {
			if len(s) > 0 {
				i = 9
				continue
			}
		}
	})
	try("goto", func() {
		s, i := three(), 0
	again:
		sink += s[i]
		i += 2
		goto again
	})
	try("closure", func() {
		s, i := three(), 0
		func() { i = 5 }()
		sink += s[i]
	})
	try("address", func() {
		s := three()
		if len(s) > 2 && shrink(&s) {
			sink += s[2]
		}
	})
	try("either", func() {
		s, i := three(), sink|8
		i = i&0 + 8 + len(s) - 3
		if i < len(s) || i > 0 {
			sink += s[i]
		}
	})
	try("skipped check", func() {
		s := three()
		if len(s) > 9 && s[9] > 0 {
			sink++
		}
		sink += s[4]
	})
	try("negative remainder", func() {
		var a [4]int
		i := len(three()) - 10
		sink += a[i%4]
	})
	try("negative mask", func() {
		var a [4]int
		i := len(three()) + 5
		sink += a[i&-1]
	})
	try("narrowed", func() {
		var a [300]int
		i := len(three()) + 197
		if i >= 0 && i < 300 {
			sink += a[int8(i)]
		}
	})
	try("sum wraps", func() {
		s := three()
		i := math.MaxInt - 3 + len(s)
		if i >= 0 && i+1 < len(s) {
			sink += s[i+1]
		}
	})
	try("huge unsigned", func() { sink += three()[uint64(math.MaxUint64)-uint64(len(three()))] })
	try("value first", func() {
		s, t := three(), three()[:1]
		i := len(s)
		s[i+1] = t[i]
	})
	try("call first", func() {
		s := three()
		s[len(s)] = func() int { fmt.Println("called"); return 1 }()
	})
	n := len(three())
	try("high", func() { _ = three()[:n+1] })
	try("low", func() { _ = three()[n+1:] })
	try("crossed", func() { _ = three()[n : n-1] })
	try("string", func() { _ = "ab"[:n] })
	try("array", func() { var a [2]int; _ = a[:n] })
	try("max", func() { _ = three()[: 1 : n+1] })
	try("array max", func() { var a [2]int; _ = a[:1:n] })
	try("high max", func() { _ = three()[: n : n-1] })
	try("low high", func() { _ = three()[n : n-1 : n] })
	try("negative", func() { _ = three()[-n:] })
	try("to array", func() { _ = [4]int(three()) })
	try("stack make", func() { _ = make([]int, n, 2) })
	try("negative make", func() { _ = make([]int, -n, 2) })
	try("append make", func() { _ = append(three(), make([]int, -n)...) })
}
