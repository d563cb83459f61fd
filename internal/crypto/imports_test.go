package crypto

import (
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/keyrace/keyrace/"

// isLibrary reports whether a package belongs to the library or serves its tests.
func isLibrary(path string) bool {
	inside, ok := strings.CutPrefix(path, module)
	if !ok {
		return false
	}
	folders := strings.Split(inside, "/")
	switch folders[0] {
	case "bench", "cmd", "docs", "examples":
		return false
	case "internal":
		return folders[1] == "crypto" || folders[1] == "testenv"
	}
	return true
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, &stderr)
	}
	return strings.Fields(string(output))
}

// In a user's module, go mod tidy downloads what an imported package's tests import.
func TestLibraryImportsOnlyXSys(t *testing.T) {
	if testing.Short() {
		t.Skip("needs the go command, which an emulator lacks")
	}
	// The packages of testenv count only where these import them.
	var roots []string
	for _, path := range goList(t, "-find", module+"...") {
		if isLibrary(path) && !strings.HasPrefix(path, module+"internal/testenv") {
			roots = append(roots, path)
		}
	}
	if len(roots) == 0 {
		t.Fatal("go list finds no package of the library")
	}
	const format = "{{if not (or .Standard .ForTest)}}{{.ImportPath}}{{end}}"
	for _, path := range goList(t, append([]string{"-deps", "-test", "-f", format}, roots...)...) {
		path = strings.TrimSuffix(path, ".test") // the main package that runs its tests
		if !isLibrary(path) && !strings.HasPrefix(path, "golang.org/x/sys/") {
			t.Errorf("the library or its tests import %s; tests against peers go in internal/race/peer/interop", path)
		}
	}
}
