// Types too large for memory or for a channel.
package main

type vast [1 << 50]byte
type holder struct{ inner vast }
type fits *[1<<47 - 1]byte

var wide chan [1 << 16]byte
var narrow chan [1<<16 - 1]byte

func main() {}
