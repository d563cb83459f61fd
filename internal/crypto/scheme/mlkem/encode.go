package mlkem

import "encoding/binary"

// Here a mask on a shift count, such as d&63, changes no value. It spares the
// compiler's code for counts that are too large.

// pack writes f, whose coefficients are below 2^d, at d bits each
// (FIPS 203, Algorithm 5).
func pack(out []byte, f *poly, d int) {
	var pending uint64
	bits := 0
	for _, x := range f {
		pending |= uint64(x) << (bits & 63)
		bits += d
		if bits >= 32 {
			binary.LittleEndian.PutUint32(out, uint32(pending))
			out = out[4:]
			pending >>= 32
			bits -= 32
		}
	}
}

// unpack reads 256 values of d bits (FIPS 203, Algorithm 6, without reduction).
func unpack(f *poly, in []byte, d int) {
	var pending uint64
	bits := 0
	for i := range f {
		if bits < d {
			pending |= uint64(binary.LittleEndian.Uint32(in)) << (bits & 63)
			in = in[4:]
			bits += 32
		}
		f[i] = int16(pending & (1<<(d&63) - 1))
		pending >>= d & 63
		bits -= d
	}
}

// twoValues splits three bytes into two 12-bit values.
func twoValues(low, middle, high byte) (first, second int32) {
	first = int32(low) | int32(middle&15)<<8
	second = int32(middle>>4) | int32(high)<<4
	return first, second
}

// threeBytes is the inverse of twoValues.
func threeBytes(first, second int16) (low, middle, high byte) {
	return byte(first), byte(first>>8 | second<<4), byte(second >> 4)
}

// An Encoded is ByteEncode₁₂ of an nttElement in [0, q). Keys are kept in this form
// because it is smaller: the collector's time grows with the bytes allocated, and the
// bytes saved would cost more than decoding does.
type Encoded = [encodedSize12]byte

// encodeGeneric is ByteEncode₁₂. It takes coefficients in [0, q).
func encodeGeneric(out *Encoded, f *nttElement) {
	for i := range n / 2 {
		out[3*i], out[3*i+1], out[3*i+2] = threeBytes(f[2*i], f[2*i+1])
	}
}

// isReducedGeneric reports whether all 12-bit values are below q, which is the
// modulus check of FIPS 203, section 7.2.
func isReducedGeneric(in *Encoded) bool {
	var f poly
	unpack(&f, in[:], 12)
	var signs int16
	for _, x := range &f {
		signs |= q - 1 - x
	}
	return signs >= 0
}

// compressGeneric is ByteEncode_d of Compress_d (FIPS 203, equation 4.7), for d
// of 1, 4, 5, 10 or 11. It takes coefficients in (-4q, 4q).
func compressGeneric(out []byte, f *ringElement, d int) {
	// A product stands in for the division, whose time can depend on the
	// dividend. It is exact, since the dividend is below 2²³ and q below 2¹².
	const inverse = (1<<35)/q + 1
	var rounded poly
	for i, x := range f {
		dividend := uint64(canonical(x))<<(d&63) + q/2
		rounded[i] = int16(dividend*inverse>>35) & (1<<(d&63) - 1)
	}
	pack(out, &rounded, d)
}

// decompressGeneric is Decompress_d (FIPS 203, equation 4.8) of ByteDecode_d,
// for the same d. It gives coefficients in [0, q).
func decompressGeneric(f *ringElement, in []byte, d int) {
	unpack((*poly)(f), in, d)
	for i, y := range f {
		f[i] = int16((int32(y)*q>>((d-1)&31) + 1) >> 1)
	}
}
