package sysrand

//gosub:c PanicFatally
func fatal(string)
