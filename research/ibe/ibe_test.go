package ibe_test

import (
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/keyrace/keyrace/research/ibe"
)

func Example() {
	master, err := ibe.Setup()
	if err != nil {
		log.Fatal(err)
	}
	// The sender needs only the system's public key and Bob's address.
	bob := []byte("bob@example.com")
	ciphertext, err := master.PublicKey().Encrypt(bob, []byte("a session key"))
	if err != nil {
		log.Fatal(err)
	}
	// Bob may get his key afterwards.
	key, err := master.Extract(bob)
	if err != nil {
		log.Fatal(err)
	}
	message, err := key.Decrypt(ciphertext)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", message)
	// Output: a session key
}

func TestKeysSurviveEncoding(t *testing.T) {
	first, err := ibe.Setup()
	if err != nil {
		t.Fatal(err)
	}
	master, masterErr := ibe.NewMasterKey(first.Bytes())
	public, publicErr := ibe.NewPublicKey(first.PublicKey().Bytes())
	if err := errors.Join(masterErr, publicErr); err != nil {
		t.Fatal(err)
	}
	ciphertext, encryptErr := public.Precompute().Encrypt(nil, []byte("hello"))
	extracted, extractErr := master.Extract(nil)
	if err := errors.Join(encryptErr, extractErr); err != nil {
		t.Fatal(err)
	}
	private, err := ibe.NewPrivateKey(extracted.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if message, err := private.Precompute().Decrypt(ciphertext); string(message) != "hello" {
		t.Errorf("got %q, %v", message, err)
	}
}

func TestZeroKeysAreRefused(t *testing.T) {
	var master ibe.MasterKey
	var private ibe.PrivateKey
	refused := func(_ any, err error) {
		t.Helper()
		if err == nil {
			t.Error("no error")
		}
	}
	refused(master.Extract(nil))
	refused(master.PublicKey().Precompute().Encrypt(nil, nil))
	refused(private.Precompute().Decrypt(make([]byte, ibe.Overhead)))
	refused(ibe.NewMasterKey(master.Bytes()))
	refused(ibe.NewPublicKey(master.PublicKey().Bytes()))
	refused(ibe.NewPrivateKey(private.Bytes()))
}
