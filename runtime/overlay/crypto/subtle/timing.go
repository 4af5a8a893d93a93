package subtle

// Data-independent timing is a mode of arm64 alone.
func WithDataIndependentTiming(f func()) { f() }
