// The library functions that the runtime gives C bodies, across lengths and alignments.
package main

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"hash"
	"hash/crc32"
	"hash/fnv"
	"math/big"
)

func noise(length int) []byte {
	data := make([]byte, length)
	state := uint32(1)
	for i := range data {
		state = state*1664525 + 1013904223
		data[i] = byte(state >> 24)
	}
	return data
}

// checkHash prints a published digest, and then a summary of many more. Each message is written in
// two parts, so that the second starts from a state other than the first.
func checkHash(name string, h hash.Hash, known string) {
	h.Write([]byte(known))
	fmt.Printf("%s(%q) = %x\n", name, known, h.Sum(nil))
	data := noise(1000)
	summary := fnv.New64a()
	for length := range 900 {
		for _, offset := range []int{0, 1, length % 16} {
			h.Reset()
			h.Write(data[:offset])
			h.Write(data[offset : offset+length])
			summary.Write(h.Sum(nil))
		}
	}
	fmt.Printf("%s summary %x\n", name, summary.Sum64())
}

// checkArithmetic includes numbers of all ones, whose carries run through every word.
func checkArithmetic() {
	data := noise(1000)
	summary := fnv.New64a()
	for words := 1; words <= 50; words++ {
		operands := []*big.Int{
			big.NewInt(1),
			new(big.Int).SetBytes(data[:8*words]),
			new(big.Int).SetBytes(data[500:][:8*words]),
			new(big.Int).SetBytes(bytes.Repeat([]byte{0xff}, 8*words)),
			new(big.Int).Lsh(big.NewInt(1), uint(64*words-1)),
		}
		for _, x := range operands {
			for _, y := range operands {
				summary.Write(new(big.Int).Add(x, y).Bytes())
				summary.Write(new(big.Int).Sub(x, y).Bytes())
				summary.Write(new(big.Int).Mul(x, y).Bytes())
			}
		}
	}
	fmt.Printf("big summary %x\n", summary.Sum64())
}

func checkCount() {
	data := noise(1000)
	total := 0
	for length := range 900 {
		total += bytes.Count(data[length%32:][:length], data[length:][:1])
	}
	fmt.Println("count", total, bytes.Count(make([]byte, 20001), []byte{0}))
}

func main() {
	checkHash("ieee", crc32.NewIEEE(), "123456789")
	checkHash("castagnoli", crc32.New(crc32.MakeTable(crc32.Castagnoli)), "123456789")
	checkHash("sha1", sha1.New(), "abc")
	checkHash("sha224", sha256.New224(), "abc")
	checkHash("sha256", sha256.New(), "abc")
	checkArithmetic()
	checkCount()
}
