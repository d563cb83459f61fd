package bcns15

import (
	_ "embed" // for the two tables
	"encoding/binary"
	"encoding/hex"
	"strings"
	"sync"
)

// The scheme's constants, from its authors' public-domain rlwekex.
var (
	// aHex is the polynomial that everybody shares, as it would be sent.
	//go:embed a.hex
	aHex string
	// cdfHex has one rising 192-bit number on each line. They tabulate |x| for a
	// discrete Gaussian with σ = 8/√(2π). The kernels' generator reads them too.
	//go:embed cdf.hex
	cdfHex string
)

func decode(text string) []byte {
	data, err := hex.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		panic(err) // The text is part of the program.
	}
	return data
}

// cdf returns the table's entries, least significant word first.
var cdf = sync.OnceValue(func() *[maxNoise][3]uint64 {
	var table [maxNoise][3]uint64
	data := decode(cdfHex)
	for k := range table {
		for word := range table[k] {
			table[k][word] = binary.BigEndian.Uint64(data[drawSize*k+8*(2-word):])
		}
	}
	return &table
})

// cachedTransform returns a function that gives the transform of a, made once.
func cachedTransform(transform func(*nttPoly, *poly)) func() *nttPoly {
	return sync.OnceValue(func() *nttPoly {
		a := new(nttPoly)
		transform(a, (*poly)(decode(aHex)))
		return a
	})
}

var transformedAGeneric = cachedTransform(transformGeneric)
