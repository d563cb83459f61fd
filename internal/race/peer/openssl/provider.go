package openssl

import "github.com/keyrace/keyrace/internal/race/dynlib"

// providerOf returns the provider that has a key type, or null. It is part of the
// library's configuration, and so stays loaded.
func (c *library) providerOf(keyType string) pointer {
	manager := c.EVP_KEYMGMT_fetch.Call(nil, keyType, nil)
	if manager == 0 {
		return 0
	}
	defer c.EVP_KEYMGMT_free.Call(manager)
	return c.EVP_KEYMGMT_get0_provider.Call(manager)
}

// version returns the library's version. If the post-quantum code is that of another
// provider than the default one, its name follows: 3.0.22+oqsprovider.
func (c *library) version() string {
	const fullVersionString = 7
	version := c.OpenSSL_version.Call(fullVersionString).Text()
	provider := c.providerOf(hybrids["x25519-ml-kem-768"])
	if provider == 0 {
		return version
	}
	if name := c.OSSL_PROVIDER_get0_name.Call(provider).Text(); name != "default" {
		return version + "+" + name
	}
	return version
}

// skipPairwiseTest stops OpenSSL from encapsulating and decapsulating once with each
// expanded ML-KEM key that it imports. FIPS 203 asks only for the check of the key's
// hash, which stays, and no other contestant does more.
func (c *library) skipPairwiseTest() error {
	var since35 struct{ OSSL_PROVIDER_add_conf_parameter dynlib.Func }
	provider := c.providerOf("ML-KEM-768")
	if provider == 0 || !c.Has("OSSL_PROVIDER_add_conf_parameter") {
		return nil
	}
	if err := c.Bind(&since35); err != nil {
		return err
	}
	return c.check("configuring ML-KEM", since35.OSSL_PROVIDER_add_conf_parameter.Int(provider, "ml-kem.import_pct_type", "none"))
}
