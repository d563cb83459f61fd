package catalog

import (
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/testenv"
)

func TestLevelIsNEONOnlyWhereAKernelRuns(t *testing.T) {
	const neon, generic = cpu.LevelNEON, cpu.LevelGeneric
	for _, c := range []struct {
		schemes                   []string
		withSpongeKernel, without cpu.Level
	}{
		{[]string{"ml-kem-512", "p384-ml-kem-1024", "x-wing", "ml-dsa-65", "frodokem-976-shake"}, neon, neon},
		{[]string{"newhope", "newhope-aes", "ln16", "frodokem-640-aes", "sike-p503"}, neon, generic},
		{[]string{"rsa-2048", "x25519", "ecdh-p256", "ntru-ees743ep1", "bcns15", "frodo-recommended", "sidh-p503"}, generic, generic},
	} {
		for _, name := range c.schemes {
			entry, ok := Find(name)
			if !ok {
				t.Fatalf("there is no scheme %s", name)
			}
			with, without := entry.level(neon, true), entry.level(neon, false)
			if with != c.withSpongeKernel || without != c.without {
				t.Errorf("%s is at level %s with a kernel for one sponge, and at %s without", name, with, without)
			}
		}
	}
}

func TestLevelOfOwnRows(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		want := map[string]cpu.Level{"ml-kem-768": cpu.Current(), "ntru-ees743ep1": cpu.Current()}
		if cpu.NEON {
			want["ntru-ees743ep1"] = cpu.LevelGeneric
		}
		for name, level := range want {
			if got := Own(bench.Scheme{Name: name}, bench.Implementation{}).ISA; got != string(level) {
				t.Errorf("%s says %s, want %s", name, got, level)
			}
		}
	})
}
