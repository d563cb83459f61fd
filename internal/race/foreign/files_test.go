package foreign

import (
	"path"
	"path/filepath"
	"strings"
	"testing"
)

func TestMacOSIsNeverGivenABareName(t *testing.T) {
	t.Setenv("DYLD_LIBRARY_PATH", string(filepath.ListSeparator)+"/named")
	t.Setenv("DYLD_FALLBACK_LIBRARY_PATH", "")
	for _, kind := range Kinds {
		if !kind.OnSystem() {
			continue
		}
		files := kind.files("darwin")
		if !strings.HasPrefix(files[0], "/named/lib") {
			t.Errorf("%s is tried first", files[0])
		}
		for _, file := range files {
			if !path.IsAbs(file) {
				t.Errorf("%s depends on the current folder", file)
			}
		}
	}
}
