package ibe

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math/big"
	"os"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// A reference is RFC 5091's arithmetic for any p and q, as plainly as it can be
// written. The RFC's test data use small fields of their own, so they check the
// reference, and the reference checks the fast code.
type reference struct{ p, q *big.Int }

// A pair is a point, or a + bi. The zero value is the point at infinity.
type pair [2]*big.Int

var one, three = big.NewInt(1), big.NewInt(3)

func (r reference) mod(x *big.Int) *big.Int    { return x.Mod(x, r.p) }
func (r reference) add(x, y *big.Int) *big.Int { return r.mod(new(big.Int).Add(x, y)) }
func (r reference) sub(x, y *big.Int) *big.Int { return r.mod(new(big.Int).Sub(x, y)) }
func (r reference) mul(x, y *big.Int) *big.Int { return r.mod(new(big.Int).Mul(x, y)) }
func (r reference) div(x, y *big.Int) *big.Int {
	return r.mul(x, new(big.Int).ModInverse(y, r.p))
}

func (r reference) mul2(x, y pair) pair {
	return pair{r.sub(r.mul(x[0], y[0]), r.mul(x[1], y[1])), r.add(r.mul(x[0], y[1]), r.mul(x[1], y[0]))}
}

func (r reference) div2(x, y pair) pair {
	norm := r.add(r.mul(y[0], y[0]), r.mul(y[1], y[1]))
	return r.mul2(x, pair{r.div(y[0], norm), r.div(new(big.Int).Neg(y[1]), norm)})
}

// repeat returns x combined with itself k > 0 times.
func repeat(combine func(x, y pair) pair, x pair, k *big.Int) pair {
	z := x
	for i := k.BitLen() - 2; i >= 0; i-- {
		z = combine(z, z)
		if k.Bit(i) == 1 {
			z = combine(z, x)
		}
	}
	return z
}

// chord returns a + b, and the slope of the line through them if it has one.
func (r reference) chord(a, b pair) (sum pair, slope *big.Int) {
	switch {
	case a == pair{}:
		return b, nil
	case a[0].Cmp(b[0]) != 0:
		slope = r.div(r.sub(b[1], a[1]), r.sub(b[0], a[0]))
	case r.add(a[1], b[1]).Sign() == 0:
		return pair{}, nil
	default:
		slope = r.div(r.mul(three, r.mul(a[0], a[0])), r.add(a[1], a[1]))
	}
	x := r.sub(r.mul(slope, slope), r.add(a[0], b[0]))
	return pair{x, r.sub(r.mul(slope, r.sub(a[0], x)), a[1])}, slope
}

func (r reference) multiply(a pair, k *big.Int) pair {
	return repeat(func(x, y pair) pair {
		sum, _ := r.chord(x, y)
		return sum
	}, a, k)
}

func (r reference) pairing(a, b pair) pair {
	halfX := r.div(b[0], big.NewInt(-2))
	root := new(big.Int).Exp(three, new(big.Int).Rsh(new(big.Int).Add(r.p, one), 2), r.p)
	vertical := func(t pair) pair { return pair{r.sub(halfX, t[0]), r.mul(halfX, root)} }
	f := pair{one, new(big.Int)}
	t := a
	step := func(s pair) {
		sum, slope := r.chord(t, s)
		factor := vertical(t)
		if slope != nil {
			line := pair{r.sub(r.sub(b[1], t[1]), r.mul(slope, factor[0])), r.sub(new(big.Int), r.mul(slope, factor[1]))}
			factor = r.div2(line, vertical(sum))
		}
		f = r.mul2(f, factor)
		t = sum
	}
	for i := r.q.BitLen() - 2; i >= 0; i-- {
		f = r.mul2(f, f)
		step(t)
		if r.q.Bit(i) == 1 {
			step(a)
		}
	}
	exponent := new(big.Int).Mul(r.p, r.p)
	return repeat(r.mul2, f, exponent.Sub(exponent, one).Div(exponent, r.q))
}

func hashToRange(s []byte, n *big.Int) *big.Int {
	wide := wideHash(s)
	x := new(big.Int).SetBytes(wide[:])
	return x.Mod(x, n)
}

func (r reference) point(identity []byte) pair {
	y := hashToRange(identity, r.p)
	root := new(big.Int).ModInverse(three, new(big.Int).Sub(r.p, one))
	h := new(big.Int).Add(r.p, one)
	return r.multiply(pair{new(big.Int).Exp(r.sub(r.mul(y, y), one), root, r.p), y}, h.Div(h, r.q))
}

func (x pair) bytes() []byte {
	return slices.Concat(x[0].FillBytes(make([]byte, PointSize/2)), x[1].FillBytes(make([]byte, PointSize/2)))
}

func TestRFC5091(t *testing.T) {
	var file struct{ Cases []map[string]any }
	if err := json.Unmarshal(testenv.Must(os.ReadFile(testenv.Shared(t, "vectors/rfc5091.json"))), &file); err != nil || len(file.Cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	integer := func(v any) *big.Int {
		digits, _ := v.(string)
		x, _ := new(big.Int).SetString(digits, 16)
		return x
	}
	for _, c := range file.Cases {
		text := func(name string) []byte { return testenv.Must(hex.DecodeString(c[name].(string))) }
		two := func(name string) pair {
			v := c[name].([]any)
			return pair{integer(v[0]), integer(v[1])}
		}
		isResult := func(x pair) bool { return bytes.Equal(x.bytes(), two("result").bytes()) }
		r := reference{integer(c["p"]), integer(c["q"])}
		passed := false
		switch c["op"] {
		case "multiply":
			passed = isResult(r.multiply(two("a"), integer(c["k"])))
		case "pairing":
			passed = isResult(r.pairing(two("a"), two("b")))
		case "point":
			passed = isResult(r.point(text("identity")))
		case "extract":
			passed = isResult(r.multiply(r.point(text("identity")), integer(c["k"])))
		case "range":
			passed = hashToRange(text("input"), integer(c["n"])).Cmp(integer(c["result"])) == 0
		case "stream-xor":
			data := text("input")
			mask(data, text("seed"))
			passed = bytes.Equal(data, text("result"))
		}
		if !passed {
			t.Errorf("section %v: %v fails", c["section"], c["op"])
		}
	}
}
