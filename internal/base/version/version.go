// Package version says which release of a module the running program was built with.
package version

import "runtime/debug"

// Name is the program's name, and the impl name of its own code.
const Name = "keyrace"

// Keyrace returns keyrace's own version.
func Keyrace() string { return Of("github.com/keyrace/keyrace") }

// Of returns a module's version, or "devel" if the build recorded none.
func Of(path string) string {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return "devel"
	}
	for _, module := range append(build.Deps, &build.Main) {
		if module.Path == path && module.Version != "" && module.Version != "(devel)" {
			return module.Version
		}
	}
	return "devel"
}
