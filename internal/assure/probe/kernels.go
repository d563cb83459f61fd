package main

import (
	"crypto/rand"
	"unsafe"

	"github.com/keyrace/keyrace/internal/crypto/arith/field/p25519"
	"github.com/keyrace/keyrace/internal/crypto/arith/lwe"
	"github.com/keyrace/keyrace/internal/crypto/scheme/x25519"
	"github.com/keyrace/keyrace/internal/testenv"
)

// kernels are short stand-ins for X25519 and FrodoKEM, with secrets in every input.
func kernels() []operation {
	return []operation{
		{name: "kernels/p25519", run: func() []byte {
			var x [8]p25519.Element
			memory := draw(x[:])
			for i := range x {
				x[i][3] >>= 2
			}
			for range 32 {
				p25519.AddExtended((*[4]p25519.Element)(x[:]), (*[4]p25519.Element)(x[4:]), &x[7])
				p25519.Add(&x[0], &x[0], &x[1])
				p25519.Sub(&x[1], &x[1], &x[2])
				p25519.Mul(&x[2], &x[2], &x[3])
				p25519.Square(&x[3], &x[3])
				p25519.Half(&x[0], &x[0])
			}
			return memory
		}},
		{name: "kernels/x25519", prepare: func() { new(x25519.Scalar).Public() }, run: func() []byte {
			var k x25519.Scalar
			var u x25519.Point
			draw(k[:])
			draw(u[:])
			public, shared := k.PublicAndShared(&u)
			return append(public[:], shared[:]...)
		}},
		{name: "kernels/lwe", run: func() []byte {
			const side = 32
			var s, product [side * lwe.Short]uint16
			var corner [lwe.Short * lwe.Short]uint16
			draw(s[:])
			lwe.Sample(s[:], []uint16{1 << 12, 1 << 13, 1 << 14})
			lwe.AES.AddMatrixTimes(product[:], new([lwe.SeedSize]byte), s[:])
			lwe.AES.AddTimesMatrix(product[:], s[:], new([lwe.SeedSize]byte))
			lwe.AddDots(&corner, product[:], s[:])
			return bytesOf(corner[:])
		}},
	}
}

func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

// draw fills values with secrets, and returns their memory.
func draw[T any](values []T) []byte {
	testenv.Must(rand.Read(bytesOf(values)))
	return bytesOf(values)
}
