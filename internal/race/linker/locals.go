package linker

import (
	"context"
	"debug/elf"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
)

//go:embed c/locals.c
var localsSource string

// maxLocals is about what the loader has to spare at fixed offsets in each thread.
const maxLocals = 1024

var errLocals = errors.New("its thread-local variables were compiled for a program only; build it with -fPIC, or as a shared library")

// addLocals returns a library that loads the one at path, which was linked as a program,
// and holds the thread-local variables in its segment.
func (l *Linker) addLocals(ctx context.Context, path string, file *elf.File, segment *elf.Prog) (string, error) {
	if file.Machine != elf.EM_X86_64 || segment.Memsz > maxLocals {
		return "", errLocals
	}
	places, err := offsetPlaces(file)
	if err != nil {
		return "", err
	}
	values, err := io.ReadAll(segment.Open())
	if err != nil {
		return "", err
	}
	alignment := max(segment.Align, 1)
	size := (segment.Memsz + alignment - 1) / alignment * alignment
	macros := fmt.Sprintf("#define SIZE %d\n#define ALIGNMENT %d\n#define VALUES %s\n#define PLACES %s\n", size, alignment, list(values), list(places))
	source, output, err := l.start(macros + localsSource)
	if err != nil {
		return "", err
	}
	return output, compile(ctx, "-shared", "-o", output, source, "-Wl,--no-as-needed", path)
}

// list returns numbers for C, each with a comma after it.
func list[N byte | uint64](numbers []N) string {
	var text strings.Builder
	for _, n := range numbers {
		fmt.Fprintf(&text, "%d,", n)
	}
	return text.String()
}

// offsetPlaces returns the addresses at which a program's code has the offset of one of
// its own thread-local variables. It must have been linked with --emit-relocs.
func offsetPlaces(file *elf.File) (places []uint64, err error) {
	symbols, err := file.Symbols()
	if err != nil {
		return nil, err
	}
	for _, section := range file.Sections {
		if section.Type != elf.SHT_RELA || section.Flags&elf.SHF_ALLOC != 0 || file.Sections[section.Info].Flags&elf.SHF_ALLOC == 0 {
			continue // These are the loader's, or the debugger's.
		}
		relocations := make([]elf.Rela64, section.Size/section.Entsize)
		if err := binary.Read(section.Open(), file.ByteOrder, relocations); err != nil {
			return nil, err
		}
		for _, r := range relocations {
			number := elf.R_SYM64(r.Info)
			if number == 0 || symbols[number-1].Section == elf.SHN_UNDEF {
				continue
			}
			switch elf.R_X86_64(elf.R_TYPE64(r.Info)) {
			case elf.R_X86_64_TPOFF32, elf.R_X86_64_GOTTPOFF: // The linker has made the second like the first.
				places = append(places, r.Off)
			case elf.R_X86_64_TPOFF64, elf.R_X86_64_TLSGD, elf.R_X86_64_TLSLD, elf.R_X86_64_GOTPC32_TLSDESC:
				return nil, errLocals
			default:
			}
		}
	}
	return places, nil
}
