// Package testdeps gives package testing what it may not import itself. Only the main package
// that gosub test generates uses it.
package testdeps

import (
	"errors"
	"fmt"
	"internal/testlog"
	"io"
	"reflect"
	"regexp"
	"sync"
	"time"
)

// TestDeps describes the package under test.
type TestDeps struct {
	Package, Module string
}

func (d TestDeps) ImportPath() string { return d.Package }
func (d TestDeps) ModulePath() string { return d.Module }

var patterns struct {
	sync.Mutex
	compiled map[string]*regexp.Regexp
}

func (TestDeps) MatchString(pattern, name string) (bool, error) {
	patterns.Lock()
	defer patterns.Unlock()
	if patterns.compiled == nil {
		patterns.compiled = map[string]*regexp.Regexp{}
	}
	if patterns.compiled[pattern] == nil {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return false, err
		}
		patterns.compiled[pattern] = compiled
	}
	return patterns.compiled[pattern].MatchString(name), nil
}

func (TestDeps) SetPanicOnExit0(panics bool) { testlog.SetPanicOnExit0(panics) }

func unsupported(feature string) error {
	return fmt.Errorf("%s under gosub: %w", feature, errors.ErrUnsupported)
}

func (TestDeps) StartCPUProfile(io.Writer) error             { return unsupported("profiling") }
func (TestDeps) StopCPUProfile()                             {}
func (TestDeps) WriteProfileTo(string, io.Writer, int) error { return unsupported("profiling") }

// The test log serves the go tool's cache of test results.
func (TestDeps) StartTestLog(io.Writer) {}
func (TestDeps) StopTestLog() error     { return unsupported("the test log") }

func (TestDeps) CoordinateFuzzing(time.Duration, int64, time.Duration, int64, int, []corpusEntry,
	[]reflect.Type, string, string) error {
	return unsupported("fuzzing")
}

func (TestDeps) RunFuzzWorker(func(corpusEntry) error) error { return unsupported("fuzzing") }

func (TestDeps) ResetCoverage()    {}
func (TestDeps) SnapshotCoverage() {}

// InitRuntimeCoverage says by its empty mode that coverage is off.
func (TestDeps) InitRuntimeCoverage() (string, func(string, string) (string, error), func() float64) {
	return "", nil, nil
}
