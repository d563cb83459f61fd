package testenv

import (
	"flag"
	"testing"
)

// Fuzz is f.Fuzz for a target that is slow or has long inputs. The fuzzer shortens
// each input that reaches new code, by default for a minute, and tries nothing else
// meanwhile. This allows it a few tries, unless -fuzzminimizetime says otherwise.
func Fuzz(f *testing.F, target any) {
	limit := flag.Lookup("test.fuzzminimizetime")
	if limit.Value.String() == limit.DefValue {
		if err := limit.Value.Set("5x"); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(target)
}
