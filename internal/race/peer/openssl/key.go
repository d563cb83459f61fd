package openssl

import (
	"slices"

	"github.com/keyrace/keyrace/internal/race/dynlib"
)

// The parts of a key to import: EVP_PKEY_KEY_PARAMETERS, _PUBLIC_KEY and _KEYPAIR.
const (
	selectDomain  = 0x84
	selectPublic  = selectDomain | 2
	selectKeyPair = selectPublic | 1
)

// maxOutput is room for any key, ciphertext or signature but SLH-DSA's: ML-DSA-87 signs with 4627 bytes.
const maxOutput = 5 << 10

// A keyType is one of OpenSSL's key types, with one choice of size or group.
type keyType struct {
	name string
	// generation is what making a key needs, and domain what importing one does.
	generation, domain []param
	// inDomain says that making a key needs domain too, for a group with no name.
	inDomain bool
	// public names the parameter that is the public key, and gives its kind. A
	// number goes on the wire big-endian.
	public param
	// publicBytes is the width of such a number.
	publicBytes int
	// setOnce marks a type whose keys take only one [encodedPublic] each, as OpenSSL's
	// own hybrids do. Other keys are reused: oqs-provider runs a whole key generation
	// to make an empty one.
	setOnce bool
}

// rawKeys is a type that needs no parameters, and whose public key is a string of bytes.
func rawKeys(name string) keyType {
	return keyType{name: name, public: newParam("pub", octetString, nil)}
}

// curveKeys have uncompressed points.
func curveKeys(curve string) keyType {
	group := []param{text("group", curve)}
	return keyType{name: "EC", generation: group, domain: group, public: encodedPublic}
}

// encodedPublic is a public key as TLS sends it.
var encodedPublic = newParam("encoded-pub-key", octetString, nil)

// has reports whether the library has the key type.
func (c *library) has(t keyType) bool {
	h := c.holder(t)
	defer h.Close()
	if t.name == "EC" {
		return h.importKey(&h.other, selectDomain) == nil
	}
	return h.prepare(&h.importer, c.EVP_PKEY_fromdata_init) == nil
}

// A holder is the part of a party that makes, keeps and imports keys.
type holder struct {
	*library
	keyType
	generator, importer, emptyKeys pointer
	// key is the party's own, and other the one last imported. Each has a context
	// for the party's step with it, made on first use.
	key, keyContext     pointer
	other, otherContext pointer

	publicKey []byte
	// These are kept from call to call, so that Go allocates nothing.
	parts   []param
	lengths [2]int
}

func (c *library) holder(t keyType) holder { return holder{library: c, keyType: t} }

// prepare makes a context for the key type, unless there is one.
func (h *holder) prepare(context *pointer, init dynlib.Func, params ...param) error {
	if *context != 0 {
		return nil
	}
	*context = h.EVP_PKEY_CTX_new_from_name.Call(nil, h.name, nil)
	err := h.check("fetching "+h.name, init.Int(*context))
	if err == nil && params != nil {
		err = h.check("choosing parameters", h.EVP_PKEY_CTX_set_params.Int(*context, dynlib.Array(list(params...))))
	}
	if err != nil {
		release(h.EVP_PKEY_CTX_free, context)
	}
	return err
}

// prepareStep makes a context for one step with a key, unless there is one. params is
// nil or a [list].
func (h *holder) prepareStep(context *pointer, key pointer, init dynlib.Func, params []param) error {
	if *context != 0 {
		return nil
	}
	*context = h.EVP_PKEY_CTX_new_from_pkey.Call(nil, key, nil)
	err := h.check("preparing a key", init.Int(*context, dynlib.Array(params)))
	if err != nil {
		release(h.EVP_PKEY_CTX_free, context)
	}
	return err
}

func (h *holder) prepareGenerator() error {
	if !h.inDomain || h.generator != 0 {
		return h.prepare(&h.generator, h.EVP_PKEY_keygen_init, h.generation...)
	}
	var template pointer
	defer release(h.EVP_PKEY_free, &template) // The context keeps a reference.
	if err := h.importKey(&template, selectDomain); err != nil {
		return err
	}
	if err := h.prepareStep(&h.generator, template, h.EVP_PKEY_keygen_init, nil); err != nil {
		return err
	}
	return h.check("choosing parameters", h.EVP_PKEY_CTX_set_params.Int(h.generator, dynlib.Array(list(h.generation...))))
}

