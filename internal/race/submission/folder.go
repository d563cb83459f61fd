package submission

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

const (
	apiHeader = "api.h"
	// maxScanned is how much of a source file is searched for hints.
	maxScanned = 1 << 20
	maxSources = 2000
)

// findFolders returns the folder if it holds api.h, and otherwise all below it that do.
func findFolders(root string) ([]string, error) {
	info, err := os.Stat(root)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such folder")
	case err != nil:
		return nil, err
	case !info.IsDir():
		return nil, errors.New("it is not a folder; name the folder that holds api.h, unpacked if it came in an archive")
	}
	var folders []string
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		switch {
		case err != nil:
			return err
		case isHidden(entry.Name()):
			return skip(entry)
		case isFile(filepath.Join(path, apiHeader)): // A link to such a folder counts too.
			folders = append(folders, path)
			return skip(entry)
		}
		return nil
	})
	if err == nil && folders == nil {
		err = errors.New("there is no api.h in or below it; if its Makefile makes that header from another, copy that one to api.h. " +
			"Otherwise, " + noNISTAdvice)
	}
	return folders, err
}

func isHidden(name string) bool { return name != "." && strings.HasPrefix(name, ".") }

func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

// The ranks of a source file.
const (
	atTheTop   = iota
	elsewhere  // in a subfolder, or shared by a suite
	lastResort // a test program, or a file that another includes
)

// A folder is one parameter set of a submission, with what its files hint at.
type folder struct {
	// dir is absolute, and may pass through links.
	dir string
	// texts has the start of each source and header, by path.
	texts map[string]string
	// ranks holds the sources, likeliest first. One rank is compiled only if those
	// before it leave a symbol undefined. Those after lastResort are from outside.
	ranks [][]string
	// headers are those at the top, and includes the other folders that have some.
	headers, includes []string
	// supercop is the kind of scheme that the folder's place in SUPERCOP shows.
	supercop *kind
	// outside returns the files beside and above it.
	outside func() []outsideFile
}

// clone returns a folder to which a build can add what it finds outside.
func (f *folder) clone() *folder {
	c := *f
	c.ranks, c.includes = slices.Clip(f.ranks), slices.Clip(f.includes)
	return &c
}

// relative returns the way from the folder to a file.
func (f *folder) relative(path string) string {
	name, _ := filepath.Rel(f.dir, path) // Both are absolute.
	return name
}

func isCxx(path string) bool {
	return slices.Contains([]string{".cpp", ".cxx", ".cc"}, filepath.Ext(path))
}

func isSource(path string) bool {
	return isCxx(path) || slices.Contains([]string{".c", ".s", ".S"}, filepath.Ext(path))
}

func isHeader(path string) bool { return slices.Contains([]string{".h", ".hpp"}, filepath.Ext(path)) }

var (
	definesMain    = lazy.Regexp(`(?m)^\s*((int|void)\s+)?main\s*\(`)
	includedSource = lazy.Regexp(`#\s*include\s*"(?:[^"\n]*/)?([^"/\n]+\.(?:c|cpp|s|S))"`)
	includesCxx    = lazy.Regexp(`(?m)^\s*#\s*include\s*(<\w+>|[<"]NTL/)`)
)

// readFolder sorts a folder's files, leaving out sources that match a pattern.
func readFolder(dir string, exclude []string) (*folder, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{dir: dir, texts: map[string]string{}, ranks: make([][]string, lastResort+1)}
	f.outside = sync.OnceValue(func() []outsideFile { return surroundings(dir) })
	if err := f.checkArchitecture(); err != nil {
		return nil, err
	}
	sources, err := f.scan(dir, exclude)
	if err != nil {
		return nil, err
	}
	included := map[string]bool{}
	for _, text := range f.texts {
		for _, match := range includedSource().FindAllStringSubmatch(text, -1) {
			included[match[1]] = true
		}
	}
	for _, path := range sources {
		switch {
		case included[filepath.Base(path)] || definesMain().MatchString(f.texts[path]):
			f.ranks[lastResort] = append(f.ranks[lastResort], path)
		case filepath.Dir(path) != dir:
			f.ranks[elsewhere] = append(f.ranks[elsewhere], path)
		default:
			f.ranks[atTheTop] = append(f.ranks[atTheTop], path)
		}
	}
	return f, f.joinSuite(exclude)
}

// scan reads the files in and below root, and returns the sources. A folder with
// an api.h of its own is another scheme's.
func (f *folder) scan(root string, exclude []string) (sources []string, err error) {
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		switch {
		case err != nil:
			return err
		case isHidden(entry.Name()) || name != "." && isFile(filepath.Join(path, apiHeader)):
			return skip(entry)
		case len(sources) > maxSources:
			return fmt.Errorf("it has over %d source files", maxSources)
		case !isFile(path):
			return nil
		case isSource(path) && !matchesAny(exclude, name) && !matchesAny(exclude, f.relative(path)):
			sources = append(sources, path)
		case !isHeader(path):
			return nil
		case filepath.Dir(path) == f.dir:
			f.headers = append(f.headers, path)
		case !slices.Contains(f.includes, filepath.Dir(path)):
			f.includes = append(f.includes, filepath.Dir(path))
		}
		f.texts[path] = readStart(path)
		return nil
	})
	return sources, err
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		// The patterns have been checked.
		whole, _ := filepath.Match(pattern, name)
		base, _ := filepath.Match(pattern, filepath.Base(name))
		return whole || base
	})
}

