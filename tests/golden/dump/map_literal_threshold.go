// gosub dump lowered

// Up to 25 constant pairs are assigned one by one; 26 are assigned by a loop.
package main

func pairs25() map[int]int {
	return map[int]int{
		1: 1, 2: 4, 3: 9, 4: 16, 5: 25, 6: 36, 7: 49, 8: 64, 9: 81,
		10: 100, 11: 121, 12: 144, 13: 169, 14: 196, 15: 225, 16: 256, 17: 289, 18: 324,
		19: 361, 20: 400, 21: 441, 22: 484, 23: 529, 24: 576, 25: 625,
	}
}

func pairs26() map[int]int {
	return map[int]int{
		1: 1, 2: 4, 3: 9, 4: 16, 5: 25, 6: 36, 7: 49, 8: 64, 9: 81,
		10: 100, 11: 121, 12: 144, 13: 169, 14: 196, 15: 225, 16: 256, 17: 289, 18: 324,
		19: 361, 20: 400, 21: 441, 22: 484, 23: 529, 24: 576, 25: 625, 26: 676,
	}
}

func main() {}
