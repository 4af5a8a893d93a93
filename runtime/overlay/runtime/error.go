// The types of run-time errors. Programs can print their names, so these are gc's.
// Their texts are written in error.c.

package runtime

// An Error is a run-time error.
type Error interface {
	error
	RuntimeError()
}

// A TypeAssertionError explains a failed type assertion.
type TypeAssertionError struct{ text string }

// A PanicNilError is what panic(nil) raises.
type PanicNilError struct{ _ [0]*PanicNilError }

type (
	errorString        string
	plainError         string
	boundsError        struct{ text string }
	errorAddressString struct {
		text    string
		address uintptr
	}
)

func (e *TypeAssertionError) Error() string { return "interface conversion: " + e.text }
func (*PanicNilError) Error() string        { return "panic called with nil argument" }
func (e errorString) Error() string         { return "runtime error: " + string(e) }
func (e plainError) Error() string          { return string(e) }
func (e boundsError) Error() string         { return "runtime error: " + e.text }
func (e errorAddressString) Error() string  { return "runtime error: " + e.text }

func (*TypeAssertionError) RuntimeError() {}
func (*PanicNilError) RuntimeError()      {}
func (errorString) RuntimeError()         {}
func (plainError) RuntimeError()          {}
func (boundsError) RuntimeError()         {}
func (errorAddressString) RuntimeError()  {}

// Addr returns the address at which memory could not be reached.
func (e errorAddressString) Addr() uintptr { return e.address }

// An errorClass picks one of the types above. It is ErrorClass in error.c.
type errorClass int

const (
	classString errorClass = iota
	classPlain
	classBounds
	classAssertion
	classAddress
	classNilPanic
)

//gosub:export NewRuntimeError
func newRuntimeError(class errorClass, text string, address uintptr) any {
	switch class {
	case classPlain:
		return plainError(text)
	case classBounds:
		return boundsError{text}
	case classAssertion:
		return &TypeAssertionError{text}
	case classAddress:
		return errorAddressString{text, address}
	case classNilPanic:
		return new(PanicNilError)
	}
	return errorString(text)
}

// describePanic returns the text of an error or a Stringer, and any other value as it is.
//
//gosub:export DescribePanic
func describePanic(value any) any {
	defer func() {
		if second := recover(); second != nil {
			panicWhileReporting(second)
		}
	}()
	switch value := value.(type) {
	case error:
		return value.Error()
	case interface{ String() string }:
		return value.String()
	}
	return value
}

//gosub:c PanicWhileReporting
func panicWhileReporting(value any)
