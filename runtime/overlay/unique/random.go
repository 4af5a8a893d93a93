package unique

//gosub:c NextRandom
func runtime_rand() uint64
