// Package version says which release of a module the running program was built with.
package version

import "runtime/debug"

// Name is keyrace's own, which its code has as an impl.
const Name = "keyrace"

// Keyrace returns keyrace's own version.
func Keyrace() string { return Of("github.com/keyrace/keyrace") }

// Of returns a module's version, or "devel" if the build recorded none.
func Of(path string) string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(build.Deps, &build.Main) {
			if module.Path == path && module.Version != "" && module.Version != "(devel)" {
				return module.Version
			}
		}
	}
	return "devel"
}
