// Package openssl races OpenSSL's libcrypto, from 3.0 to 4, through EVP. A party
// keeps every context that a long-running program could keep, so that an op pays
// only for what depends on its inputs.
package openssl

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
)

// A family returns those of its schemes that the library has, by their names in
// the catalog.
type family func(*library) map[string]bench.Implementation

var families = []family{kems, agreements, signatures, hashBased, rsa, finiteFields, exponentiations}

// Load returns the library's version and its code. A scheme has only its name.
func Load(loaded dynlib.Library) (version string, impls []bench.Implementation, err error) {
	c := &library{Library: loaded}
	if err := loaded.Bind(&c.functions); err != nil {
		return "", nil, fmt.Errorf("%w; keyrace needs OpenSSL 3.0 or later", err)
	}
	if err := c.skipPairwiseTest(); err != nil {
		return "", nil, err
	}
	for _, family := range families {
		code := family(c)
		for _, name := range slices.Sorted(maps.Keys(code)) {
			impl := code[name]
			impl.Scheme.Name = name
			impls = append(impls, impl)
		}
	}
	version = c.version()
	c.ERR_clear_error.Call() // Looking for what it lacks leaves errors behind.
	return version, impls, nil
}

type pointer = dynlib.Pointer

type library struct {
	dynlib.Library
	functions
}

// functions are all in OpenSSL 3.0.
type functions struct {
	EVP_PKEY_CTX_new_from_name, EVP_PKEY_CTX_new_from_pkey, EVP_PKEY_CTX_set_params, EVP_PKEY_CTX_free,
	EVP_PKEY_paramgen_init, EVP_PKEY_keygen_init, EVP_PKEY_generate, EVP_PKEY_fromdata_init, EVP_PKEY_fromdata, EVP_PKEY_free,
	EVP_PKEY_get_params, EVP_PKEY_set1_encoded_public_key,
	EVP_PKEY_encapsulate_init, EVP_PKEY_encapsulate, EVP_PKEY_decapsulate_init, EVP_PKEY_decapsulate,
	EVP_PKEY_derive_init_ex, EVP_PKEY_derive_set_peer_ex, EVP_PKEY_derive,
	EVP_PKEY_encrypt_init_ex, EVP_PKEY_encrypt, EVP_PKEY_decrypt_init_ex, EVP_PKEY_decrypt,
	EVP_PKEY_sign_init_ex, EVP_PKEY_sign, EVP_PKEY_verify_init_ex, EVP_PKEY_verify,
	EVP_MD_fetch, EVP_MD_free, EVP_Digest, EVP_MD_CTX_new, EVP_MD_CTX_free,
	EVP_DigestSignInit_ex, EVP_DigestSign, EVP_DigestVerifyInit_ex, EVP_DigestVerify,
	EVP_KEYMGMT_fetch, EVP_KEYMGMT_get0_provider, EVP_KEYMGMT_free, OSSL_PROVIDER_get0_name,
	RAND_bytes, ERR_get_error, ERR_error_string_n, ERR_clear_error, OpenSSL_version dynlib.Func
}

// check turns the result of a function that returns 1 for success into an error.
func (c *library) check(what string, result int) error {
	if result == 1 {
		return nil
	}
	// OpenSSL keeps errors by thread, so the reason is lost if the goroutine has moved.
	code := c.ERR_get_error.Call()
	if code == 0 {
		return fmt.Errorf("%s failed", what)
	}
	reason := make([]byte, 256)
	c.ERR_error_string_n.Call(code, reason, len(reason))
	c.ERR_clear_error.Call()
	return fmt.Errorf("%s failed: %s", what, bytes.TrimRight(reason, "\x00"))
}

// release frees *p, if it is not null, and forgets it.
func release(free dynlib.Func, p *pointer) {
	if *p != 0 {
		free.Call(*p)
		*p = 0
	}
}
