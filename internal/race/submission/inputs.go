package submission

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// searchVariables tell a compiler or a linker where to look for files.
var searchVariables = []string{
	"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_RUN_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "SDKROOT",
}

// searchSettings returns the values of searchVariables.
func searchSettings() (values []string) {
	for _, name := range searchVariables {
		values = append(values, os.Getenv(name))
	}
	return values
}

// Inputs returns the files that the programs were built from, and the sources of
// folders that did not build.
func (b *Builder) Inputs() (paths []string) {
	for _, p := range b.Programs {
		paths = slices.AppendSeq(paths, maps.Keys(p.record.Inputs))
		paths = append(paths, p.folder.metaFile())
	}
	for _, root := range b.options.Folders {
		// What cannot be read is no input.
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, _ error) error {
			if isSource(name) || isHeader(name) {
				paths = append(paths, filepath.Join(root, name))
			}
			return nil
		})
	}
	return paths
}

// digests returns the digest of every path on which the executable depends. Some
// do not exist, and are listed because a file that appears there would change the build.
func (b *attempt) digests() map[string]string {
	// A header or a library installed in /usr/local hides the system's.
	paths := slices.Concat(b.inputs, b.assemblerInputs(), b.includes, []string{"/usr/local/include", "/usr/local/lib"})
	for _, word := range slices.Concat(b.compiler.command, b.cflags, b.ldflags) {
		paths = append(paths, pathsInFlag(word)...)
	}
	for _, setting := range searchSettings() {
		paths = append(paths, filepath.SplitList(setting)...)
	}
	digests := map[string]string{}
	for _, path := range paths {
		if _, done := digests[path]; !done && !strings.HasPrefix(path, b.work) {
			digests[path] = pathDigest(path)
		}
	}
	return digests
}

var beforePath = lazy.Regexp(`^(@|-[ILBT]|-(isystem|iquote|idirafter)|-[\w-]+=)`)

// pathsInFlag returns whatever may be a path in a word such as -Ldir or -Wl,-T,script.
func pathsInFlag(word string) (paths []string) {
	for _, part := range append(strings.Split(word, ","), word) {
		if path := beforePath().ReplaceAllString(part, ""); path != "" && !strings.HasPrefix(path, "-") {
			paths = append(paths, path)
		}
	}
	return paths
}

var assemblerInclude = lazy.Regexp(`\.(?:include|incbin)\s+\\?"([^"\\\n]+)`)

// assemblerInputs returns the places of files that the assembler includes, which
// the compiler does not list.
func (b *attempt) assemblerInputs() (paths []string) {
	for source, text := range b.texts {
		for _, match := range assemblerInclude().FindAllStringSubmatch(text, -1) {
			name := match[1]
			paths = append(paths, name, filepath.Join(b.dir, name), filepath.Join(filepath.Dir(source), name))
		}
	}
	return paths
}

// linkerInputs repeats a link that worked, and has the linker name the files that
// it reads. In the first link, those names would bury an error message.
func (b *attempt) linkerInputs(arguments []string) ([]string, error) {
	// Asked twice, GNU ld names the members of archives, which a thin one keeps outside.
	trace, err := b.compiler.run(b.ctx, append(arguments, "-Wl,-t,-t")...)
	if err != nil {
		return nil, b.explain(trace, err)
	}
	return tracedFiles(trace), nil
}

// archiveMember matches both ways of naming one: archive(member) and (archive)member.
var archiveMember = lazy.Regexp(`^(.+)\((.+)\)$|^\((.+)\)(.+)$`)

func tracedFiles(trace string) (paths []string) {
	for line := range strings.SplitSeq(trace, "\n") {
		paths = append(paths, line)
		paths = append(paths, archiveMember().FindStringSubmatch(line)...)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !isFile(path) })
}

var libraryName = lazy.Regexp(`\.(a|so|dylib|tbd)$`)

// pathDigest returns the digest of a file, or "" if there is none. For a folder it
// is that of the names of its headers and libraries, as a new one may hide another.
func pathDigest(path string) string {
	if isFile(path) {
		return fileDigest(path)
	}
	var names []string
	entries, _ := os.ReadDir(path) // What cannot be read has no entries.
	for _, entry := range entries {
		name := entry.Name()
		if isHeader(name) || libraryName().MatchString(name) || entry.IsDir() && !isHidden(name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	return digest(names)
}
