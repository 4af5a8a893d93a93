// Split and vectorised loops panic at the right iteration, and see every store that Go allows.
package main

import "fmt"

type table struct {
	limit int
	rows  [][]int
}

type twin struct {
	limit int
	rows  [][]int
}

//go:noinline
func addRows(t *table, to, from, n int) {
	for j := 0; j < n; j++ {
		t.rows[to][j] += t.rows[from][j+1]
	}
}

//go:noinline
func countDown(t *table, through *int, same *twin) (rounds int) {
	for i := 0; i < t.limit; i++ {
		*through--
		same.limit--
		rounds++
	}
	return rounds
}

//go:noinline
func shrink(rows [][]int, first *[]int) (total int) {
	for i := 0; i < len(rows[0]); i++ {
		total += rows[0][i]
		*first = (*first)[:len(*first)-1]
	}
	return total
}

func ramp(n int) []int {
	row := make([]int, n)
	for i := range row {
		row[i] = i
	}
	return row
}

func main() {
	t := &table{limit: 30, rows: [][]int{ramp(100), ramp(61)}}
	func() {
		defer func() { fmt.Println(recover().(error).Error()) }()
		addRows(t, 0, 1, 100)
	}()
	fmt.Println(t.rows[0][0], t.rows[0][59], t.rows[0][60])
	t.rows[1] = t.rows[0][1:]
	addRows(t, 1, 0, 90)
	fmt.Println(t.rows[0][1], t.rows[0][90], t.rows[0][91])
	fmt.Println(countDown(t, &t.limit, (*twin)(t)))
	rows := [][]int{ramp(10)}
	fmt.Println(shrink(rows, &rows[0]))
}