// readStart returns "" for a file that cannot be read. If the file matters, the
// compiler says so.
func readStart(path string) string {
	if !isFile(path) {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, maxScanned))
	return string(text)
}

// joinSuite adds the code that PQClean and SUPERCOP share among their schemes.
// Both keep a scheme in SUITE/crypto_KIND/SCHEME/IMPLEMENTATION.
func (f *folder) joinSuite(exclude []string) error {
	place, err := filepath.EvalSymlinks(f.dir)
	if err != nil {
		return err
	}
	group := filepath.Dir(filepath.Dir(place))
	suite := filepath.Dir(group)
	if strings.Contains(f.texts[filepath.Join(f.dir, apiHeader)], "PQCLEAN_") {
		common := filepath.Join(suite, "common")
		if !isFile(filepath.Join(common, "fips202.h")) {
			return nil
		}
		own := f.mentionedHeaders()
		sources, err := f.scan(common, exclude)
		for _, path := range sources {
			rank := lastResort
			if own[strings.TrimSuffix(filepath.Base(path), ".c")+".h"] {
				rank = elsewhere
			}
			f.ranks[rank] = append(f.ranks[rank], path)
		}
		return err
	}
	if i := slices.IndexFunc(kinds, func(k kind) bool { return k.stem == filepath.Base(group) }); i >= 0 {
		f.supercop = &kinds[i]
		f.includes = append(f.includes, filepath.Join(suite, "cryptoint"))
		blockers, _ := fs.Glob(os.DirFS(suite), "cryptoint/*[0-9]_optblocker.c") // The pattern is valid.
		for _, name := range blockers {
			f.ranks[elsewhere] = append(f.ranks[elsewhere], filepath.Join(suite, name))
		}
	}
	return nil
}

var includedHeader = lazy.Regexp(`#\s*include\s*"([^"\n]+)"`)

func (f *folder) mentionedHeaders() map[string]bool {
	names := map[string]bool{}
	for _, text := range f.texts {
		for _, match := range includedHeader().FindAllStringSubmatch(text, -1) {
			names[match[1]] = true
		}
	}
	return names
}

// mentions reports whether any source or header matches.
func (f *folder) mentions(pattern *regexp.Regexp) bool {
	for _, text := range f.texts {
		if pattern.MatchString(text) {
			return true
		}
	}
	return false
}

// suiteArchitectures has the suites' names for each of Go's.
var suiteArchitectures = map[string][]string{"amd64": {"amd64"}, "arm64": {"aarch64", "arm64"}, "386": {"x86"}}

func (f *folder) checkArchitecture() error {
	wanted := strings.Fields(readStart(filepath.Join(f.dir, "architectures")))
	if filepath.Base(f.dir) == "aarch64" {
		wanted = []string{"aarch64"}
	}
	ours := append(suiteArchitectures[runtime.GOARCH], runtime.GOARCH)
	if len(wanted) > 0 && !slices.ContainsFunc(wanted, func(name string) bool { return slices.Contains(ours, name) }) {
		return fmt.Errorf("it is for %s, and this machine is %s", strings.Join(wanted, " or "), runtime.GOARCH)
	}
	return nil
}

var definesNamespace = lazy.Regexp(`#\s*define\s+CRYPTO_NAMESPACE\b.*##`)

// flags returns what the folder's own build would tell the compiler. Its headers
// come first, and those in fallback last.
func (f *folder) flags(fallback string) []string {
	flags := []string{"-I", f.dir}
	for _, include := range append(slices.Clip(f.includes), fallback) {
		flags = append(flags, "-idirafter", include)
	}
	if f.supercop != nil {
		stem := f.supercop.stem
		return append(flags, "-idirafter", f.dir+"/../../../include", "-DSUPERCOP", "-DCRYPTO_NAMESPACETOP="+stem,
			"-DCRYPTO_NAMESPACE(name)="+stem+"_##name", "-D_CRYPTO_NAMESPACE(name)=_"+stem+"_##name",
			"-DCRYPTO_SHARED_NAMESPACE(name)=shared_##name", "-D_CRYPTO_SHARED_NAMESPACE(name)=_shared_##name",
			"-DCRYPTO_ALIGN(n)=__attribute__((aligned(n)))")
	}
	if !slices.ContainsFunc(f.headers, func(path string) bool { return definesNamespace().MatchString(f.texts[path]) }) {
		flags = append(flags, "-DCRYPTO_NAMESPACE(name)=name")
	}
	return flags
}

func (f *folder) metaFile() string { return f.dir + "/../META.yml" }

// meta returns a value from PQClean's META.yml, or "".
func (f *folder) meta(key string) string {
	for line := range strings.Lines(readStart(f.metaFile())) {
		if value, ok := strings.CutPrefix(line, key+":"); ok {
			return strings.Trim(value, " \t\r\n'\"")
		}
	}
	return ""
}
