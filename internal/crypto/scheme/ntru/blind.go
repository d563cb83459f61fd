package ntru

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/multisha"
)

// A pool is the bits from which a blinding polynomial is drawn: a run of hashes
// of the seed, read as one little-endian integer and used from the top down.
// Most draws leave its bottom unread, so the hashes are made as they are needed.
type pool struct {
	bytes [maxPoolHashes*sha256.Size + 4]byte
	// The bits below top are still to be drawn; those below bottom are not made yet.
	top, bottom int
	next        int // the counter of the first hash beyond the run
}

// estimateHashes returns how many hashes serve most blindings: the mean and a
// twelfth, rounded up to even because they are made in pairs.
func (p *Params) estimateHashes() int {
	draws := 0.0
	for _, weight := range p.weights {
		for taken := range 2 * weight {
			// This many of the 2^c draws give a free position.
			draws += float64(int(1)<<p.drawBits) / float64((1<<p.drawBits)/p.n*(p.n-taken))
		}
	}
	bitsNeeded := int(draws*13/12) * p.drawBits
	hashes := bitsNeeded/(8*p.hashSize) + 1
	return min(hashes+hashes%2, p.poolHashes)
}

// refill makes up to count more hashes of the run. Once the run is spent, it puts
// one further hash above the bits that are left.
func (b *pool) refill(p *Params, seed []byte, count int) {
	if b.bottom > 0 {
		end := b.bottom / (8 * p.hashSize)
		start := max(end-count, 0)
		p.expand(b.bytes[start*p.hashSize:end*p.hashSize], seed, multisha.LE16, start)
		b.bottom = 8 * start * p.hashSize
		return
	}
	var hash [sha256.Size + 2]byte // The zeros at its end push out the last bits.
	p.expand(hash[:p.hashSize], seed, multisha.LE16, b.next)
	b.next++
	pending := binary.LittleEndian.Uint32(b.bytes[:]) & (1<<b.top - 1)
	for i, value := range hash {
		pending |= uint32(value) << b.top
		b.bytes[i] = byte(pending)
		pending >>= 8
	}
	b.top += 8 * p.hashSize
}

// positionSet marks the positions that a sparse polynomial has. It is indexed mod q,
// which is above every N, so that no index needs a check.
type positionSet [q]uint8

// fill draws positions into dst[count:] until that is full or the bits made so
// far run out, and returns the new count. It sets taken to tag at each, and skips
// those that have it already. Tags rise from one sparse polynomial to the next.
func (b *pool) fill(p *Params, dst []uint16, count int, taken *positionSet, tag uint8) int {
	n := uint32(p.n)
	width := p.drawBits
	mask := (uint32(1) << width) - 1
	limit := (mask + 1) / n * n // Draws from here on would favour the low positions.
	inverse := ^uint32(0)/n + 1
	top := b.top
	lowest := b.bottom + width
	taken[n] = tag // N stands for a skipped draw.
	for top >= lowest && uint(count) < uint(len(dst)) {
		top -= width
		// The remainder changes nothing, but lets the compiler drop a bounds check.
		at := (uint(top) / 8) % (maxPoolHashes * sha256.Size)
		word := binary.LittleEndian.Uint32(b.bytes[at:])
		draw := (word >> (uint(top) % 8)) & mask
		// draw mod N: the fraction of draw/N, times N. It is exact for 16-bit numbers.
		position := uint32(uint64(draw*inverse) * uint64(n) >> 32)
		if draw >= limit {
			position = n
		}
		dst[count] = uint16(position)
		isNew := (uint32(taken[position%q]) - uint32(tag)) >> 31 // 1 if its tag is older
		count += int(isNew)
		taken[position%q] = tag
	}
	b.top = top
	return count
}

// blind sets r to the blinding polynomial of a message.
func (k *PublicKey) blind(r *secret, message, salt []byte) {
	p := k.params
	seed := append(make([]byte, 0, maxSeedSize), byte(p.oid>>16), byte(p.oid>>8), byte(p.oid))
	seed = append(seed, message...)
	seed = append(seed, salt...)
	seed = append(seed, k.start[:p.saltSize]...)
	if p.aes {
		key := sha256.Sum256(seed)
		seed = key[:]
	}
	size := 8 * p.hashSize * p.poolHashes
	b := pool{top: size, bottom: size, next: p.poolHashes}
	b.refill(p, seed, p.likelyHashes)

	var taken positionSet
	var drawn [2 * maxWeight]uint16
	for i, weight := range p.weights {
		positions := drawn[:2*weight]
		tag := uint8(i + 1)
		count := b.fill(p, positions, 0, &taken, tag)
		for count < len(positions) {
			b.refill(p, seed, 2)
			count = b.fill(p, positions, count, &taken, tag)
		}
		// Unlike a key's, the first positions drawn are those of the −1s.
		part := p.part(r, i)
		copy(part[weight:], drawn[:weight])
		copy(part[:weight], drawn[weight:])
	}
}
