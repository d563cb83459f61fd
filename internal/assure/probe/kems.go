package main

import (
	"crypto"
	"crypto/hpke"

	"github.com/keyrace/keyrace/frodokem"
	"github.com/keyrace/keyrace/hpkekey"
	"github.com/keyrace/keyrace/internal/assure/secret"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/tlshybrid"
	"github.com/keyrace/keyrace/xwing"
)

func exchanges() []operation {
	all := []operation{
		mlkemExchange("512", mlkem.GenerateKey512, mlkem.NewEncapsulationKey512, mlkem.NewExpandedDecapsulationKey512),
		mlkemExchange("768", mlkem.GenerateKey768, mlkem.NewEncapsulationKey768, mlkem.NewExpandedDecapsulationKey768),
		mlkemExchange("1024", mlkem.GenerateKey1024, mlkem.NewEncapsulationKey1024, mlkem.NewExpandedDecapsulationKey1024),
		{name: "xwing", run: func() []byte {
			dk := testenv.Must(xwing.GenerateKey())
			return exchange(dk, testenv.Must(xwing.NewEncapsulationKey(secret.Publish(dk.EncapsulationKey().Bytes()))))
		}},
	}
	all = append(all, operation{name: "hpkekey/xwing", run: openWithXWing})
	// crypto/ecdh draws its own randomness, which is not marked.
	for _, group := range []tlshybrid.Group{tlshybrid.X25519MLKEM768(), tlshybrid.SecP256r1MLKEM768(), tlshybrid.SecP384r1MLKEM1024()} {
		all = append(all, operation{name: "tlshybrid/" + group.String(), run: func() []byte {
			dk := testenv.Must(tlshybrid.GenerateKey(group))
			return exchange(dk, testenv.Must(tlshybrid.NewEncapsulationKey(group, secret.Publish(dk.EncapsulationKey().Bytes()))))
		}})
	}
	for _, params := range []frodokem.Parameters{
		frodokem.FrodoKEM640AES(), frodokem.FrodoKEM976AES(), frodokem.FrodoKEM1344AES(),
		frodokem.FrodoKEM640SHAKE(), frodokem.FrodoKEM976SHAKE(), frodokem.FrodoKEM1344SHAKE(),
	} {
		all = append(all, frodoExchange(params))
	}
	return all
}

func openWithXWing() []byte {
	private := testenv.Must(hpkekey.New(testenv.Must(xwing.GenerateKey())))
	_, ciphertext := testenv.Must(xwing.GenerateKey()).EncapsulationKey().Encapsulate()
	recipient := testenv.Must(hpke.NewRecipient(secret.Publish(ciphertext), private, hpke.SHAKE256(), hpke.ExportOnly(), nil))
	return testenv.Must(recipient.Export("", 32))
}

func exchange(dk crypto.Decapsulator, ek crypto.Encapsulator) []byte {
	_, ciphertext := ek.Encapsulate()
	return testenv.Must(dk.Decapsulate(secret.Publish(ciphertext)))
}

func mlkemExchange[Private interface {
	crypto.Decapsulator
	ExpandedBytes() []byte
}, Public crypto.Encapsulator, Expanded crypto.Decapsulator](
	size string, generate func() (Private, error), parse func([]byte) (Public, error), load func([]byte) (Expanded, error),
) operation {
	return operation{name: "mlkem/" + size, run: func() []byte {
		dk := testenv.Must(generate())
		return exchange(testenv.Must(load(dk.ExpandedBytes())), testenv.Must(parse(secret.Publish(dk.Encapsulator().Bytes()))))
	}}
}

func frodoExchange(params frodokem.Parameters) operation {
	return operation{name: "frodokem/" + params.String(), run: func() []byte {
		// The stored key is s‖pk‖Sᵀ‖H(pk).
		stored, size := testenv.Must(frodokem.GenerateKey(params)).Bytes(), params.SharedKeySize()
		public := secret.Publish(stored[size:][:params.EncapsulationKeySize()])
		secret.Publish(stored[len(stored)-size:])
		return exchange(testenv.Must(frodokem.NewDecapsulationKey(params, stored)), testenv.Must(frodokem.NewEncapsulationKey(params, public)))
	}}
}
