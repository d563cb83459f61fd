package submission

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/lazy"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/race/child"
)

// Impl is the impl name of every submission's rows.
const Impl = "submission"

// maxBytes limits a key or a ciphertext. A reply carries one, in hex.
const maxBytes = 200 << 20

// A Program is one folder, built with one compiler. It starts a process when
// first used, and is not safe for concurrent use.
type Program struct {
	// Dir is the folder, as the user would name it.
	Dir string

	builder    *Builder
	folder     *folder
	compiler   *compiler
	executable string
	record     record

	// processes is nil until the first is needed.
	processes *child.Program
	// fault is a crash, a hang or an exit on a known answer. It is the answer to every later call.
	fault error
}

// facts are what api.h says.
type facts struct {
	Kind                        bench.Kind
	Name                        string
	Public, Private, Ciphertext int
	// Other is a KEM's secret, or else the most that sealing adds to a message.
	Other int
}

func (p *Program) child() *child.Program {
	if p.processes == nil {
		p.processes = &child.Program{First: child.Process{Timeout: p.builder.timeout, Command: p.command}}
	}
	return p.processes
}

// remote returns the program's one scheme, whose name the driver ignores.
func (p *Program) remote() *child.Remote {
	remote := p.child().NewRemote(Impl)
	remote.Fault = p.fault
	return remote
}

func (p *Program) command() *exec.Cmd {
	cmd := exec.Command(p.executable)
	cmd.Dir = p.builder.cache // Some code writes files.
	return cmd
}

// Close ends the program's processes. A later call starts them afresh.
func (p *Program) Close() error {
	p.child().Close()
	return nil
}

func (p *Program) noteFault(err error) {
	if _, ended := errors.AsType[*child.Fault](err); ended {
		p.fault = err
	}
}

func (p *Program) describe(ctx context.Context) (facts, error) {
	reply, err := p.child().First.Call(ctx, 0, "api")
	if err != nil {
		return facts{}, fmt.Errorf("it does not start: %w", err)
	}
	return parseFacts(reply)
}

func parseFacts(reply []string) (facts, error) {
	if len(reply) != 6 {
		return facts{}, errors.New("it does not describe itself")
	}
	kind, err := strconv.Atoi(reply[0])
	if err != nil || kind < 0 || kind >= len(kinds) {
		return facts{}, fmt.Errorf("it describes itself as of the unknown kind %.20q", reply[0])
	}
	name, err := child.Decode(reply[1])
	if err != nil {
		return facts{}, err
	}
	f := facts{Kind: kinds[kind].Kind, Name: string(name)}
	for i, size := range []*int{&f.Public, &f.Private, &f.Ciphertext, &f.Other} {
		*size, err = strconv.Atoi(reply[2+i])
		if err != nil || *size < 0 || *size > maxBytes {
			return f, fmt.Errorf("api.h gives a size of %.20s bytes, over the limit of %d MB", reply[2+i], maxBytes>>20)
		}
	}
	return f, nil
}

// A session is one round trip. plain is a KEM's secret or else the message,
// and sealed the ciphertext or the signed message.
type session struct{ public, private, sealed, plain []byte }

var errDisagree = errors.New("the two sides disagree")

// roundTrip takes the three steps with a party, and checks the outcome. What it got
// before an error is in the session.
func (p *Program) roundTrip(party *child.Party, message []byte) (r session, err error) {
	r.public, err = party.GenerateKey()
	if err == nil {
		r.private, err = party.PrivateKey()
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w", bench.OpKeygen, err)
	}
	kind := p.record.Facts.Kind
	steps := ops.Steps(kind)
	r.plain = message
	switch kind {
	case bench.KindKEM:
		r.plain, r.sealed, err = party.Encapsulate(r.public)
	case bench.KindEncryption:
		r.sealed, err = party.Encrypt(r.public, message)
	default:
		r.sealed, err = party.Sign(message)
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w", steps[1], err)
	}
	opened := message
	switch kind {
	case bench.KindKEM:
		opened, err = party.Decapsulate(r.sealed)
	case bench.KindEncryption:
		opened, err = party.Decrypt(r.sealed)
	default:
		err = party.Verify(r.public, message, r.sealed)
	}
	if err == nil && !bytes.Equal(opened, r.plain) {
		err = errDisagree
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w", steps[2], err)
	}
	return r, nil
}

