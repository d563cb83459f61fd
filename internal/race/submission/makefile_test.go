package submission

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhichSourcesAMakefileMayName(t *testing.T) {
	for makefile, want := range map[string]string{
		"SOURCES = hash_a.c kem.c # not hash_b.c\r\n":       "hash_a.c",
		"OBJECTS = obj/hash_b.o\nclean:\n\trm *.o\n":        "hash_b.c",
		"SOURCES = ./sub/hash_c.c\n%.o: %.c\n":              "sub/hash_c.c",
		"SOURCES = $(DIR)/hash_c.c\n":                       "sub/hash_c.c",
		"SOURCES = hash_$(HASH).c\ntest: hash_a.c\n":        "hash_a.c hash_b.c sub/hash_c.c",
		"SOURCES = $(filter-out hash_a.c, $(wildcard *.c))": "hash_a.c hash_b.c sub/hash_c.c",
		"SOURCES = other_hash_a.c\n":                        "",
	} {
		f := &folder{dir: t.TempDir()}
		if err := os.WriteFile(filepath.Join(f.dir, "Makefile"), []byte(makefile), 0o600); err != nil {
			t.Fatal(err)
		}
		var named []string
		for _, source := range []string{"hash_a.c", "hash_b.c", "sub/hash_c.c"} {
			if f.makefileMayName(source) {
				named = append(named, source)
			}
		}
		if got := strings.Join(named, " "); got != want {
			t.Errorf("%q names %q, want %q", makefile, got, want)
		}
	}
}
