package linker

import (
	"bytes"
	"context"
	"debug/elf"
	"fmt"
	"os"
)

// Code that is not position-independent has addresses of 31 bits. Each library gets its own
// slot among those, above where a program and its heap begin.
const (
	firstSlot = 0x50000000
	slotBytes = 32 << 20
	slots     = 24
)

// linkAtFixedAddress is for an archive that no shared library can hold. It links a
// program, and marks that as a shared library. The loader first asks the system for the
// address in the file, and in keyrace's child nothing else is there.
func (l *Linker) linkAtFixedAddress(ctx context.Context, arguments []string, output string) (string, error) {
	address := firstSlot + l.made%slots*slotBytes
	// The program is never started, so main may be anywhere.
	placement := fmt.Sprintf("-Wl,-Ttext-segment=%#x,--defsym,main=%#[1]x", address)
	err := compile(ctx, append(arguments, "-no-pie", "-rdynamic", "-Wl,--emit-relocs", placement)...)
	if err != nil {
		return "", err
	}
	image, err := os.ReadFile(output)
	if err != nil {
		return "", err
	}
	file, err := elf.NewFile(bytes.NewReader(image))
	if err != nil {
		return "", err
	}
	const typeOffset = elf.EI_NIDENT
	file.ByteOrder.PutUint16(image[typeOffset:], uint16(elf.ET_DYN))
	if err := os.WriteFile(output, image, 0o600); err != nil {
		return "", err
	}
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_TLS {
			return l.addLocals(ctx, output, file, segment)
		}
	}
	return output, nil
}
