package frodo

import (
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/arith/lwe"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"
)

const noiseKeySize = 32

// noiseBounds gives 0, ±1, …, ±5 the weights 1206, 919, 406, 104, 15 and 1 in 4096.
var noiseBounds = [...]uint16{602, 1521, 1927, 2031, 2046}

// noise fills dst from the AES-256-CTR stream of the first bytes of key. An entry
// takes 12 bits: 11 for its magnitude, then its sign.
func noise(dst []uint16, key []byte) {
	var cipher aesctr.Key
	var buffer [entries*12/8 + 2]byte // The last load reads 8 bytes and uses 6.
	defer clear(buffer[:])
	cipher.Init256((*[noiseKeySize]byte)(key))
	cipher.Stream(buffer[:len(dst)*12/8], &[aesctr.BlockSize]byte{})
	rest, stream := dst, buffer[:]
	for len(rest) >= 4 && len(stream) >= 8 {
		// Spread four fields to 16 bits each, and put their signs lowest.
		const lanes = 0x0001000100010001
		x := binary.LittleEndian.Uint64(stream)
		x = (x & 0xffffff) | (x&0xffffff000000)<<8
		x = (x & 0x00000fff00000fff) | (x&0x00fff00000fff000)<<4
		magnitudes := x & (0x7ff * lanes)
		signs := (x >> 11) & lanes
		x = magnitudes<<1 | signs
		rest[0], rest[1], rest[2], rest[3] = uint16(x), uint16(x>>16), uint16(x>>32), uint16(x>>48)
		rest, stream = rest[4:], stream[6:]
	}
	lwe.Sample(dst, noiseBounds[:])
}
