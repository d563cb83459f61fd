package keyfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/asn1"
	"fmt"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/xwing"
)

// xWingKey returns the key of the draft's "Example of use in X.509".
func xWingKey() *xwing.DecapsulationKey {
	seed := make([]byte, xwing.SeedSize)
	for i := range seed {
		seed[i] = byte(i)
	}
	return testenv.Must(xwing.NewDecapsulationKey(seed))
}

func TestXWingFilesAreTheDrafts(t *testing.T) {
	key := xWingKey()
	private := testenv.Must(MarshalPrivateKeyPEM(key, Seed))
	public := testenv.Must(MarshalPublicKeyPEM(key.EncapsulationKey()))
	for digest, file := range map[string][]byte{
		"c55496d271b166a984ea6748180a2ec718c946c74cc7c5ac63d5a4f5759b771e": private,
		"327374bbb92ab6122ae5d5918dd21fa99b297447016557c211b419c9fd9389d3": public,
	} {
		if fmt.Sprintf("%x", sha256.Sum256(file)) != digest {
			t.Errorf("this is not the draft's file:\n%s", file)
		}
	}
	sent, ciphertext := testenv.Must(ParsePublicKey(public)).(*xwing.EncapsulationKey).Encapsulate()
	received := testenv.Must(testenv.Must(ParsePrivateKey(private)).(*xwing.DecapsulationKey).Decapsulate(ciphertext))
	if !bytes.Equal(sent, received) {
		t.Error("the keys that were read do not belong together")
	}
}

func TestBadXWingKeys(t *testing.T) {
	key := xWingKey()
	expectError(t, "expanded", testenv.ErrorOf(MarshalPrivateKey(key, Expanded)), "only the form Seed")
	expectError(t, "both", testenv.ErrorOf(MarshalPrivateKey(key, Both)), "only the form Seed")
	expectError(t, "public", testenv.ErrorOf(MarshalPrivateKey(key.EncapsulationKey(), Seed)), "is a public key")
	expectError(t, "private", testenv.ErrorOf(MarshalPublicKey(key)), "is a private key")
	expectError(t, "zero", testenv.ErrorOf(MarshalPrivateKey(new(xwing.DecapsulationKey), Seed)), "zero value")

	id, public := identifier{Algorithm: xWing.oid}, key.EncapsulationKey().Bytes()
	for want, info := range map[string]privateKeyInfo{
		"it must have 32":     {Algorithm: id, Key: key.Bytes()[1:]},
		"attached public key": {Version: 1, Algorithm: id, Key: key.Bytes(), Public: bitString(flipped(public, -1))},
	} {
		expectError(t, "X-Wing", testenv.ErrorOf(ParsePrivateKey(testenv.Must(asn1.Marshal(info)))), want)
	}
}
