package modexp

import (
	"errors"
	"math/big"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
)

func TestOnlyRightAnswersAreTimed(t *testing.T) {
	for _, offset := range []uint64{0, 1} {
		var moduli []bigmod.Nat
		run, err := Op(256, OnLimbs(func(x, e, n bigmod.Nat) (bigmod.Nat, error) {
			moduli = append(moduli, n)
			if x.BitLenVarTime() != 256 || e.BitLenVarTime() != 256 || !x.Less(n) {
				t.Errorf("%x and %x are not of full length, below %x", x, e, n)
			}
			power := new(big.Int).Exp(x.BigVarTime(), e.BigVarTime(), n.BigVarTime())
			return bigmod.FromBigVarTime(power).Minus(bigmod.Nat{offset}), nil
		})).Prepare()
		if (err == nil) != (offset == 0) {
			t.Fatalf("an answer that is off by %d gives %v", offset, err)
		}
		if err == nil && (errors.Join(run(), run()) != nil || moduli[inputs].Equal(moduli[inputs+1])) {
			t.Error("the inputs do not take turns")
		}
	}
}
