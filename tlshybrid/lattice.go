package tlshybrid

import "github.com/keyrace/keyrace/internal/crypto/scheme/mlkem"

// The ranks of ML-KEM-768, which nearly every connection uses, and of ML-KEM-1024.
const usualRank, maxRank = 3, 4

// A latticeKey is memory for an ML-KEM public key: Â, and then t̂. That of ML-KEM-768 is
// part of the value, so it needs no allocation of its own.
type latticeKey struct {
	large  []mlkem.Encoded // nil for ML-KEM-768
	fields mlkem.PublicFields
	usual  [usualRank*usualRank + usualRank]mlkem.Encoded
}

// reserve makes room for a key of p.
func (k *latticeKey) reserve(p *mlkem.Params) {
	if p == mlkem.MLKEM1024 {
		k.large = make([]mlkem.Encoded, maxRank*maxRank+maxRank)
	}
}

func (k *latticeKey) view(p *mlkem.Params) mlkem.PublicKey {
	entries, rank := k.usual[:], usualRank
	if p == mlkem.MLKEM1024 {
		entries, rank = k.large, maxRank
	}
	return mlkem.PublicKey{Params: p, A: entries[:rank*rank], T: entries[rank*rank:], Fields: &k.fields}
}
