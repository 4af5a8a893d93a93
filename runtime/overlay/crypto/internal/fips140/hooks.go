package fips140

//gosub:c PanicFatally
func fatal(string)

// FIPS 140 mode is not supported, so no service is ever reported as approved.

func getIndicator() uint8 { return indicatorUnset }
func setIndicator(uint8)  {}
