// Upstream's markers for tools that inspect executables.

package sig

func BoringCrypto()   {}
func FIPSOnly()       {}
func StandardCrypto() {}
