package submission

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/race/child"
)

// Impl is the impl name of every submission's rows.
const Impl = "submission"

// maxBytes limits a key or a ciphertext. One request carries all of them.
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

	// threads has a process for each thread of a race, because submissions keep static state.
	threads []*thread
	// fault is a crash, a hang or an exit outside the timing. It is the answer to
	// every later call, so that it cannot pass for the refusal of a forgery.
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

// A thread is one process of a program.
type thread struct {
	child.Process
	// kept is set while the process holds inputs to time.
	kept bool
}

func (p *Program) thread(i int) *thread {
	for len(p.threads) <= i {
		p.threads = append(p.threads, &thread{Process: child.Process{Timeout: p.builder.timeout, Command: p.command}})
	}
	return p.threads[i]
}

func (p *Program) command() *exec.Cmd {
	cmd := exec.Command(p.executable)
	cmd.Dir = p.builder.cache // Some code writes files.
	return cmd
}

// Close ends the program's processes. A later call starts them afresh.
func (p *Program) Close() error {
	for _, t := range p.threads {
		t.Close()
	}
	p.threads = nil
	return nil
}

func (p *Program) noteFault(err error) {
	if _, ended := errors.AsType[*child.Fault](err); ended {
		p.fault = err
	}
}

func (p *Program) describe(ctx context.Context) (facts, error) {
	reply, err := p.thread(0).Call(ctx, 0, 6, "describe")
	if err != nil {
		return facts{}, fmt.Errorf("it does not start: %w", err)
	}
	return parseFacts(reply)
}

func parseFacts(reply [][]byte) (facts, error) {
	kind, err := strconv.Atoi(string(reply[0]))
	if err != nil || kind < 0 || kind >= len(kinds) {
		return facts{}, fmt.Errorf("it describes itself as of the unknown kind %.20q", reply[0])
	}
	f := facts{Kind: kinds[kind].Kind, Name: string(reply[1])}
	for i, size := range []*int{&f.Public, &f.Private, &f.Ciphertext, &f.Other} {
		*size, err = strconv.Atoi(string(reply[2+i]))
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

// roundTrip takes the three steps in a thread's process, and checks the outcome.
// What it got before an error is in the session.
func (p *Program) roundTrip(ctx context.Context, t *thread, message []byte) (r session, err error) {
	reply, err := t.Call(ctx, 0, 2, "keygen")
	if err != nil {
		return r, fmt.Errorf("%s: %w", bench.OpKeygen, err)
	}
	r.public, r.private = reply[0], reply[1]
	kind := p.record.Facts.Kind
	steps := ops.Steps(kind)
	sealingKey, openingKey := r.public, r.private
	if kind == bench.KindSignature {
		sealingKey, openingKey = r.private, r.public
	}
	reply, err = t.Call(ctx, 0, 2, "seal", sealingKey, message)
	if err != nil {
		return r, fmt.Errorf("%s: %w", steps[1], err)
	}
	r.sealed, r.plain = reply[0], reply[1]
	reply, err = t.Call(ctx, 0, 1, "open", openingKey, r.sealed)
	if err != nil {
		return r, fmt.Errorf("%s: %w", steps[2], err)
	}
	if !bytes.Equal(reply[0], r.plain) {
		return r, fmt.Errorf("%s: %w", steps[2], errDisagree)
	}
	return r, nil
}

var (
	notInAName = regexp.MustCompile(`[^\pL\pN._+-]+`)
	// plainFolder matches names that say nothing of the scheme.
	plainFolder = regexp.MustCompile(`(?i)^(ref|opt|clean|avx\d*|src|fast|.*implementation.*)$`)
)

// name is CRYPTO_ALGNAME, or where there is none, that of a folder.
func (p *Program) name() string {
	name, dir := p.record.Facts.Name, p.folder.dir
	if p.folder.supercop != nil || plainFolder.MatchString(filepath.Base(dir)) {
		dir = filepath.Dir(dir)
	}
	if name == "" || p.folder.supercop != nil {
		name = filepath.Base(dir)
	}
	name = notInAName.ReplaceAllString(strings.ToLower(name), "-")
	return cmp.Or(strings.Trim(name, "-"), "unnamed")
}

// messageBytes is the length of what is encrypted or signed in a race.
const messageBytes = 32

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
		s.CiphertextBytes = bench.Count(messageBytes + f.Other)
		s.Note = fmt.Sprintf("The ciphertext's size is the most for a message of %d bytes.", messageBytes)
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
	impl := bench.Implementation{
		Scheme: p.Scheme(), Name: Impl, Version: p.compiler.version + " " + shellquote.Join(flags...),
		Build: p.compiler.given, Variant: p.variant(), MessageBytes: messageBytes, Timer: &timer{p, map[string]time.Duration{}},
	}
	if !standard {
		impl.Dialect = p.folder.dir
	}
	switch impl.Scheme.Kind {
	case bench.KindKEM:
		impl.KEM = func() bench.KEM { return &party{program: p, ctx: ctx} }
	case bench.KindEncryption:
		impl.Encrypter = func() bench.Encrypter { return &party{program: p, ctx: ctx} }
	default:
		impl.Signer = func() bench.Signer { return &signer{party{program: p, ctx: ctx}, standard} }
	}
	return impl
}
