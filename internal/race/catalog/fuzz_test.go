package catalog

import (
	"bytes"
	"sync"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ibe"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ntru"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/damage"
)

// A reader is an op that takes bytes from an untrusted party. valid is an input that it accepts.
type reader struct {
	name  string
	valid []byte
	read  func([]byte) error
	// strict marks an op that must refuse any other bytes.
	strict bool
}

func kemReaders(newKEM func() bench.KEM) []reader {
	holder, counterpart := newKEM(), newKEM()
	public := bytes.Clone(testenv.Must(holder.GenerateKey()))
	_, ciphertext, err := counterpart.Encapsulate(public)
	ciphertext = bytes.Clone(testenv.Must(ciphertext, err))
	encapsulate := func(b []byte) error {
		_, _, err := counterpart.Encapsulate(b)
		return err
	}
	readers := []reader{
		{name: "encaps", valid: public, read: encapsulate},
		{name: "decaps", valid: ciphertext, read: func(b []byte) error { return testenv.ErrorOf(holder.Decapsulate(b)) }},
	}
	if stored, ok := holder.(bench.StoredKEM); ok {
		read := func(b []byte) error { return testenv.ErrorOf(stored.DecapsulateStored(b, ciphertext)) }
		readers = append(readers, reader{name: "decaps-stored", valid: bytes.Clone(testenv.Must(stored.StorePrivateKey())), read: read})
	}
	return readers
}

var fuzzMessage = []byte("sixteen bytes...")

func encrypterReaders(p bench.Encrypter) []reader {
	public := bytes.Clone(testenv.Must(p.GenerateKey()))
	ciphertext := bytes.Clone(testenv.Must(p.Encrypt(public, fuzzMessage)))
	return []reader{
		{name: "encrypt", valid: public, read: func(b []byte) error { return testenv.ErrorOf(p.Encrypt(b, fuzzMessage)) }},
		{name: "decrypt", valid: ciphertext, read: func(b []byte) error { return testenv.ErrorOf(p.Decrypt(b)) }},
	}
}

func signerReaders(p bench.Signer) []reader {
	public := bytes.Clone(testenv.Must(p.GenerateKey()))
	signature := bytes.Clone(testenv.Must(p.Sign(fuzzMessage)))
	return []reader{
		{"verify's key", public, func(b []byte) error { return p.Verify(b, fuzzMessage, signature) }, true},
		{"verify's signature", signature, func(b []byte) error { return p.Verify(public, fuzzMessage, b) }, true},
	}
}

func readersOf(impl bench.Implementation) (readers []reader) {
	if impl.KEM != nil {
		readers = kemReaders(impl.KEM)
	}
	if impl.Encrypter != nil {
		readers = append(readers, encrypterReaders(impl.Encrypter())...)
	}
	if impl.Signer != nil {
		readers = append(readers, signerReaders(impl.Signer())...)
	}
	return readers
}

// FuzzMessages damages the keys, ciphertexts and signatures of every scheme with parties.
func FuzzMessages(f *testing.F) {
	var subjects []subject
	for _, impl := range quickImplementations() {
		if impl.Name == Ours && (impl.KEM != nil || impl.Encrypter != nil || impl.Signer != nil) {
			subjects = append(subjects, subject{impl.Scheme.Name, sync.OnceValue(func() []reader { return readersOf(impl) })})
		}
	}
	fuzzReaders(f, subjects)
}

// FuzzOtherKeys damages what no party reads.
func FuzzOtherKeys(f *testing.F) {
	fuzzReaders(f, []subject{
		{"bf-ibe-512", sync.OnceValue(ibeReaders)},
		{"ntru-ees401ep1", sync.OnceValue(func() []reader { return ntruReaders(ntru.Set("ees401ep1")) })},
		{"ntru-ees401ep2", sync.OnceValue(func() []reader { return ntruReaders(ntru.Set("ees401ep2")) })},
	})
}

func ibeReaders() []reader {
	t := testenv.Must(ibeVariant("").newSession())
	point := func(b []byte) error { return testenv.ErrorOf(ibe.NewPoint(b)) }
	return []reader{
		{name: "master key", valid: t.master.Bytes(), read: func(b []byte) error { return testenv.ErrorOf(ibe.NewMasterKey(b)) }},
		{name: "point", valid: t.public.Bytes(), read: point},
		{"decrypt", t.ciphertext, func(b []byte) error { return testenv.ErrorOf(t.private.Decrypt(b)) }, true},
	}
}

func ntruReaders(params *ntru.Params) []reader {
	key := testenv.Must(params.GenerateKey(testenv.Random(params.Name)))
	private, public := key.Bytes(), key.PublicKey()
	return []reader{
		{name: "private key", valid: private, read: func(b []byte) error { return testenv.ErrorOf(params.ParsePrivateKey(b, public)) }},
		{name: "its public key", valid: public, read: func(b []byte) error { return testenv.ErrorOf(params.ParsePrivateKey(private, b)) }},
	}
}

// A subject makes its keys when they are first needed.
type subject struct {
	scheme  string
	readers func() []reader
}

// fuzzReaders also checks that whatever read damaged bytes still accepts the valid ones.
func fuzzReaders(f *testing.F, subjects []subject) {
	for i := range subjects {
		for op := range uint8(2) {
			f.Add(uint8(i), op, uint16(0), bytes.Repeat([]byte{0xff}, 40), int8(0))
		}
	}
	testenv.Fuzz(f, func(t *testing.T, scheme, op uint8, at uint16, patch []byte, grow int8) {
		s := subjects[int(scheme)%len(subjects)]
		r := s.readers()[int(op)%len(s.readers())]
		damaged := damage.Bytes(r.valid, at, patch, grow)
		mustRefuse := len(damaged) != len(r.valid) || r.strict && !bytes.Equal(damaged, r.valid)
		if err := r.read(damaged); err == nil && mustRefuse {
			t.Errorf("%s %s accepts %x in place of %x", s.scheme, r.name, damaged, r.valid)
		}
		if err := r.read(r.valid); err != nil {
			t.Errorf("%s %s then refuses valid bytes: %v", s.scheme, r.name, err)
		}
	})
}
