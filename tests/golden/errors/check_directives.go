// Directives must suit their declarations, and a function needs a body.
package main

//go:linkname elsewhere other.name
func elsewhere()

func bodyless()

//go:embed check_directives.go
var text string

//go:systemstack
func main() {}
