package bench

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/internal/base/ops"
)

// An Implementation is one contestant: somebody's code for one scheme. It needs
// a Scheme, a Name, and at least one of KEM, Encrypter, Signer, Ops and Timer.
type Implementation struct {
	Scheme Scheme
	// Name says whose code this is, and Version which release of it.
	Name, Version string
	// Build tells apart two libraries or compilers, Variant two ways of using one
	// library, and ISA two levels of kernels.
	Build, Variant, ISA string
	// Dialect sets apart code whose bytes differ on purpose from the scheme's.
	// Only implementations of one dialect are checked against each other.
	Dialect string

	// Each of these returns a new party, which holds at most one key pair. The
	// race makes several, so that inputs rotate, and uses each on one goroutine
	// at a time. A slice that a method returns need only stay valid until that
	// method is next called on that party. A party that is an [io.Closer] is
	// closed after use.
	KEM       func() KEM
	Encrypter func() Encrypter
	Signer    func() Signer
	// Ops lists further ops. One with a standard name replaces that op.
	Ops []Op

	// MessageBytes is the length of what is signed or encrypted, unless
	// [Options] name others. Zero means [DefaultMessageBytes].
	MessageBytes int
	// Race names the ops to time where [Options] name none. By default they are
	// the three steps of the scheme's kind, "exchange" or "keygen-sign", and every
	// op whose name is not a standard one.
	Race []string
	// Timer, if set, does the timing. It is for code in another process, which
	// must read the clock there. The parties then serve only for the checks.
	Timer Timer
}

// A KEM is one party to a key exchange. It provides the ops "keygen", "encaps",
// "decaps" and "exchange".
type KEM interface {
	// GenerateKey makes a new key pair, keeps it, and returns the public key.
	GenerateKey() (public []byte, err error)
	// Encapsulate makes a secret for the holder of another key pair.
	Encapsulate(public []byte) (shared, ciphertext []byte, err error)
	// Decapsulate recovers a secret with the key pair that the party keeps.
	Decapsulate(ciphertext []byte) (shared []byte, err error)
}

// A ParsedKEM also provides "encaps-parsed", which leaves out the work of
// reading a public key.
type ParsedKEM interface {
	KEM
	// ParsePublicKey expands another party's public key, and keeps it.
	ParsePublicKey(public []byte) error
	// EncapsulateParsed makes a secret for the key that was last parsed.
	EncapsulateParsed() (shared, ciphertext []byte, err error)
}

// A StoredKEM also provides "decaps-stored", which takes in the work of reading
// a private key.
type StoredKEM interface {
	KEM
	// StorePrivateKey returns the bytes of the party's private key.
	StorePrivateKey() ([]byte, error)
	// DecapsulateStored recovers a secret with a private key given as bytes.
	DecapsulateStored(private, ciphertext []byte) (shared []byte, err error)
}

// An Encrypter is one party to public-key encryption. It provides the ops
// "keygen", "encrypt" and "decrypt".
type Encrypter interface {
	// GenerateKey makes a new key pair, keeps it, and returns the public key.
	GenerateKey() (public []byte, err error)
	// Encrypt encrypts for the holder of another key pair.
	Encrypt(public, message []byte) (ciphertext []byte, err error)
	// Decrypt decrypts with the key pair that the party keeps.
	Decrypt(ciphertext []byte) (message []byte, err error)
}

// A Signer is one party to a signature scheme. It provides the ops "keygen",
// "sign", "verify" and "keygen-sign", which is a new key with its first signature.
type Signer interface {
	// GenerateKey makes a new key pair, keeps it, and returns the public key.
	GenerateKey() (public []byte, err error)
	// Sign signs with the key pair that the party keeps.
	Sign(message []byte) (signature []byte, err error)
	// Verify returns an error unless the signature is valid.
	Verify(public, message, signature []byte) error
}

// An Op is any other thing to time.
type Op struct {
	Name string
	// Prepare makes inputs, checks that the op gives the right answer, and
	// returns the function to time, which should rotate its inputs. It is called
	// once for each thread, and is not timed.
	Prepare func() (run func() error, err error)
}

// The names of the standard ops.
const (
	OpKeygen       = ops.Keygen       // "keygen"
	OpEncaps       = ops.Encaps       // "encaps"
	OpEncapsParsed = ops.EncapsParsed // "encaps-parsed"
	OpDecaps       = ops.Decaps       // "decaps"
	OpDecapsStored = ops.DecapsStored // "decaps-stored"
	OpExchange     = ops.Exchange     // "exchange"
	OpEncrypt      = ops.Encrypt      // "encrypt"
	OpDecrypt      = ops.Decrypt      // "decrypt"
	OpSign         = ops.Sign         // "sign"
	OpVerify       = ops.Verify       // "verify"
	OpKeygenSign   = ops.KeygenSign   // "keygen-sign"
)

// racedByDefault reports whether op is timed when the user names none.
func (impl *Implementation) racedByDefault(op string) bool {
	if impl.Race != nil {
		return slices.Contains(impl.Race, op)
	}
	return ops.ByDefault(impl.Scheme.Kind, op)
}

func (impl *Implementation) messageBytes() int { return cmp.Or(impl.MessageBytes, DefaultMessageBytes) }

// message returns the message with the given number.
func (impl *Implementation) message(number int) []byte {
	message := make([]byte, impl.messageBytes())
	for i := range message {
		message[i] = byte(37*i + 101*number + 1)
	}
	return message
}

// isRandom reports whether the cost of op varies widely.
func (impl *Implementation) isRandom(op string) bool {
	if op == OpKeygenSign {
		return impl.isRandom(OpKeygen) || impl.isRandom(OpSign)
	}
	return slices.Contains(impl.Scheme.RandomOps, op)
}

// row returns the implementation's result for op, with nothing measured yet.
func (impl *Implementation) row(op string, threads int) *Result {
	r := &Result{
		Scheme: impl.Scheme.Name, Impl: impl.Name, Version: impl.Version,
		Build: impl.Build, Variant: impl.Variant, ISA: impl.ISA,
		Op: op, Threads: threads, Random: impl.isRandom(op),
		Samples: []Sample{}, Windows: []Window{},
	}
	if ops.TakesMessage(op) {
		r.MessageBytes = Count(impl.messageBytes())
	}
	parts := []string{r.Scheme, r.Impl, r.Build, r.ISA, r.Variant, op}
	if threads > 1 {
		parts = append(parts, "threads="+strconv.Itoa(threads))
	}
	r.ID = strings.Join(slices.DeleteFunc(parts, isEmpty), "/")
	return r
}

func isEmpty(s string) bool { return s == "" }

// closeParty releases what a party holds outside Go's heap.
func closeParty(party any) {
	if closer, ok := party.(io.Closer); ok {
		_ = closer.Close() // The party is never used again.
	}
}
