package mlkem

import "math/bits"

// zetas[i] is ζ^BitRev7(i), with ζ = 17 (FIPS 203, Appendix A).
var zetas = func() (table [128]int32) {
	power := int32(1)
	for i := range uint8(len(table)) {
		table[bits.Reverse8(i)>>1] = power
		power = power * 17 % q
	}
	return table
}()

// nttGeneric sets out to the NTT of f (FIPS 203, Algorithm 9). It takes
// coefficients in (-q, q). Each layer adds less than q, so they end in (-8q, 8q).
func nttGeneric(out *nttElement, f *ringElement) {
	*out = nttElement(*f)
	i := 1
	for length := 128; length >= 2; length /= 2 {
		for start := 0; start < n; start += 2 * length {
			zeta := zetas[i]
			i++
			low, high := out[start:][:length], out[start+length:][:length]
			for j, a := range low {
				t := reduce(zeta * int32(high[j]))
				low[j] = a + t
				high[j] = a - t
			}
		}
	}
}

// inverseNTTGeneric sets out to the inverse NTT of f (FIPS 203, Algorithm 10).
// It takes and gives coefficients in (-q, q).
func inverseNTTGeneric(out *ringElement, f *nttElement) {
	*out = ringElement(*f)
	i := 127
	for length := 2; length <= 128; length *= 2 {
		for start := 0; start < n; start += 2 * length {
			zeta := zetas[i]
			i--
			low, high := out[start:][:length], out[start+length:][:length]
			for j, a := range low {
				sum := a + high[j]
				difference := reduce(zeta * int32(high[j]-a))
				low[j], high[j] = sum, difference // Storing the sum earlier is slower.
			}
			if length == 8 || length == 64 { // Three layers can bring the sums near 8q.
				for j, a := range low {
					low[j] = reduce(int32(a))
				}
			}
		}
	}
	const inverse128 = 3303
	for j, x := range out {
		out[j] = reduce(int32(x) * inverse128)
	}
}

// A multiplier is an nttElement made ready to multiply many others by. In
// FIPS 203, Algorithm 12,
//
//	(a₀ + a₁X)(b₀ + b₁X) = (a₀·b₀ + a₁·b₁γ) + (a₀·b₁ + a₁·b₀)X  modulo X² - γ,
//
// so each term is the dot product of (a₀, a₁) with a pair that depends on b
// alone. The first poly holds the pairs (b₀, b₁γ) and the second (b₁, b₀), all
// in (-q, q), and times 2¹⁶, which Montgomery's reduction takes out again.
type multiplier = [2]poly

// prepareGeneric sets m to the multiplier of f, whatever its coefficients.
func prepareGeneric(m *multiplier, f *nttElement) {
	const r = (1 << 16) % q
	for i := 0; i < n; i += 2 {
		// γ is ζ^(2·BitRev7(i/2) + 1), which is ± a ζ of the NTT's last layer.
		sign := int32(1 - (i & 2))
		gamma := sign * zetas[64+i/4]
		b0, b1 := reduce(int32(f[i])*r), reduce(int32(f[i+1])*r)
		m[0][i], m[0][i+1] = b0, reduce(int32(b1)*gamma)
		m[1][i], m[1][i+1] = b1, b0
	}
}

// dotGeneric sets out to the sum of a[j·stride]∘b[j] over the two to four
// elements of b. It gives coefficients in (-q, q).
func dotGeneric(out *nttElement, a []Encoded, stride int, b []multiplier) {
	var sums [n]int32
	for j := range b {
		f, m := &a[j*stride], &b[j]
		// Either condition would do. Both together remove the bounds checks.
		for i, at := 0, 0; i < n-1 && at < len(f)-2; i, at = i+2, at+3 {
			a0, a1 := twoValues(f[at], f[at+1], f[at+2])
			sums[i] += a0*int32(m[0][i]) + a1*int32(m[0][i+1])
			sums[i+1] += a0*int32(m[1][i]) + a1*int32(m[1][i+1])
		}
	}
	for i, sum := range &sums {
		out[i] = montgomery(sum)
	}
}

// montgomery returns x/2¹⁶ modulo q. For |x| < 8q², that is below 8q²/2¹⁶ + q/2 < q.
func montgomery(x int32) int16 {
	const qInverse = -3327 // modulo 2¹⁶
	return int16((x - int32(int16(x)*qInverse)*q) >> 16)
}

// publicPiecesGeneric computes pieces from to to-1 of one polynomial of the public key:
// e plus the sum of a[j]∘b[j] over the two to four elements of b. It encodes them in their
// place in out. It takes a in [0, q) and e in (-8q, 8q), and reads only those pieces.
func publicPiecesGeneric(out *Encoded, a []entryBuffer, b []multiplier, e *nttElement, from, to int) {
	for i := from * pieceSize / 2; i < to*pieceSize/2; i++ {
		var sum0, sum1 int32
		for j := range b {
			a0, a1, m := int32(a[j][2*i]), int32(a[j][2*i+1]), &b[j]
			sum0 += a0*int32(m[0][2*i]) + a1*int32(m[0][2*i+1])
			sum1 += a0*int32(m[1][2*i]) + a1*int32(m[1][2*i+1])
		}
		t0 := canonical(montgomery(sum0) + e[2*i])
		t1 := canonical(montgomery(sum1) + e[2*i+1])
		out[3*i], out[3*i+1], out[3*i+2] = threeBytes(t0, t1)
	}
}
