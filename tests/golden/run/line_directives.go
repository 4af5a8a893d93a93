// A traceback names a file as a line directive spells it, and an index by the line of its bracket.
package main

import (
	"fmt"
	"runtime"
)

func where(skip int) {
	_, file, line, _ := runtime.Caller(skip + 1)
	fmt.Println(file, line)
}

func none() []int { return nil }

func indexFails() {
	defer func() {
		recover()
		for skip := 0; ; skip++ {
			if _, file, _, _ := runtime.Caller(skip); file == "index.y" {
				where(skip)
				return
			}
		}
	}()
//line index.y:50
	_ = append(none(),
		1,
	)[3]
}

func main() {
//line /rooted/parser.y:10
	where(0)
//line ../beside.y:20:1
	where(0)
//line :30:1
	where(0)
//line :40
	where(0)
	indexFails()
}
