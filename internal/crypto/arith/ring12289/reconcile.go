package ring12289

const (
	// HintSize is the size of a hint: two bits for each entry.
	HintSize = N / 4
	// KeySize is the size of a reconciled key, and of a dither: one bit for each
	// group of four entries.
	KeySize = groups / 8

	// Group i is the entries i, i+256, i+512 and i+768.
	groups = N / 4
)

// Hint says, for each group of v, which point of the lattice D̃4 is nearest, so
// that a party with a nearby v reconciles it to the same bit. v is in [0, Q), and
// the random dither removes the bias of an odd modulus.
func (d *Domain) Hint(hint *[HintSize]byte, v *Poly, dither *[KeySize]byte) {
	d.hint(hint, v, dither)
}

// Reconcile decodes each group of v, in [0, Q), to one bit. Every hint is valid.
func (d *Domain) Reconcile(key *[KeySize]byte, v *Poly, hint *[HintSize]byte) {
	d.reconcile(key, v, hint)
}

func abs(x int32) int32 {
	negative := x >> 31
	return (x ^ negative) - negative
}

// quarters returns ⌊4y/Q⌋ for y in [0, 2Q), and 0 for y = −1.
func quarters(y int32) int32 {
	const fourOverQ = 4<<32/Q + 1 // 4/Q, rounded up, with 32 fractional bits
	notNegative := y &^ (y >> 31)
	return int32((uint64(notNegative) * fourOverQ) >> 32)
}

func (d *Domain) hintGeneric(hint *[HintSize]byte, v *Poly, dither *[KeySize]byte) {
	clear(hint[:])
	for i := range groups {
		shift := int32((dither[i/8]>>(i%8))&1) * int32(d.ditherStep)
		var u [4]int32
		distance := int32(0)
		for j := range u {
			y := 2*int32(v[i+groups*j]) + shift
			u[j] = quarters(y)
			nearest := (u[j] + 1) >> 1
			distance += abs(2*y - nearest*Q)
		}
		// Each 2y/Q is rounded to the nearest integer, unless the distances add up to
		// Q or more. Then far is 1, and each is rounded down.
		far := ((Q - 1 - distance) >> 31) & 1
		last := (u[3] + 1 - far) >> 1
		for j := range 3 {
			rounded := (u[j] + 1 - far) >> 1
			hint[(i+groups*j)/4] |= (byte(rounded-last) & 3) << (i % 4 * 2)
		}
		hint[(i+groups*3)/4] |= (byte(far+2*last) & 3) << (i % 4 * 2)
	}
}

func (d *Domain) reconcileGeneric(key *[KeySize]byte, v *Poly, hint *[HintSize]byte) {
	// distance is from t to the nearest multiple of 8Q, for |t| ≤ 12Q.
	distance := func(t int32) int32 { return abs(4*Q - abs(4*Q-abs(t))) }
	at := func(i int) int32 { return int32((hint[i/4] >> (i % 4 * 2)) & 3) }
	clear(key[:])
	for i := range groups {
		common := at(i + groups*3)
		sum := distance(8*int32(v[i+groups*3]) - Q*common)
		for j := range 3 {
			sum += distance(8*int32(v[i+groups*j]) - Q*(2*at(i+groups*j)+common))
		}
		below := byte((sum-d.limit)>>31) & 1
		key[i/8] |= below << (i % 8)
	}
}
