// Command tlsbench measures what keyrace go does for crypto/tls, on Linux. It builds one
// program with go and with keyrace go, and prints the figures of docs/go.md.
//
//	go run ./internal/goroot/tlsbench           CPU time of a handshake
//	go run ./internal/goroot/tlsbench -memory   memory of a server with idle connections
package main

import (
	"bufio"
	"context"
	"flag"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/keyrace/keyrace/internal/goroot"
)

const workerPackage = "github.com/keyrace/keyrace/internal/goroot/tlsbench/worker"

func main() {
	log.SetFlags(0)
	memory := flag.Bool("memory", false, "measure memory in place of time")
	rounds := flag.Int("rounds", 31, "turns that each program takes at each kind of handshake")
	flag.Parse()
	if err := run(*memory, max(*rounds, 1)); err != nil {
		log.Fatal(err)
	}
}

func run(memory bool, rounds int) error {
	dir, err := os.MkdirTemp("", "tlsbench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	root, err := goroot.Prepare(context.Background(), os.Getenv("KEYRACE_CACHE"), nil)
	if err != nil {
		return err
	}
	plain, ours := filepath.Join(dir, "plain"), filepath.Join(dir, "keyrace")
	for _, build := range []*exec.Cmd{
		exec.Command("go", "build", "-o", plain, workerPackage),
		root.Command("build", "-o", ours, workerPackage),
	} {
		build.Stderr = os.Stderr
		if err := build.Run(); err != nil {
			return err
		}
	}
	if memory {
		return compareMemory(plain, ours)
	}
	return compareHandshakes(plain, ours, rounds)
}

// A worker is a running copy of the program in workerPackage.
type worker struct {
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
}

func start(program, mode string) (*worker, error) {
	command := exec.Command(program, mode)
	command.Stderr = os.Stderr
	in, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &worker{command, in, bufio.NewReader(out)}, command.Start()
}

func (w *worker) stop() {
	w.in.Close()
	_ = w.command.Wait() // It has written any error to standard error.
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
