package cfile

import "internal/coverage/rtcov"

// No program is instrumented, so package runtime/coverage reports that this one was not.
func getCovCounterList() []rtcov.CovCounterBlob { return nil }
