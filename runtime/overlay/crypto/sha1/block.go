package sha1

func block(dig *digest, p []byte) {
	if hasInstructions() {
		hashBlocks(&dig.h, p)
	} else {
		blockGeneric(dig, p)
	}
}

//gosub:added
//gosub:c HasShaInstructions
func hasInstructions() bool

//go:noescape
//gosub:added
//gosub:c HashSha1Blocks
func hashBlocks(state *[5]uint32, p []byte)
