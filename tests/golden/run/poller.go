// Pipes park goroutines and not threads, and honour deadlines and Close. Signals and child
// processes work.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

func chain() {
	reader, first, _ := os.Pipe()
	for range 200 {
		from := reader
		next, to, _ := os.Pipe()
		reader = next
		go func() {
			io.Copy(struct{ io.Writer }{to}, struct{ io.Reader }{from})
			to.Close()
		}()
	}
	go func() {
		first.Write(make([]byte, 100_000))
		first.Close()
	}()
	all, err := io.ReadAll(reader)
	threads, _ := os.ReadDir("/proc/self/task")
	fmt.Println(len(all), err, "few threads", len(threads) < 150)
}

func main() {
	chain()
	reader, writer, _ := os.Pipe()
	defer writer.Close()
	reader.SetReadDeadline(time.Now().Add(2 * time.Millisecond))
	_, err := reader.Read(make([]byte, 1))
	fmt.Println("deadline", errors.Is(err, os.ErrDeadlineExceeded))
	reader.SetReadDeadline(time.Time{})
	time.AfterFunc(2*time.Millisecond, func() { reader.Close() })
	_, err = reader.Read(make([]byte, 1))
	fmt.Println("closed", errors.Is(err, os.ErrClosed))

	syscall.Kill(os.Getpid(), syscall.SIGUSR2)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	syscall.Kill(os.Getpid(), syscall.SIGTERM)
	fmt.Println(<-signals)
	signal.Stop(signals)

	child := exec.Command("sh", "-c", "cat; exit 3")
	child.Stdin = strings.NewReader("from the child")
	output, err := child.Output()
	fmt.Println(string(output), err)
}
