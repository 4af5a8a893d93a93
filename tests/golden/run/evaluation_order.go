// Calls happen in turn and plain reads afterwards; a tuple assignment reads before it stores.
package main

import "fmt"

type node struct {
	next  *node
	value int
}

var counter int

func bump() int { counter++; return counter }

func fill(p *int) int { *p += 10; return 1 }

func readAfterCall() (int, int) {
	v := 1
	return v, fill(&v)
}

func swapped() (a, b int) {
	defer func() { a *= 10 }()
	a, b = 1, 2
	return b, a
}

func pop(s *[]int) int {
	last := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}

func pair() (int, error) { return bump(), nil }

func catch(name string, f func()) {
	defer func() { fmt.Println(name, recover()) }()
	f()
}

func main() {
	fmt.Println(readAfterCall())
	fmt.Println(swapped())
	fmt.Println(counter, bump(), counter+bump(), bump() > 0 && counter > 2)

	s := []int{1, 2, 3, 4}
	fmt.Println(len(s), s[1:], pop(&s), len(s), s)

	i := 0
	i, s[i] = 2, 9
	s[0], s[i] = s[i], s[0]
	fmt.Println(i, s)

	list := &node{&node{&node{nil, 3}, 2}, 1}
	var reversed *node
	for list != nil {
		list, list.next, reversed = list.next, reversed, list
	}
	fmt.Println(reversed.value, reversed.next.value, reversed.next.next.value)

	counter = 0
	var results [4]any
	var err error
	results[bump()], err = pair()
	fmt.Println(results, err)

	counter = 0
	words := []string{"a", "b", "c"}
	words[bump()] += fmt.Sprint(bump())
	s[bump()-2] += bump()
	fmt.Println(words, s)

	counter = 0
	var slots [3]int
	slots[bump()], slots[bump()] = bump(), bump()
	part := 1.0
	fmt.Println(slots, complex(part, 0), func() bool { part = 2; return true }())

	counter = 0
	catch("store", func() { list.value = bump() })
	catch("tuple", func() { i, s[0] = 7, s[10] })
	fmt.Println(counter, i)
}
