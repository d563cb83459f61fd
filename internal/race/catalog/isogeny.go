package catalog

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/sidh"
	"github.com/keyrace/keyrace/internal/crypto/scheme/sike"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

func init() {
	register(
		sidhEntry("sidh-p503", sidh.P503), sidhEntry("sidh-p751", sidh.P751),
		sikeEntry("sike-p503", sike.P503).using(oneSponge), sikeEntry("sike-p751", sike.P751).using(oneSponge),
	)
}

// isogenyScheme has no bits and no level, since none survived the attack.
func isogenyScheme(name, source string, public, private, ciphertext, shared int) bench.Scheme {
	return bench.Scheme{
		Name: name, Kind: bench.KindKEM, Family: "isogeny", Status: bench.StatusBroken,
		PublicBytes: bench.Count(public), PrivateBytes: bench.Count(private),
		CiphertextBytes: bench.Count(ciphertext), SharedBytes: bench.Count(shared),
		Source: source + "; the attack: Castryck and Decru, ePrint 2022/975",
		Note:   "Broken in 2022: one core finds the private key from the public key in minutes to hours.",
	}
}

func sidhEntry(name string, p *sidh.Params) Entry {
	entry := exchangeEntry(isogenyScheme(name, "Jao and De Feo, 2011, with the parameters of SIKE's third round",
		p.PublicKeySize(), p.Two.SecretSize(), p.PublicKeySize(), p.SharedKeySize()), p)
	entry.Checks[vectors.Keyrace] = func(c *vectors.Case) {
		key := checkExchange(c, p)
		if c.Err() == nil {
			c.Expect("secret", key.Bytes())
		}
	}
	return entry
}

func sikeEntry(name string, p *sike.Params) Entry {
	entry := exchangeEntry(isogenyScheme(name, "SIKE's third-round specification, with the ciphertext check of 2022",
		p.PublicKeySize(), p.PrivateKeySize(), p.CiphertextSize(), p.SharedKeySize()), p)
	entry.Checks[vectors.NIST] = knownAnswers(p, (*sike.PrivateKey).Bytes)
	entry.Checks[vectors.Keyrace] = func(c *vectors.Case) {
		key := checkExchange(c, p)
		if c.Err() != nil {
			return
		}
		c.Expect("secret", key.Bytes())
		expectRejection := func(field string, at int) {
			ciphertext := c.Bytes("ciphertext")
			ciphertext[at] ^= 1
			expectSecret(c, field, key.Decapsulate, ciphertext)
		}
		expectRejection("shared_first_flipped", 0)
		expectRejection("shared_last_flipped", p.CiphertextSize()-1)
	}
	return entry
}
