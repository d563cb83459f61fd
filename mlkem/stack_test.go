package mlkem_test

import (
	stdmlkem "crypto/mlkem"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/stack"
	"github.com/keyrace/keyrace/mlkem"
)

func TestOperationsNeedLittleStack(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, s := range sets {
			dk := testenv.Must(s.generate())
			ek := dk.Encapsulator()
			public, expanded := ek.Bytes(), dk.ExpandedBytes()
			_, ciphertext := ek.Encapsulate()
			stack.Check(t, "generating "+s.name, func() { testenv.Must(s.generate()) })
			stack.Check(t, "parsing a public key of "+s.name, func() { testenv.Must(s.parsePublic(public)) })
			stack.Check(t, "parsing an expanded key of "+s.name, func() { testenv.Must(s.fromBytes(expanded)) })
			stack.Check(t, "encapsulating "+s.name, func() { ek.Encapsulate() })
			stack.Check(t, "decapsulating "+s.name, func() { testenv.Must(dk.Decapsulate(ciphertext)) })
		}
	})
}

// Here the constructors are inlined, so the keys are on the stack too.
func TestKeysOnTheStackFit(t *testing.T) {
	public := testenv.Must(stdmlkem.GenerateKey1024()).EncapsulationKey().Bytes()
	stack.Check(t, "generating", func() { _, _ = mlkem.GenerateKey1024() })
	stack.Check(t, "parsing and encapsulating", func() {
		ek, _ := mlkem.NewEncapsulationKey1024(public)
		ek.Encapsulate()
	})
}
