// What a program can ask about its target and its compiler.

package runtime

const (
	GOOS   string = "linux"
	GOARCH string = "amd64"

	// Compiler is "gc" because the library and go/build choose files and sizes by it, and
	// programs are laid out as gc lays them out.
	Compiler = "gc"
)

// Version returns the release of Go that the program was compiled as.
func Version() string { return "go1.26" }

// The compiler sets this, unless -trimpath is given.
var rootAtBuild string

// GOROOT returns that environment variable as it was when the program started, or else the root
// that the program was built with.
func GOROOT() string {
	if root := readEnvironment("GOROOT"); root != "" {
		return root
	}
	return rootAtBuild
}

//gosub:c ReadEnvironment
func readEnvironment(name string) string
