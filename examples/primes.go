// A slice literal, append and a map. It imports nothing, so it builds without Go installed.
package main

func main() {
	primes := []int{2, 3, 5, 7, 11}
	primes = append(primes, 13)

	gaps := map[int]int{}
	for i := 1; i < len(primes); i++ {
		gaps[primes[i]-primes[i-1]]++
	}
	println(len(primes), "primes, with", gaps[2], "pairs of twins")
}
