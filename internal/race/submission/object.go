package submission

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// An object is a compiled source file, or one that would not compile.
type object struct {
	source, path string
	err          error
	// rank is that of its source.
	rank int
	// inputs are the files that the compiler read.
	inputs []string
	// defines has each symbol that it defines: true for a strong definition, and
	// false for a weak or common one, which another file may override.
	defines map[string]bool
	// needs has the symbols that it takes from other files.
	needs []string
}

// compileObject compiles a source with flags, and reads its symbols.
func (b *attempt) compileObject(source, path string, flags []string) *object {
	o := &object{source: source, path: path, inputs: []string{source}}
	if output, err := b.compiler.run(b.ctx, append(flags, "-MD", "-MF", path+".d", "-c", "-o", path, source)...); err != nil {
		o.err = b.explain(output, err)
		return o
	}
	// Assembly without the preprocessor leaves no list.
	if rule, err := os.ReadFile(path + ".d"); err == nil {
		o.inputs = append(o.inputs, prerequisites(string(rule))...)
	}
	o.err = b.readSymbols(o)
	return o
}

var (
	makeWord    = lazy.Regexp(`(?:\\[ #]|\S)+`)
	makeEscapes = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
)

// prerequisites returns the files in a rule that the compiler wrote for make.
func prerequisites(rule string) []string {
	_, list, _ := strings.Cut(strings.ReplaceAll(rule, "\\\n", " "), ".o:")
	words := makeWord().FindAllString(list, -1)
	for i, word := range words {
		words[i] = makeEscapes.Replace(word)
	}
	return words
}

func (b *attempt) readSymbols(o *object) error {
	table, err := runTool(b.ctx, "nm", "-P", "-g", o.path)
	if err != nil {
		return fmt.Errorf("nm cannot read %s, compiled: %s", filepath.Base(o.source), firstLine(table, err))
	}
	o.takeSymbols(table)
	return nil
}

// takeSymbols reads nm's table, in the form that POSIX gives.
func (o *object) takeSymbols(table string) {
	o.defines = map[string]bool{}
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if len(fields) < 2 || len(fields[1]) != 1 {
			continue
		}
		name, symbolType := fields[0], fields[1]
		switch symbolType {
		case "U":
			o.needs = append(o.needs, name)
		case "C": // a variable with no value, to which another file may give one
			o.needs = append(o.needs, name)
			o.defines[name] = false
		case "W", "V", "u":
			o.defines[name] = false
		case "w", "v": // a weak reference, which may stay undefined
		default:
			o.defines[name] = true
		}
	}
}

// reads reports whether the compiler read a file whose path holds part.
func (o *object) reads(part string) bool {
	return slices.ContainsFunc(o.inputs, func(path string) bool { return strings.Contains(path, part) })
}