var (
	notInAName = lazy.Regexp(`[^\pL\pN._+-]+`)
	// plainFolder matches names that say nothing of the scheme.
	plainFolder = lazy.Regexp(`(?i)^(ref|opt|clean|avx\d*|src|fast|.*implementation.*)$`)
)

// name is CRYPTO_ALGNAME, or where there is none, that of a folder.
func (p *Program) name() string {
	name, dir := p.record.Facts.Name, p.folder.dir
	if p.folder.supercop != nil || plainFolder().MatchString(filepath.Base(dir)) {
		dir = filepath.Dir(dir)
	}
	if name == "" || p.folder.supercop != nil {
		name = filepath.Base(dir)
	}
	name = notInAName().ReplaceAllString(strings.ToLower(name), "-")
	return cmp.Or(strings.Trim(name, "-"), "unnamed")
}

// Scheme returns what the folder says of itself.
func (p *Program) Scheme() bench.Scheme {
	f := p.record.Facts
	level, err := strconv.Atoi(p.folder.meta("claimed-nist-level"))
	if err != nil || level < 1 || level > 5 {
		level = 0 // unknown
	}
	s := bench.Scheme{
		Name: p.name(), Kind: f.Kind, PublicBytes: bench.Count(f.Public), PrivateBytes: bench.Count(f.Private),
		NISTLevel: bench.Count(level), Source: "the submission's own headers",
	}
	switch f.Kind {
	case bench.KindKEM:
		s.CiphertextBytes, s.SharedBytes = bench.Count(f.Ciphertext), bench.Count(f.Other)
	case bench.KindEncryption:
		s.CiphertextBytes = bench.Count(bench.DefaultMessageBytes + f.Other)
		s.Note = fmt.Sprintf("The ciphertext's size is the most for a message of %d bytes.", bench.DefaultMessageBytes)
	default:
		s.SignatureBytes = bench.Count(f.Other)
	}
	return s
}

// Label tells the program from others in messages.
func (p *Program) Label() string {
	if len(p.builder.compilers) > 1 {
		return p.Dir + " with " + p.compiler.given
	}
	return p.Dir
}

// variant returns the shortest end of the folder's path that tells it from the
// other folders of its name.
func (p *Program) variant() string {
	parts := strings.Split(filepath.ToSlash(p.folder.dir), "/")
	for length := 1; ; length++ {
		end := strings.Join(parts[len(parts)-length:], "/")
		sharesEnd := func(other *Program) bool {
			return other.folder.dir != p.folder.dir && other.name() == p.name() &&
				strings.HasSuffix(filepath.ToSlash(other.folder.dir), "/"+end)
		}
		if length == len(parts) || !slices.ContainsFunc(p.builder.Programs, sharesEnd) {
			return end
		}
	}
}

// Implementation returns the program as a contestant, which works until ctx ends.
// Code of a standard scheme speaks that scheme's wire format, and is checked
// against others. Any other is checked only against builds of the same folder,
// because one name can stand for several versions.
func (p *Program) Implementation(ctx context.Context, standard bool) bench.Implementation {
	flags := slices.Concat(p.record.Tuning, p.compiler.target, p.builder.cflags)
	remote := p.remote()
	impl := bench.Implementation{
		Scheme: p.Scheme(), Name: Impl, Version: p.compiler.version + " " + shellquote.Join(flags...),
		Build: p.compiler.given, Variant: p.variant(), Timer: p.child().NewTimer(remote, p.ops()),
	}
	if !standard {
		impl.Dialect = p.folder.dir
	}
	child.AddRole(&impl, impl.Scheme.Kind, func() *child.Party { return remote.NewParty(ctx) })
	if impl.Signer != nil {
		impl.Signer = func() bench.Signer { return &signer{remote.NewParty(ctx), standard} }
	}
	return impl
}

func (p *Program) ops() []string {
	kind := p.record.Facts.Kind
	if kind == bench.KindKEM {
		return append(ops.Usual(kind), bench.OpExchange, bench.OpDecapsStored)
	}
	return ops.Usual(kind)
}
