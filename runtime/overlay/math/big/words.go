// Long operands go to C, which keeps the carry in its flag from word to word.

package big

// suitsKernel leaves short operands to the portable code, which is inlined, and unequal ones too,
// for which it panics.
//
//gosub:added
func suitsKernel(z, x, y []Word) bool {
	return len(z) >= 8 && len(x) == len(z) && len(y) == len(z)
}

func addVV(z, x, y []Word) (c Word) {
	if suitsKernel(z, x, y) {
		return addWords(&z[0], &x[0], &y[0], len(z))
	}
	return addVV_g(z, x, y)
}

func subVV(z, x, y []Word) (c Word) {
	if suitsKernel(z, x, y) {
		return subtractWords(&z[0], &x[0], &y[0], len(z))
	}
	return subVV_g(z, x, y)
}

func addMulVVWW(z, x, y []Word, m, a Word) (c Word) {
	if suitsKernel(z, x, y) && hasMultiplyInstructions() {
		return addMultipleOfWords(&z[0], &x[0], &y[0], len(z), m, a)
	}
	return addMulVVWW_g(z, x, y, m, a)
}

//go:noescape
//gosub:added
//gosub:c AddWords
func addWords(sum, x, y *Word, count int) Word

//go:noescape
//gosub:added
//gosub:c SubtractWords
func subtractWords(difference, x, y *Word, count int) Word

//gosub:added
//gosub:c HasMultiplyInstructions
func hasMultiplyInstructions() bool

//go:noescape
//gosub:added
//gosub:c AddMultipleOfWords
func addMultipleOfWords(sum, x, y *Word, count int, factor, carry Word) Word
