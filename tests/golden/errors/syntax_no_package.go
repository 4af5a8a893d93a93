// The package clause is missing.
func main() {}
