package xwing_test

import (
	"bytes"
	"crypto/hkdf"
	"crypto/hpke"
	"crypto/sha256"
	"encoding/binary"
	"reflect"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/kemtest"
	"github.com/keyrace/keyrace/xwing"
)

func TestPromises(t *testing.T) {
	testenv.EachLevel(t, kemtest.Subject[*xwing.DecapsulationKey, *xwing.EncapsulationKey]{
		Generate: xwing.GenerateKey, Parse: xwing.NewEncapsulationKey, Zero: new(xwing.DecapsulationKey),
		PublicSize: xwing.EncapsulationKeySize, CiphertextSize: xwing.CiphertextSize, SharedSize: xwing.SharedKeySize,
	}.Check)
}

func TestSeeds(t *testing.T) {
	dk := testenv.Must(xwing.GenerateKey())
	clear(dk.Bytes())
	again, other := testenv.Must(xwing.NewDecapsulationKey(dk.Bytes())), testenv.Must(xwing.GenerateKey())
	if !reflect.DeepEqual(again, dk) || reflect.DeepEqual(other, dk) {
		t.Error("the seed does not determine the key, or is not random")
	}
	for _, size := range []int{0, xwing.SeedSize - 1, xwing.SeedSize + 1, 64} {
		if _, err := xwing.NewDecapsulationKey(make([]byte, size)); err == nil {
			t.Errorf("a seed of %d bytes is accepted", size)
		}
	}
	if new(xwing.DecapsulationKey).Bytes() != nil {
		t.Error("a zero value has a seed")
	}
}

func TestUnreducedCoefficientIsRefused(t *testing.T) {
	public := testenv.Must(xwing.GenerateKey()).EncapsulationKey().Bytes()
	binary.LittleEndian.PutUint16(public, 3329)
	if ek, err := xwing.NewEncapsulationKey(public); err == nil || ek != nil {
		t.Error("the key is accepted")
	}
}

// exported is what HPKE exports from a shared key, in base mode with HKDF-SHA256,
// no AEAD and empty contexts (RFC 9180, sections 5.1 and 5.3).
func exported(shared []byte) []byte {
	const prefix = "HPKE-v1HPKE\x64\x7a\x00\x01\xff\xff"
	extract := func(salt []byte, label string) []byte {
		return testenv.Must(hkdf.Extract(sha256.New, []byte(prefix+label), salt))
	}
	expand := func(key []byte, label string, info []byte) []byte {
		return testenv.Must(hkdf.Expand(sha256.New, key, "\x00\x20"+prefix+label+string(info), 32))
	}
	context := slices.Concat([]byte{0}, extract(nil, "psk_id_hash"), extract(nil, "info_hash"))
	return expand(expand(extract(shared, "secret"), "exp", context), "sec", nil)
}

// TestHPKE goes through the key schedule, because crypto/hpke keeps its KEM's
// shared key to itself.
func TestHPKE(t *testing.T) {
	dk := testenv.Must(xwing.GenerateKey())
	theirs := testenv.Must(hpke.MLKEM768X25519().NewPrivateKey(dk.Bytes()))

	sent, ciphertext := testenv.Must(xwing.NewEncapsulationKey(theirs.PublicKey().Bytes())).Encapsulate()
	recipient := testenv.Must(hpke.NewRecipient(ciphertext, theirs, hpke.HKDFSHA256(), hpke.ExportOnly(), nil))
	if !bytes.Equal(testenv.Must(recipient.Export("", 32)), exported(sent)) {
		t.Error("crypto/hpke finds another key")
	}

	public := testenv.Must(hpke.MLKEM768X25519().NewPublicKey(dk.EncapsulationKey().Bytes()))
	ciphertext, sender, err := hpke.NewSender(public, hpke.HKDFSHA256(), hpke.ExportOnly(), nil)
	if err != nil || !bytes.Equal(testenv.Must(sender.Export("", 32)), exported(testenv.Must(dk.Decapsulate(ciphertext)))) {
		t.Error("crypto/hpke sends another key", err)
	}
}
