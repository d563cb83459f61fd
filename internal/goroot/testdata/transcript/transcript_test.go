// Package transcript prints what a program can see of the packages that keyrace go
// replaces. It must print the same under go test and under keyrace go test.
package transcript

import (
	"bytes"
	"crypto"
	"crypto/ecdh"
	"crypto/mlkem"
	"crypto/mlkem/mlkemtest"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"reflect"
	"testing"
	"testing/cryptotest"
)

// show prints the results of a call, and then how far the randomness has been read.
func show(results ...any) {
	for _, result := range results {
		if b, ok := result.([]byte); ok {
			result = fmt.Sprintf("%d:%t:%.6x", len(b), b == nil, sha256.Sum256(b))
		}
		fmt.Print(result, " | ")
	}
	fmt.Println(rand.Text()[:6])
}

func showPanic(call func()) {
	defer func() { show(recover()) }()
	call()
}

func filled(size int, value byte) []byte { return bytes.Repeat([]byte{value}, size) }

func TestMLKEM(t *testing.T) {
	cryptotest.SetGlobalRandom(t, 1)
	showKEM(mlkem.GenerateKey768, mlkem.NewDecapsulationKey768, mlkem.NewEncapsulationKey768, mlkemtest.Encapsulate768)
	showKEM(mlkem.GenerateKey1024, mlkem.NewDecapsulationKey1024, mlkem.NewEncapsulationKey1024, mlkemtest.Encapsulate1024)
	showPanic(func() { new(mlkem.DecapsulationKey768).Bytes() })
	showPanic(func() { new(mlkem.EncapsulationKey768).Bytes() })
}

type decapsulator interface {
	crypto.Decapsulator
	Bytes() []byte
}

func showKEM[D decapsulator, E crypto.Encapsulator](
	generate func() (D, error), derive func([]byte) (D, error), parse func([]byte) (E, error),
	encapsulate func(E, []byte) ([]byte, []byte, error),
) {
	dk, err := generate()
	public := dk.Encapsulator().Bytes()
	show(dk.Bytes(), public, err)
	again, err := derive(dk.Bytes())
	show(reflect.DeepEqual(dk, again), err)
	ek, err := parse(public)
	show(reflect.DeepEqual(dk.Encapsulator(), ek), err)

	shared, ciphertext := ek.Encapsulate()
	show(shared, ciphertext)
	show(encapsulate(ek, filled(32, 7)))
	show(encapsulate(ek, nil))
	for _, c := range [][]byte{ciphertext, filled(len(ciphertext), 1), ciphertext[1:], nil} {
		show(dk.Decapsulate(c))
	}
	show(derive(filled(63, 0)))
	show(parse(public[1:]))
	show(parse(filled(len(public), 0xff)))

	clear(dk.Bytes())
	clear(ek.Bytes())
	clear(public)
	show(dk.Bytes(), ek.Bytes())
	for _, verb := range []string{"%v", "%+v", "%#v", "%x", "%d"} {
		show(len(fmt.Sprintf(verb, dk)) < mlkem.SeedSize+16) // There is room for a name and an address.
	}
}

func TestX25519(t *testing.T) {
	cryptotest.SetGlobalRandom(t, 2)
	key, err := ecdh.X25519().GenerateKey(rand.Reader)
	show(key.Bytes(), key.PublicKey().Bytes(), err)
	show(ecdh.X25519().NewPrivateKey(nil))

	prime := filled(32, 0xff)
	prime[0], prime[31] = 0xed, 0x7f
	points := [][]byte{key.PublicKey().Bytes(), prime, filled(32, 0xff)}
	for u := range byte(10) {
		points = append(points, append([]byte{u}, filled(31, 0)...))
	}
	for _, point := range points {
		peer, _ := ecdh.X25519().NewPublicKey(point)
		show(key.ECDH(peer))
	}
}
