// Command cpuid generates the one CPUID query that x/sys/cpu does not answer.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/emit"
)

//go:generate go run .

func main() {
	TEXT("cpuidLeaf7", NOSPLIT, "func() (ebx, ecx uint32)")
	Doc("cpuidLeaf7 returns the extended feature bits.")
	MOVL(U32(7), EAX)
	XORL(ECX, ECX)
	CPUID()
	Store(EBX, Return("ebx"))
	Store(ECX, Return("ecx"))
	RET()
	emit.AMD64("internal/crypto/cpu", "cpuid")
}
