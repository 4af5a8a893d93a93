// Sorts by merging and through a binary heap, and filters with append.
package main

import "fmt"

func mergeSort(a []int) []int {
	if len(a) < 2 {
		return a
	}
	left, right := mergeSort(a[:len(a)/2]), mergeSort(a[len(a)/2:])
	out := make([]int, 0, len(a))
	i, j := 0, 0
	for i < len(left) && j < len(right) {
		if left[i] <= right[j] {
			out = append(out, left[i])
			i++
		} else {
			out = append(out, right[j])
			j++
		}
	}
	return append(append(out, left[i:]...), right[j:]...)
}

func siftDown(a []int, i int) {
	for {
		child := 2*i + 1
		if child >= len(a) {
			return
		}
		if child+1 < len(a) && a[child+1] > a[child] {
			child++
		}
		if a[i] >= a[child] {
			return
		}
		a[i], a[child] = a[child], a[i]
		i = child
	}
}

func heapSort(a []int) {
	for i := len(a) / 2; i >= 0; i-- {
		siftDown(a, i)
	}
	for end := len(a) - 1; end > 0; end-- {
		a[0], a[end] = a[end], a[0]
		siftDown(a[:end], 0)
	}
}

func main() {
	r := random(3)
	sum := 0
	for range 8 {
		data := make([]int, 200000)
		for i := range data {
			data[i] = r.below(1 << 30)
		}
		var odd []int
		for _, v := range data {
			if v&1 == 1 {
				odd = append(odd, v)
			}
		}
		sorted := mergeSort(data)
		heapSort(data)
		sum += sorted[1000] + data[5000] + len(odd)
	}
	fmt.Println(sum)
}

type random uint64

func (r *random) below(n int) int {
	*r = *r*6364136223846793005 + 1442695040888963407
	return int(uint64(*r)>>33) % n
}
