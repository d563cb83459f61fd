package submission

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An object is a compiled source file, or one that would not compile.
type object struct {
	source, path string
	err          error
	// rank is that of its source.
	rank int
	// inputs are the files that the compiler read.
	inputs []string
	// defines tells of each symbol whether its definition is the only one allowed.
	defines map[string]bool
	needs   []string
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
	makeWord    = regexp.MustCompile(`(?:\\[ #]|\S)+`)
	makeEscapes = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
)

// prerequisites returns the files in a rule that the compiler wrote for make.
func prerequisites(rule string) []string {
	_, list, _ := strings.Cut(strings.ReplaceAll(rule, "\\\n", " "), ".o:")
	words := makeWord.FindAllString(list, -1)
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
		switch name := fields[0]; fields[1] {
		case "U":
			o.needs = append(o.needs, name)
		case "C": // a variable with no value, to which another file may give one
			o.needs = append(o.needs, name)
			o.defines[name] = false
		case "W", "V", "u":
			o.defines[name] = false
		case "w", "v":
		default:
			o.defines[name] = true
		}
	}
}

// reads reports whether the compiler read a file whose path holds part.
func (o *object) reads(part string) bool {
	return slices.ContainsFunc(o.inputs, func(path string) bool { return strings.Contains(path, part) })
}

// choose returns roots and those candidates that they need, as a linker would
// from an archive. That leaves out test programs, and a folder's own generator.
// Where two candidates of one rank would do, it warns and takes the first.
func choose(roots, candidates []*object) (chosen []*object, warnings []string) {
	chosen = slices.Clone(roots)
	warned := map[*object]bool{}
	for i := 0; i < len(chosen); i++ {
		for _, symbol := range chosen[i].needs {
			providers := providersOf(symbol, candidates)
			if len(providers) == 0 || slices.ContainsFunc(chosen, func(o *object) bool { return o.defines[symbol] }) {
				continue
			}
			first := providers[0]
			if !slices.Contains(chosen, first) {
				chosen = append(chosen, first)
			}
			rivalled := len(providers) > 1 && providers[1].defines[symbol] && providers[1].rank == first.rank
			if rivalled && first.rank < lastResort && !warned[first] {
				warned[first] = true
				warnings = append(warnings, fmt.Sprintf("%s and %s both define %s. The first was used; --exclude leaves a file out.",
					filepath.Base(first.source), filepath.Base(providers[1].source), symbol))
			}
		}
	}
	return chosen, warnings
}

// providersOf returns the objects that define a symbol, those that do so firmly first.
func providersOf(symbol string, objects []*object) []*object {
	var firm, weak []*object
	for _, o := range objects {
		if only, defined := o.defines[symbol]; only {
			firm = append(firm, o)
		} else if defined {
			weak = append(weak, o)
		}
	}
	return append(firm, weak...)
}
