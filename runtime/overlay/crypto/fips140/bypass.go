// FIPS 140 mode is not supported, so there is no enforcement to bypass.

package fips140

func isBypassed() bool { return false }
func setBypass()       {}
func unsetBypass()     {}
