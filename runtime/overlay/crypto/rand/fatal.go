package rand

//gosub:c PanicFatally
func fatal(string)
