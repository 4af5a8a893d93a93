// What upstream's compiler turns into single instructions. LLVM recognises the rest by itself.

package bits

//gosub:c BitLength
func Len64(x uint64) int

//gosub:c CountTrailingZeros
func TrailingZeros64(x uint64) int

//gosub:c CountOnes
func OnesCount64(x uint64) int

//gosub:c AddWithCarry
func Add64(x, y, carry uint64) (sum, carryOut uint64)

//gosub:c SubtractWithBorrow
func Sub64(x, y, borrow uint64) (diff, borrowOut uint64)

//gosub:c MultiplyWide
func Mul64(x, y uint64) (hi, lo uint64)

//gosub:c DivideWide
func Div64(hi, lo, y uint64) (quo, rem uint64)

func Len16(x uint16) int           { return Len64(uint64(x)) }
func Len32(x uint32) int           { return Len64(uint64(x)) }
func OnesCount16(x uint16) int     { return OnesCount64(uint64(x)) }
func OnesCount32(x uint32) int     { return OnesCount64(uint64(x)) }
func TrailingZeros16(x uint16) int { return TrailingZeros64(uint64(x) | 1<<16) }
func TrailingZeros32(x uint32) int { return TrailingZeros64(uint64(x) | 1<<32) }

// Scaled up to 64 bits, the division fails in just the same cases.
func Div32(hi, lo, y uint32) (quo, rem uint32) {
	q, _ := Div64(uint64(hi), uint64(lo)<<32, uint64(y))
	quo = uint32(q >> 32)
	return quo, lo - quo*y
}
