package handshake

import (
	"bufio"
	"context"
	"crypto/tls"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAgainstOpenSSL4(t *testing.T) {
	library := os.Getenv("KEYRACE_OPENSSL4")
	if library == "" {
		t.Skip("set KEYRACE_OPENSSL4 to the libcrypto of an OpenSSL 4")
	}
	folder := t.TempDir()
	openssl := func(args string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), filepath.Join(library, "../../bin/openssl"), strings.Fields(args)...)
		cmd.Dir = folder
		return cmd
	}
	if out, err := openssl("req -x509 -newkey ed25519 -noenc -keyout key.pem -out cert.pem -subj /CN=localhost").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	server := openssl("s_server -accept 127.0.0.1:0 -www -key key.pem -cert cert.pem " +
		"-groups X25519MLKEM768:SecP256r1MLKEM768:SecP384r1MLKEM1024:MLKEM1024:X25519:P-256:P-384")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	var address string
	for lines, found := bufio.NewScanner(out), false; !found && lines.Scan(); {
		address, found = strings.CutPrefix(lines.Text(), "ACCEPT ")
	}
	go func() { _, _ = io.Copy(io.Discard, out) }()

	client := clientOf(address)
	results, err := client.Run(context.Background(), client.everyGroup(&tls.Config{InsecureSkipVerify: true}), once, true)
	if err != nil {
		t.Fatal(err)
	}
	if len(results.Results) != len(GroupIDs())-1 || len(results.Failed()) > 0 || !strings.Contains(strings.Join(results.Warnings, ""), "ecdh-p521 by go tls was left out") {
		t.Errorf("%d rows, %d failed; warnings %q", len(results.Results), len(results.Failed()), results.Warnings)
	}
}
