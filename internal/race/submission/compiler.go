package submission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// The optimisation flags: the usual ones, and those for code that crashes with them.
var (
	fullTuning  = []string{"-O3"}
	plainTuning = []string{"-O2", "-fno-tree-vectorize"}
)

// lenientFlags let code of 2017 through today's compilers.
var lenientFlags = []string{"-w", "-fcommon", "-fno-strict-aliasing"}

func languageFlags(cxx bool) []string {
	if cxx {
		return []string{"-x", "c++", "-std=gnu++14", "-fpermissive"}
	}
	return []string{"-std=gnu11", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
		"-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types"}
}

// A compiler is a C compiler that takes gcc's flags.
type compiler struct {
	// given is what the user called it, if anything.
	given   string
	command []string
	version string
	// digest is that of its program, which may be a script that adds flags.
	digest string
	// target holds the flags that aim at this machine.
	target []string
}

const compilerAdvice = "install one (apt install gcc, or xcode-select --install), or name it with --cc"

// findCompiler tries out the command given, or the system's compiler if there is none.
func findCompiler(ctx context.Context, given string) (*compiler, error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("keyrace's C wrapper needs a POSIX system; on Windows, run keyrace under WSL")
	}
	text := cmp.Or(given, os.Getenv("CC"), systemCompiler())
	if text == "" {
		return nil, errors.New("no C compiler was found; " + compilerAdvice)
	}
	c := &compiler{given: given, command: []string{text}}
	if words, err := shellquote.Split(text); err == nil && len(words) > 0 && !isFile(text) {
		c.command = words
	}
	program, err := exec.LookPath(c.command[0])
	if err != nil {
		return nil, fmt.Errorf("the C compiler %s was not found; %s", c.command[0], compilerAdvice)
	}
	c.digest = fileDigest(program)
	macros, err := c.run(ctx, "-dM", "-E", "-x", "c", os.DevNull)
	match := versionMacro().FindStringSubmatch(macros)
	if err != nil || match == nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s does not work as a C compiler like gcc or clang; %s", text, compilerAdvice))
	}
	c.version = match[1]
	if !strings.Contains(macros, "__clang__") {
		c.version = "gcc " + c.version
	}
	if !strings.Contains(macros, "__SIZEOF_POINTER__ 8") {
		// Folders declare the size for randombytes with either of two types.
		return nil, fmt.Errorf("%s makes 32-bit code, and keyrace's C wrapper needs a 64-bit system", text)
	}
	if _, err := exec.LookPath("nm"); err != nil {
		return nil, errors.New("nm was not found beside the C compiler; install binutils")
	}
	for _, native := range []string{"-march=native", "-mcpu=native"} {
		if _, err := c.run(ctx, native, "-E", "-x", "c", os.DevNull); err == nil {
			c.target = []string{native}
			break
		}
	}
	if runtime.GOOS == "linux" {
		c.target = append(c.target, "-fno-pie") // Some assembly has absolute addresses.
	}
	return c, nil
}

// systemCompiler returns the first of the usual compilers that is installed, or "".
func systemCompiler() string {
	for _, name := range []string{"cc", "gcc", "clang"} {
		if _, err := exec.LookPath(name); err == nil {
			return name
		}
	}
	return ""
}

var versionMacro = lazy.Regexp(`#define __VERSION__ "([^"(]*[^"( ])`)

// Compiler returns the version of the compiler that is used by default, or an
// error that says how to get one.
func Compiler(ctx context.Context) (string, error) {
	c, err := findCompiler(ctx, "")
	if err != nil {
		return "", err
	}
	return c.version, nil
}

// run returns what the compiler printed, also if it failed.
func (c *compiler) run(ctx context.Context, arguments ...string) (string, error) {
	return runTool(ctx, slices.Concat(c.command, arguments)...)
}

func runTool(ctx context.Context, words ...string) (string, error) {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Env = append(os.Environ(), "LC_ALL=C") // Its messages are parsed, so they must be in English.
	cmd.WaitDelay = time.Second
	output, err := cmd.CombinedOutput()
	return string(output), err
}
