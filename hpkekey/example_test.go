package hpkekey_test

import (
	"crypto/ecdh"
	"crypto/hpke"
	"crypto/rand"
	"fmt"
	"log"

	"github.com/keyrace/keyrace/hpkekey"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/xwing"
)

func Example() {
	dk, err := xwing.GenerateKey()
	if err != nil {
		log.Fatal(err)
	}
	private, err := hpkekey.New(dk)
	if err != nil {
		log.Fatal(err)
	}

	// The sender needs only crypto/hpke.
	public, err := hpke.MLKEM768X25519().NewPublicKey(dk.EncapsulationKey().Bytes())
	if err != nil {
		log.Fatal(err)
	}
	sealed, err := hpke.Seal(public, hpke.HKDFSHA256(), hpke.AES256GCM(), nil, []byte("hello"))
	if err != nil {
		log.Fatal(err)
	}

	message, err := hpke.Open(private, hpke.HKDFSHA256(), hpke.AES256GCM(), nil, sealed)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", message)
	// Output: hello
}

func ExampleNewHybrid() {
	dk, err := mlkem.GenerateKey1024()
	if err != nil {
		log.Fatal(err)
	}
	curveKey, err := ecdh.P384().GenerateKey(rand.Reader)
	if err != nil {
		log.Fatal(err)
	}
	private, err := hpkekey.NewHybrid(dk, curveKey)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(private.KEM() == hpke.MLKEM1024P384())
	// Output: true
}
