package frodokem_test

import (
	"bytes"
	"testing"

	"github.com/keyrace/keyrace/frodokem"
	"github.com/keyrace/keyrace/internal/testenv/kemtest"
)

func TestPromises(t *testing.T) {
	// The sizes of a private key, a public key, a ciphertext and a shared key.
	small, middle, large := [4]int{19888, 9616, 9752, 16}, [4]int{31296, 15632, 15792, 24}, [4]int{43088, 21520, 21696, 32}
	for i, set := range []struct {
		name   string
		params frodokem.Parameters
		sizes  [4]int
	}{
		{"FrodoKEM-640-AES", frodokem.FrodoKEM640AES(), small},
		{"FrodoKEM-976-AES", frodokem.FrodoKEM976AES(), middle},
		{"FrodoKEM-1344-AES", frodokem.FrodoKEM1344AES(), large},
		{"FrodoKEM-640-SHAKE", frodokem.FrodoKEM640SHAKE(), small},
		{"FrodoKEM-976-SHAKE", frodokem.FrodoKEM976SHAKE(), middle},
		{"FrodoKEM-1344-SHAKE", frodokem.FrodoKEM1344SHAKE(), large},
	} {
		p := set.params
		if sizes := sizesOf(p); p.String() != set.name || sizes != set.sizes {
			t.Errorf("%s is called %v, and has the sizes %v", set.name, p, sizes)
		}
		if i > 0 && testing.Short() {
			continue
		}
		t.Run(set.name, kemtest.Subject[*frodokem.DecapsulationKey, *frodokem.EncapsulationKey]{
			Generate: func() (*frodokem.DecapsulationKey, error) { return frodokem.GenerateKey(p) },
			Parse: func(public []byte) (*frodokem.EncapsulationKey, error) {
				return frodokem.NewEncapsulationKey(p, public)
			},
			Zero:       new(frodokem.DecapsulationKey),
			PublicSize: set.sizes[1], CiphertextSize: set.sizes[2], SharedSize: set.sizes[3],
		}.Check)
	}
}

func sizesOf(p frodokem.Parameters) [4]int {
	return [4]int{p.DecapsulationKeySize(), p.EncapsulationKeySize(), p.CiphertextSize(), p.SharedKeySize()}
}

func TestStoredKey(t *testing.T) {
	p := frodokem.FrodoKEM640AES()
	dk, err := frodokem.GenerateKey(p)
	if err != nil {
		t.Fatal(err)
	}
	encoded := dk.Bytes()
	for _, wrong := range [][]byte{nil, encoded[1:], append(dk.Bytes(), 0), make([]byte, len(encoded))} {
		if key, err := frodokem.NewDecapsulationKey(p, wrong); err == nil || key != nil {
			t.Errorf("a false key of %d bytes is accepted", len(wrong))
		}
	}
	stored, err := frodokem.NewDecapsulationKey(p, encoded)
	if err != nil {
		t.Fatal(err)
	}
	clear(encoded)
	sent, ciphertext := dk.EncapsulationKey().Encapsulate()
	if received, err := stored.Decapsulate(ciphertext); !bytes.Equal(sent, received) || stored.EncapsulationKey().Parameters() != p {
		t.Errorf("sent %x; received %x, %v", sent, received, err)
	}
}

func TestZeroValuesAreRefused(t *testing.T) {
	var p frodokem.Parameters
	_, generateErr := frodokem.GenerateKey(p)
	_, publicErr := frodokem.NewEncapsulationKey(p, nil)
	_, privateErr := frodokem.NewDecapsulationKey(p, nil)
	if generateErr == nil || publicErr == nil || privateErr == nil || p.String() != "" || sizesOf(p) != [4]int{} {
		t.Error("the zero value is taken for a parameter set")
	}
	if new(frodokem.DecapsulationKey).Bytes() != nil {
		t.Error("a zero value has an encoding")
	}
}
