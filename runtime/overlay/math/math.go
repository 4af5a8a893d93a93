// Where upstream has assembly or an intrinsic: an instruction, or else its portable twin.

package math

//gosub:c FloatSqrt
func Sqrt(x float64) float64

//gosub:c FloatMultiplyAdd
func FMA(x, y, z float64) float64

//gosub:c FloatRoundToEven
func RoundToEven(x float64) float64

//gosub:c FloatFloor
func archFloor(x float64) float64

//gosub:c FloatCeil
func archCeil(x float64) float64

//gosub:c FloatTrunc
func archTrunc(x float64) float64

func archExp(x float64) float64      { return exp(x) }
func archHypot(p, q float64) float64 { return hypot(p, q) }
func archLog(x float64) float64      { return log(x) }
func archMax(x, y float64) float64   { return max(x, y) }
func archMin(x, y float64) float64   { return min(x, y) }
