package gostd

import "math/big"

// mathBig is a [modexp.Library].
func mathBig(xBytes, eBytes, nBytes []byte) (run func() error, result func() []byte, err error) {
	var x, e, n, power big.Int
	x.SetBytes(xBytes)
	e.SetBytes(eBytes)
	n.SetBytes(nBytes)
	return func() error {
		power.Exp(&x, &e, &n)
		return nil
	}, power.Bytes, nil
}
