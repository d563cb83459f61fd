package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// OpenSSLProgram returns the path of OpenSSL 4's program, or skips the test.
func OpenSSLProgram(t testing.TB) string {
	t.Helper()
	library := os.Getenv("KEYRACE_OPENSSL4")
	if library == "" {
		t.Skip("set KEYRACE_OPENSSL4 to the libcrypto of an OpenSSL 4")
	}
	program, err := exec.LookPath(filepath.Join(filepath.Dir(library), "..", "bin", "openssl"))
	if err != nil {
		t.Skipf("there is no openssl program beside KEYRACE_OPENSSL4: %v", err)
	}
	return program
}
