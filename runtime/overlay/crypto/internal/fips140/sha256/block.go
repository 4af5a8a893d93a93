package sha256

func block(dig *Digest, p []byte) {
	if hasInstructions() {
		hashBlocks(&dig.h, &_K, p)
	} else {
		blockGeneric(dig, p)
	}
}

//gosub:added
//gosub:c HasShaInstructions
func hasInstructions() bool

//go:noescape
//gosub:added
//gosub:c HashSha256Blocks
func hashBlocks(state *[8]uint32, constants *[64]uint32, p []byte)
