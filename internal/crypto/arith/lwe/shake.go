package lwe

import (
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// Squeeze fills a multiple of 4 entries with a sponge's next little-endian words.
func Squeeze(entries []uint16, sponge *keccak.Sponge) {
	var buffer [2048]byte
	defer clear(buffer[:])
	for len(entries) > 0 {
		count := min(len(entries), len(buffer)/2)
		sponge.Squeeze(buffer[:2*count])
		LittleEndian(entries[:count], buffer[:])
		entries = entries[count:]
	}
}

// shakeRows fills batch with the rows from first on, a row to a lane. Row i is
// SHAKE128(i‖seed), where i and the entries are 16-bit little-endian words.
func shakeRows(batch []uint16, seed *[SeedSize]byte, first, n int) {
	const perBlock = keccak.Rate128 / 2
	var lanes keccak.Lanes
	var message [2 + SeedSize]byte
	copy(message[2:], seed[:])
	for top := 0; top < Short; top += keccak.Width {
		for lane := range keccak.Width {
			binary.LittleEndian.PutUint16(message[:], uint16(first+top+lane))
			lanes.Start(lane, keccak.SHAKE128, message[:])
		}
		for column := 0; column < n; column += perBlock {
			lanes.Permute(keccak.All)
			copyLanes(batch[top*n+column:], &lanes, min(perBlock, n-column), n)
		}
	}
}

// copyLanes copies count entries from each lane to a row of its own.
func copyLanes(rows []uint16, lanes *keccak.Lanes, count, n int) {
	r0, r1, r2, r3 := rows[:count], rows[n:][:count], rows[2*n:][:count], rows[3*n:][:count]
	for at := 0; at+4 <= count; at += 4 {
		words := &lanes[at/4]
		storeFour(r0[at:at+4], words[0])
		storeFour(r1[at:at+4], words[1])
		storeFour(r2[at:at+4], words[2])
		storeFour(r3[at:at+4], words[3])
	}
}
