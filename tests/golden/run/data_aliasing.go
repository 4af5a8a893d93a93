// Lowerings that work in place, or skip a copy, in the cases where a program could tell.
package main

import "fmt"

type pair struct{ a, b int }

type mixed struct {
	id    int
	_     int
	inner pair
	list  []int
	any   any
	name  string
}

func note(n int) int { fmt.Print("<", n, ">"); return n }

var (
	plain   = 1
	bumped  = bump()
	copied  = plain
	partial = &mixed{id: 1, inner: pair{2, note(3)}, list: []int{4, note(5)}, any: pair{6, note(7)}}
	bytes   = []byte("abc")
	double  = func(n int) int { return 2 * n }
)

func bump() int { plain++; return plain }

func fresh() []int { return []int{1, 2, 3, 4, 5} }

func literals() {
	p := pair{1, 2}
	p = pair{p.b, p.a}
	a := [5]int{1, 2, 3, 4, 5}
	a = [5]int{a[4], 7, 8, 9, a[0]}
	q := &p
	*q = pair{q.b + 10, q.a + 10}
	fresh()[0] = 9
	m := mixed{1, note(8), pair{2, note(9)}, []int{3}, 4, "five"}
	fmt.Println(p, a, fresh(), m)
	for i := range 2 {
		sparse := [...]int{3: i}
		fmt.Print(sparse)
		sparse[0] = 1
	}
	fmt.Println()
}

func appends() {
	s := make([]int, 1, 2)
	s = append(s, len(s), cap(s), s[0]+7)
	s = append(s, s...)
	t := append(s[:2], make([]int, 2)...)
	fmt.Println(s, t)
	groups := map[string][]int{}
	groups["a"] = append(groups["a"], len(groups))
	groups["a"] = append(groups["a"], groups["a"]...)
	b := []byte("abcd")
	copy(b[1:], string(b))
	b = append(b[:1], string(b)...)
	fmt.Println(groups, string(b))
}

func maps() {
	m := map[int]int{}
	zero := len(m)
	for _, f := range []func(){
		func() { m[0] /= zero },
		func() { m[2] = fresh()[zero+9] },
		func() { var p *int; m[3] += *p },
	} {
		func() { defer func() { recover() }(); f() }()
	}
	m[4] = len(m)
	m[4] += m[4] + 1
	key := []byte("k")
	names := map[string]string{}
	names[string(key)] += "v"
	key[0] = 'x'
	fmt.Println(m, names, names[string(key)] == "")
}

func ranges() {
	a := [3]int{1, 2, 3}
	for i, v := range a {
		a[2-i] = 10 * v
	}
	p := &a
	for i, v := range a {
		p[2-i] = v + 1
	}
	b := []byte("aé\xffz")
	for i, r := range string(b) {
		b[len(b)-1] = '!'
		fmt.Print(i, ":", r, " ")
	}
	for i := range 3 {
		i *= 5
		fmt.Print(i, " ")
	}
	fmt.Println(a, len([]rune(string(b))), string(b[:1])+"-"+string(b[:1]))
}

func main() {
	bytes[0] = 'A'
	fmt.Println(plain, bumped, copied, *partial, string(bytes), double(2))
	literals()
	appends()
	maps()
	ranges()
}
