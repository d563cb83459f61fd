package frodokem

import (
	"github.com/keyrace/keyrace/internal/crypto/arith/lwe"
	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// The bytes that tell the noise of a key from the noise of a ciphertext.
const keyDomain, ciphertextDomain = 0x5f, 0x96

// noise fills the matrices, one after another, from one stream.
func (p *level) noise(domain byte, seed []byte, matrices ...[]uint16) {
	stream := keccak.New(p.hash)
	stream.Absorb([]byte{domain})
	stream.Absorb(seed)
	for _, matrix := range matrices {
		lwe.Squeeze(matrix, &stream)
		lwe.Sample(matrix, p.bounds)
	}
}

func (p *level) pack(dst []byte, entries []uint16) {
	if p.qBits == 15 {
		lwe.Pack15(dst, entries)
	} else {
		lwe.Pack16(dst, entries)
	}
}

// unpack gives the entries mod q.
func (p *level) unpack(entries []uint16, src []byte) {
	if p.qBits == 15 {
		lwe.Unpack15(entries, src)
	} else {
		lwe.Unpack16(entries, src)
	}
}

// generate sets s to Sᵀ, and appends B = A·S + E to the seed that public starts with.
func (p *Params) generate(public []byte, s []uint16, seedSE []byte) {
	buffer := lwe.Buffers.Get()
	defer lwe.Buffers.Put(buffer)
	b := buffer.Matrix(p.n)
	p.noise(keyDomain, seedSE, s, b)
	p.source.AddMatrixTimes(b, (*[lwe.SeedSize]byte)(public), s)
	p.pack(public[lwe.SeedSize:], b)
}

// A workspace holds the matrices of an encryption.
type workspace struct{ s, b, peerB lwe.Buffer }

var workspaces scratch.Pool[workspace]

// encrypt writes B′ = S′·A + E′, and then C = S′·B + E″ + Encode(message).
func (p *Params) encrypt(dst, public, message, seedSE []byte) {
	w := workspaces.Get()
	defer workspaces.Put(w)
	s, b, peerB := w.s.Matrix(p.n), w.b.Matrix(p.n), w.peerB.Matrix(p.n)
	var c [squareEntries]uint16
	p.noise(ciphertextDomain, seedSE, s, b, c[:])
	p.source.AddTimesMatrix(b, s, (*[lwe.SeedSize]byte)(public))
	p.pack(dst, b)

	p.unpack(peerB, public[lwe.SeedSize:])
	lwe.Transpose(b, peerB)
	lwe.AddDots(&c, s, b)
	p.addEncoded(&c, message)
	p.pack(dst[p.packedSize(len(b)):], c[:])
}

// decrypt fills message, which is zero, with Decode(C − B′·S).
func (p *level) decrypt(message []byte, s []uint16, ciphertext []byte) {
	buffer := lwe.Buffers.Get()
	defer lwe.Buffers.Put(buffer)
	b := buffer.Matrix(p.n)
	var c, product [squareEntries]uint16
	p.unpack(b, ciphertext)
	p.unpack(c[:], ciphertext[p.packedSize(len(b)):])
	lwe.AddDots(&product, b, s)
	bits := p.messageBits()
	for i := range c {
		rounded := c[i] - product[i] + 1<<(p.qBits-bits-1)
		for k := range bits {
			at := i*bits + k
			bit := (rounded >> (p.qBits - bits + k)) & 1
			message[at/8] |= byte(bit) << (at % 8)
		}
	}
}

// messageBits returns B: how many bits of a message go in the top of each entry,
// lowest first.
func (p *level) messageBits() int { return 8 * p.secretSize / squareEntries }

func (p *level) addEncoded(c *[squareEntries]uint16, message []byte) {
	bits := p.messageBits()
	for i := range c {
		for k := range bits {
			at := i*bits + k
			bit := (message[at/8] >> (at % 8)) & 1
			c[i] += uint16(bit) << (p.qBits - bits + k)
		}
	}
}
