package os

//gosub:c ProgramArguments
func runtime_args() []string

//gosub:c NextRandom
func runtime_rand() uint64

//gosub:c RaiseBrokenPipe
func sigpipe()

func runtime_beforeExit(int) {}

// Only Android answers a probe for pidfd with SIGSYS.

func ignoreSIGSYS()  {}
func restoreSIGSYS() {}
