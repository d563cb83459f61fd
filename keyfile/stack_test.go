package keyfile_test

import (
	"fmt"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/stack"
	"github.com/keyrace/keyrace/keyfile"
	"github.com/keyrace/keyrace/mldsa"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/xwing"
)

func TestKeyFilesNeedLittleStack(t *testing.T) {
	kem := testenv.Must(mlkem.GenerateKey1024())
	hybrid := testenv.Must(xwing.GenerateKey())
	signer := testenv.Must(mldsa.GenerateKey(mldsa.MLDSA87()))
	allForms := []keyfile.Form{keyfile.Seed, keyfile.Expanded, keyfile.Both}
	for _, c := range []struct {
		private, public any
		forms           []keyfile.Form
	}{
		{kem, kem.EncapsulationKey(), allForms},
		{hybrid, hybrid.EncapsulationKey(), allForms[:1]},
		{signer, signer.PublicKey(), allForms},
	} {
		var file []byte
		name := fmt.Sprintf("%T", c.public)
		stack.Check(t, "writing a "+name, func() { file = testenv.Must(keyfile.MarshalPublicKeyPEM(c.public)) })
		stack.Check(t, "parsing a "+name, func() { testenv.Must(keyfile.ParsePublicKey(file)) })
		for _, form := range c.forms {
			name := fmt.Sprintf("%T in form %v", c.private, form)
			stack.Check(t, "writing a "+name, func() { file = testenv.Must(keyfile.MarshalPrivateKeyPEM(c.private, form)) })
			stack.Check(t, "parsing a "+name, func() { testenv.Must(keyfile.ParsePrivateKey(file)) })
		}
	}
}
