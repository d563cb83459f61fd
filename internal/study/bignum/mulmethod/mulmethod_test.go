package mulmethod

import (
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod/bigmodtest"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

func TestMethods(t *testing.T) {
	for _, method := range All {
		t.Run(method.Name, func(t *testing.T) {
			runs := cpu.ADX
			switch method.Name {
			case FloatUnrolled.Name, FloatLooped.Name:
				runs = cpu.AVX2
			case IFMA.Name:
				runs = cpu.AVX512
			}
			longest := bigmod.MaxBits
			if method.Name == Comba.Name || method.Name == FloatUnrolled.Name {
				longest = 2048
			}
			for bits := 256; bits <= bigmod.MaxBits; bits *= 2 {
				want := runs && bits <= longest
				if method.Supports(bits) != want {
					t.Fatalf("%d bits: Supports is not %v", bits, want)
				}
				if want {
					bigmodtest.CheckMultiplier(t, bits, method.New)
				}
			}
			if !runs {
				t.Skip("this processor or build cannot run it")
			}
		})
	}
}
