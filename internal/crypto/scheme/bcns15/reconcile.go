package bcns15

// roundGeneric gives the key that v rounds to, and the hint with which a nearby
// polynomial reconciles to it. v is in [0, q).
//
// A key bit is 1 if 2^30 ≤ v < 3·2^30. For the hint, two bits of dither make
// y = 2v + d0 − d1; it is 1 if 2^31 ≤ y < 2^32 or y ≥ 3·2^31 − 2.
func roundGeneric(key, hint *bitString, v *poly, dither *[2 * bitsSize]byte) {
	clear(key[:])
	clear(hint[:])
	for i := range n {
		x := coefficient(v, i)
		d := uint32(dither[i/4] >> (i % 4 * 2))
		key[i/8] |= byte((x+1<<30)>>31) << (i % 8)
		// Adding its top bit to ⌊y/2⌋ moves the upper range to start at 3·2^30, and −1 to 0.
		down := ((d >> 1) &^ d) & 1 // 1 if d0 − d1 is −1
		half := x - down
		half += half >> 31
		hint[i/8] |= byte((half>>30)&1) << (i % 8)
	}
}

// reconcileGeneric sets a key bit if w lies in the half of the circle that starts at
// 3·2^29 or, where the hint is 1, at 2^29.
func reconcileGeneric(key *bitString, w *poly, hint *bitString) {
	clear(key[:])
	for i := range n {
		x := coefficient(w, i) + (uint32((hint[i/8]>>(i%8))&1) << 30)
		key[i/8] |= byte((x+1<<29)>>31) << (i % 8)
	}
}
