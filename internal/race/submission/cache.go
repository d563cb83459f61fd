package submission

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// CacheVariable names the folder for executables, in place of the user's cache.
const CacheVariable = "KEYRACE_CACHE"

// openCache returns the folder for executables. A user who has no cache gets a
// temporary one.
func openCache() (folder string, temporary bool, err error) {
	if named := os.Getenv(CacheVariable); named != "" {
		folder, err = makeFolder(named)
		if err != nil {
			return "", false, fmt.Errorf("%s: %w", CacheVariable, err)
		}
		return folder, false, nil
	}
	if userCache, err := os.UserCacheDir(); err == nil {
		if folder, err := makeFolder(filepath.Join(userCache, "keyrace")); err == nil {
			return folder, false, nil
		}
	}
	folder, err = os.MkdirTemp("", "keyrace")
	return folder, true, err
}

// makeFolder makes a folder unless it exists, and returns its absolute path.
func makeFolder(path string) (string, error) {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// A record lies beside an executable in the cache.
type record struct {
	// Inputs has the digest of every path on which the executable depends.
	Inputs map[string]string
	Facts  facts
	// Tuning holds the optimisation flags that were used.
	Tuning   []string
	Warnings []string
}

// lookUp returns the record of an executable, if none of its inputs has changed.
func lookUp(executable string) (r record, fresh bool) {
	text, err := os.ReadFile(executable + ".json")
	if err != nil {
		return r, false
	}
	err = json.Unmarshal(text, &r)
	if err != nil || r.Inputs[executable] == "" {
		return r, false
	}
	for path, want := range r.Inputs {
		if pathDigest(path) != want {
			return r, false
		}
	}
	return r, true
}

// store moves a new executable into the cache.
func store(built, executable string, r record) error {
	r.Inputs[executable] = fileDigest(built)
	if err := os.Rename(built, executable); err != nil {
		return err
	}
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return writeFile(executable+".json", text)
}

// writeFile is atomic, as another keyrace may share the cache.
func writeFile(path string, data []byte) error { return maybe.WriteFile(path, data, 0o600) }

// digest returns a short name that depends on all the values.
func digest(values ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", values))
	return hex.EncodeToString(sum[:12])
}

// fileDigest returns "" for what is not a readable file.
func fileDigest(path string) string {
	if !isFile(path) {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