func (h *holder) GenerateKey() ([]byte, error) {
	release(h.EVP_PKEY_CTX_free, &h.keyContext)
	release(h.EVP_PKEY_free, &h.key)
	if err := h.prepareGenerator(); err != nil {
		return nil, err
	}
	if err := h.check("EVP_PKEY_generate", h.EVP_PKEY_generate.Int(h.generator, dynlib.Ref(&h.key))); err != nil {
		return nil, err
	}
	if h.public.kind != unsignedInteger {
		return h.export(h.public, lazyBuffer(&h.publicKey))
	}
	public := lazyBuffer(&h.publicKey)[:h.publicBytes]
	_, err := h.export(h.public, public) // A number is padded to fill the buffer.
	slices.Reverse(public)
	return public, err
}

// export returns a part of the party's key, in buffer.
func (h *holder) export(part param, buffer []byte) ([]byte, error) {
	part.set(buffer)
	h.parts = append(h.parts[:0], part, param{})
	if err := h.check("exporting a key", h.EVP_PKEY_get_params.Int(h.key, dynlib.Array(h.parts))); err != nil {
		return nil, err
	}
	return buffer[:h.parts[0].returned], nil
}

// importKey replaces *key by one with the type's domain and the given parts.
func (h *holder) importKey(key *pointer, selection int, parts ...param) error {
	release(h.EVP_PKEY_free, key)
	if err := h.prepare(&h.importer, h.EVP_PKEY_fromdata_init); err != nil {
		return err
	}
	h.parts = append(h.parts[:0], h.domain...)
	h.parts = append(h.parts, parts...)
	h.parts = append(h.parts, param{}) // An empty param ends the list.
	return h.check("importing a key", h.EVP_PKEY_fromdata.Int(h.importer, dynlib.Ref(key), selection, dynlib.Array(h.parts)))
}

// emptyKey replaces *key by one that is ready for an [encodedPublic].
func (h *holder) emptyKey(key *pointer) error {
	if h.domain != nil {
		return h.importKey(key, selectDomain)
	}
	release(h.EVP_PKEY_free, key)
	if err := h.prepare(&h.emptyKeys, h.EVP_PKEY_paramgen_init); err != nil {
		return err
	}
	return h.check("making an empty key", h.EVP_PKEY_generate.Int(h.emptyKeys, dynlib.Ref(key)))
}

// importPublic makes other the given public key.
func (h *holder) importPublic(public []byte) error {
	release(h.EVP_PKEY_CTX_free, &h.otherContext)
	if h.public.name == encodedPublic.name {
		// This is how libssl takes a key share, so every provider of a TLS group
		// supports it. Decoding a point checks that it is on the curve.
		if h.other == 0 || h.setOnce {
			if err := h.emptyKey(&h.other); err != nil {
				return err
			}
		}
		return h.check("importing a key", h.EVP_PKEY_set1_encoded_public_key.Int(h.other, public, len(public)))
	}
	part := h.public
	if part.kind == unsignedInteger {
		public = reversed(public)
	}
	part.set(public)
	return h.importKey(&h.other, selectPublic, part)
}

// transform calls a function that takes a context, an output and an input.
func (h *holder) transform(what string, f dynlib.Func, context pointer, buffer *[]byte, input []byte) ([]byte, error) {
	output := lazyBuffer(buffer)
	h.lengths[0] = len(output)
	if err := h.check(what, f.Int(context, output, dynlib.Ref(&h.lengths[0]), input, len(input))); err != nil {
		return nil, err
	}
	return (*buffer)[:h.lengths[0]], nil
}

// length returns a size_t* argument for one of a call's outputs. It holds the buffer's
// size before the call, and the output's length after it.
func (h *holder) length(output int) []byte {
	h.lengths[output] = maxOutput
	return dynlib.Ref(&h.lengths[output])
}

// lazyBuffer returns the buffer. If there is none yet, it makes one of maxOutput bytes.
func lazyBuffer(buffer *[]byte) []byte {
	if *buffer == nil {
		*buffer = make([]byte, maxOutput)
	}
	return *buffer
}

func (h *holder) Close() error {
	for _, context := range []*pointer{&h.generator, &h.importer, &h.emptyKeys, &h.keyContext, &h.otherContext} {
		release(h.EVP_PKEY_CTX_free, context)
	}
	release(h.EVP_PKEY_free, &h.key)
	release(h.EVP_PKEY_free, &h.other)
	return nil
}
