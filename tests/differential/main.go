// Differential generates programs and checks that gosub and gc make them print the same.
// docs/testing.md says how to use it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const timeLimit = 20 * time.Minute

var (
	gosub     = flag.String("gosub", "gosub", "the compiler under test")
	goTool    = flag.String("go", "go", "the reference")
	firstSeed = flag.Int("seed", 1, "the first program's seed")
	count     = flag.Int("count", 100, "how many programs")
	batchSize = flag.Int("batch", 50, "how many programs share an executable")
	printOnly = flag.Bool("print", false, "print the source, and run nothing")
)

// call returns all that a command printed.
func call(setting string, command ...string) (string, error) {
	limited, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	child := exec.CommandContext(limited, command[0], command[1:]...)
	// From GOAMD64=v3 on, gc needs a newer processor.
	child.Env = append(os.Environ(), "GOTOOLCHAIN=local", "GOAMD64=v1", "CGO_ENABLED=0", setting)
	output, err := child.CombinedOutput()
	return string(output), err
}

// splitOutput gives each program's lines. The first of them names it.
func splitOutput(output string) []string {
	return strings.Split(output, "program ")[1:]
}

func firstDifference(want, got string) string {
	wanted, found := strings.Split(want+"\n(end)", "\n"), strings.Split(got+"\n(end)", "\n")
	at := 0
	for wanted[at] == found[at] {
		at++
	}
	return fmt.Sprintf("line %d is %q, want %q", at+1, found[at], wanted[at])
}

// A batch is the programs of one executable.
type batch struct {
	firstSeed, count int
	source, program  string   // paths
	want             []string // for each program
	failed           map[int]bool
}

func (b *batch) fail(index int, variant, reason string) {
	fmt.Printf("FAIL seed %d, %s: %s\n", b.firstSeed+index, variant, reason)
	b.failed[index] = true
}

// failFrom also counts the programs that a failure kept from running.
func (b *batch) failFrom(index int, variant, reason string) {
	b.fail(index, variant, reason)
	for ; index < b.count; index++ {
		b.failed[index] = true
	}
}

func (b *batch) runReference() {
	output, err := call("", *goTool, "build", "-ldflags=-s -w", "-o", b.program, b.source)
	if err == nil {
		output, err = call("", b.program)
	}
	if b.want = splitOutput(output); err != nil || len(b.want) != b.count {
		log.Fatalf("gc fails on the %d programs from seed %d: %v\n%.2000s", b.count, b.firstSeed, err, output)
	}
}

func (b *batch) compare(level, setting string) {
	variant := strings.TrimSpace(level + " " + setting)
	output, err := call(setting, b.program)
	got := splitOutput(output)
	for index := range min(len(got), b.count) {
		if got[index] != b.want[index] {
			b.fail(index, variant, firstDifference(b.want[index], got[index]))
		}
	}
	if err != nil || len(got) != b.count {
		b.failFrom(max(len(got)-1, 0), variant, fmt.Sprint("stopped: ", err))
	}
}

// runBatch returns the number of programs that failed.
func runBatch(folder string, firstSeed, count int) int {
	b := batch{
		firstSeed: firstSeed, count: count, failed: map[int]bool{},
		source: filepath.Join(folder, "main.go"), program: filepath.Join(folder, "program"),
	}
	if err := os.WriteFile(b.source, []byte(generateFile(firstSeed, count)), 0o666); err != nil {
		log.Fatal(err)
	}
	b.runReference()
	for _, level := range []string{"-O0", "-O2"} {
		if output, err := call("", *gosub, "build", level, "-o", b.program, b.source); err != nil {
			b.failFrom(0, level, fmt.Sprintf("its batch does not build: %v\n%.2000s", err, output))
			continue
		}
		b.compare(level, "")
		b.compare(level, "GOSUB_COLLECT_EVERY=7")
	}
	return len(b.failed)
}

func runAll() (failed int) {
	folder, err := os.MkdirTemp("", "differential")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	for done := 0; done < *count; {
		size := min(*batchSize, *count-done)
		failed += runBatch(folder, *firstSeed+done, size)
		done += size
		fmt.Printf("%d passed, %d failed\n", done-failed, failed)
	}
	return failed
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	switch {
	case *count < 1 || *batchSize < 1 || *firstSeed < 0 || flag.NArg() > 0:
		flag.Usage()
		os.Exit(2)
	case *printOnly:
		fmt.Print(generateFile(*firstSeed, *count))
	case runAll() > 0:
		os.Exit(1)
	}
}
