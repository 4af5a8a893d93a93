// gosub dump lowered --after translate
package main

type Point struct{ x, y float32 }

func (p *Point) Scale(by float32) { p.x = p.x * by }

func forms(p *Point, n int) (total int) {
rows:
	for i := 0; i < n; i++ {
		for range n {
			if n := n - (i - 1); n == 0 {
				continue rows
			} else if -(-n) > (i+1)*2 {
				break
			} else {
				total += (n * i) + 1
			}
		}
	}
	(*p).Scale(0.1)
	return
}

func main() { forms(&Point{y: 1}, 2) }
