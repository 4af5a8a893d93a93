// Labels and branch statements are checked against where they stand.
package main

func main() {
unused: // ERROR "label unused defined and not used"
	for {
		continue done // ERROR "continue label not defined: done"
	}
	goto inner // ERROR "goto inner jumps into block"
	{
	inner:
	}
	goto done // ERROR "goto done jumps over declaration of x"
	x := 1
	switch x {
	case 0:
		fallthrough // ERROR "fallthrough statement out of place"
		x++
	case 1:
		continue // ERROR "continue is not in a loop"
	default:
		fallthrough // ERROR "cannot fallthrough final case in switch"
	}
done:
	break // ERROR "break is not in a loop, switch, or select"
}

func leavesItsLoop() int {
outer:
	for {
		for {
			break outer
		}
	}
} // ERROR "missing return"
