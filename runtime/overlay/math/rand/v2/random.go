package rand

//gosub:c NextRandom
func runtime_rand() uint64
