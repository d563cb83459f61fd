package main

import (
	"crypto/rand"
	"strings"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/keyfile"
	"github.com/keyrace/keyrace/slhdsa"
)

// hashBasedSignatures takes a key through its file, and signs with it. The checks shrink the
// trees of the s sets, which between them have every hash and every size of hash. Of the f
// sets, which run the same code, one runs at its real size.
func hashBasedSignatures() (all []operation) {
	for _, params := range slhdsa.AllParameters() {
		if strings.HasSuffix(params.String(), "f") && params != slhdsa.SHA2_128f() {
			continue
		}
		all = append(all, operation{name: "slhdsa/" + params.String() + "/sign", run: func() []byte {
			file := testenv.Must(keyfile.MarshalPrivateKey(testenv.Must(slhdsa.GenerateKey(params)), keyfile.Seed))
			key := testenv.Must(keyfile.ParsePrivateKey(file)).(*slhdsa.PrivateKey)
			return testenv.Must(key.Sign(rand.Reader, []byte("message"), nil))
		}})
	}
	return all
}
