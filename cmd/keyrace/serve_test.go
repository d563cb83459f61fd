package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

func TestServeAndHandshake(t *testing.T) {
	server := exec.CommandContext(t.Context(), "keyrace", "serve")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	var address string
	if err == nil {
		t.Cleanup(func() { _ = server.Wait() })
		_, err = fmt.Fscanf(out, "listening on %s\n", &address)
	}
	if err != nil || !strings.HasPrefix(address, "127.0.0.1:") {
		t.Fatalf("listening on %q: %v", address, err)
	}
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"", 0, "rsa-2048 by keyrace"},
		{"ml-kem-768 --impl go,circl --format json", 0, `"sent_bytes": 1184`},
		{"ml-kem-512 --threads 2 --format html", 0, "These are handshakes with 127.0.0.1:"},
		{"dh-1024", 1, "too slow to offer"},
		{"--tls", 1, "certificate"},
		{"x25519 --insecure", 0, "The fastest handshake is x25519 (classical) by go tls"},
		{"x25519 --insecure --rtt 1ms --loss 1% --format markdown", 0, "imitated link with any rate, a round trip of 1ms and 1% loss. The server sent 1 certificate"},
		{"x25519-ml-kem-768 --insecure --window 1", 0, "costs an extra round trip"},
		{"newhope --insecure", 2, "those schemes"},
	} {
		client := exec.Command("keyrace", strings.Fields("handshake --time 1ms --rounds 1 "+address+" "+c.args)...)
		if got, _ := client.CombinedOutput(); client.ProcessState.ExitCode() != c.status || !strings.Contains(string(got), c.want) {
			t.Errorf("%s: %v:\n%s", c.args, client.ProcessState, got)
		}
	}
}
