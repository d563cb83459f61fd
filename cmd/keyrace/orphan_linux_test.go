package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/keyrace/keyrace/internal/race/submission"
)

// The submission opens a named pipe and hangs. The pipe ends when its process does.
const hangingSubmission = `#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) { fopen(getenv("PIPE"), "w"); sleep(300); return 0; }
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) { return 0; }
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) { return 0; }
`

const oneByteSizes = `#define CRYPTO_PUBLICKEYBYTES 1
#define CRYPTO_SECRETKEYBYTES 1
#define CRYPTO_CIPHERTEXTBYTES 1
#define CRYPTO_BYTES 1
`

func TestAChildDiesWithItsParent(t *testing.T) {
	if _, err := submission.Compiler(t.Context()); err != nil {
		t.Skip(err)
	}
	folder, pipe := t.TempDir(), filepath.Join(t.TempDir(), "pipe")
	must(t, os.WriteFile(filepath.Join(folder, "kem.c"), []byte(hangingSubmission), 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "api.h"), []byte(oneByteSizes), 0o600))
	must(t, syscall.Mkfifo(pipe, 0o600))

	parent := exec.CommandContext(t.Context(), "keyrace", "run", "--submission", folder, "--timeout", "1h")
	parent.Env = append(os.Environ(), "PIPE="+pipe, submission.CacheVariable+"="+t.TempDir())
	must(t, parent.Start())
	ended := make(chan error)
	go func() {
		file, err := os.Open(pipe) // This waits for the child.
		if err == nil {
			_, _ = parent.Process.Kill(), parent.Wait() // It cannot have ended by itself.
			_, err = io.ReadAll(file)
		}
		ended <- err
	}()
	select {
	case err := <-ended:
		must(t, err)
	case <-time.After(2 * time.Minute):
		t.Error("the child never started, or outlived its parent")
	}
}
