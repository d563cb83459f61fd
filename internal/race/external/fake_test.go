package external_test

import (
	"bufio"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

const fakeFlag = "-fake-program"

// TestMain lets the test program stand in for a user's. Its arguments then name one way to behave.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == fakeFlag {
		(&fake{mode: os.Args[2], arguments: os.Args[3:], keys: map[string][]byte{}}).serve()
		return
	}
	os.Exit(m.Run())
}

// A fake has X25519, and Ed25519 if its mode begins with "signer".
type fake struct {
	mode      string
	arguments []string
	keys      map[string][]byte
	// calls counts those that it has timed.
	calls int
}

func (f *fake) serve() {
	if strings.HasPrefix(f.mode, "parent") {
		// The process inherits the pipes, and the test looks for it by the number in the file.
		cmd := exec.Command(os.Args[0], fakeFlag, "sleep")
		cmd.Stdin, cmd.Stdout = os.Stdin, os.Stdout
		if cmd.Start() != nil || os.WriteFile(f.arguments[0], []byte(strconv.Itoa(cmd.Process.Pid)), 0o600) != nil {
			os.Exit(9)
		}
	}
	switch f.mode {
	case "sleep":
		time.Sleep(5 * time.Minute)
	case "banner":
		fmt.Println("Welcome!")
	case "traceback":
		fmt.Fprint(os.Stderr, "Traceback (most recent call last):\n  File \"x.py\"\nModuleNotFoundError: No module named 'x'\n")
		os.Exit(1)
	case "windows":
		fmt.Print("\uFEFF")
	}
	requests := bufio.NewScanner(os.Stdin)
	for requests.Scan() {
		reply := f.answer(strings.Fields(requests.Text()))
		if f.mode == "windows" {
			reply = strings.ReplaceAll(reply, " ", "  ") + " \r"
		}
		fmt.Println(reply)
	}
}

func (f *fake) answer(words []string) string {
	switch words[0] {
	case "hello":
		return f.hello()
	case "time":
		calls, _ := strconv.Atoi(words[3])
		return f.time(calls, words[4])
	case "describe":
		if f.mode == "own-scheme" {
			return "ok kind=kem public=32 ciphertext=32 shared=32 ops=encaps-parsed"
		}
	case "memory":
		if f.mode == "memory" {
			calls, _ := strconv.Atoi(words[3])
			return fmt.Sprintf("ok heap=%d allocs=%d peak=70 stack=500", 100*calls, 2*calls)
		}
	case "keygen", "encaps", "decaps":
		if words[1] != "ed25519" {
			return f.exchange(words)
		}
	}
	if words[1] == "ed25519" {
		return f.signature(words)
	}
	if f.mode == "windows" {
		return "error no such request"
	}
	return "unknown"
}

func (f *fake) hello() string {
	fields := "ok protocol=1 impl=fake version=1.0 schemes=x25519 warmup=20 "
	switch {
	case f.mode == "hello":
		return fields + f.arguments[0]
	case f.mode == "own-scheme":
		return fields + "schemes=My-KEM"
	case f.mode == "jit":
		return fields + "warmup=100"
	case strings.HasPrefix(f.mode, "signer"):
		return fields + "schemes=ed25519"
	}
	return fields
}

func unhex(word string) []byte {
	data, _ := hex.DecodeString(word)
	return data
}

func agree(private, public []byte) []byte {
	key, _ := ecdh.X25519().NewPrivateKey(private)
	other, _ := ecdh.X25519().NewPublicKey(public)
	shared, _ := key.ECDH(other)
	return shared
}

func (f *fake) exchange(words []string) string {
	fresh, _ := ecdh.X25519().GenerateKey(rand.Reader)
	switch words[0] {
	case "keygen":
		f.keys[words[2]] = fresh.Bytes()
		return fmt.Sprintf("ok %X", fresh.PublicKey().Bytes())
	case "decaps":
		return fmt.Sprintf("ok %x", f.secret(agree(f.keys[words[2]], unhex(words[3]))))
	}
	switch f.mode {
	case "crash", "parent-crash":
		panic("boom")
	case "exit":
		os.Exit(0)
	case "hang", "parent-hang":
		time.Sleep(5 * time.Minute)
	case "close":
		os.Stdout.Close()
		time.Sleep(5 * time.Minute)
	case "rubbish":
		return "\x1b[2J\xff debugging"
	case "not-hex":
		return "ok xyz 00"
	case "too-few":
		return "ok 00"
	case "two-lines":
		return "ok 00 00\nok 00 00"
	case "refusal":
		return "error no luck"
	case "flood":
		fmt.Print("ok ")
		for {
			fmt.Print(strings.Repeat("00", 1<<16))
		}
	case "noisy":
		fmt.Fprint(os.Stderr, strings.Repeat("chatter\n", 1<<17))
	}
	return fmt.Sprintf("ok %x %x", f.secret(agree(fresh.Bytes(), unhex(words[2]))), fresh.PublicKey().Bytes())
}

// secret is the same on both sides, so that a wrong one shows only beside other code.
func (f *fake) secret(shared []byte) []byte {
	if f.mode == "wrong" {
		shared[0] ^= 1
	}
	return shared
}

func (f *fake) signature(words []string) string {
	switch words[0] {
	case "keygen":
		public, private, _ := ed25519.GenerateKey(nil)
		f.keys[words[2]] = private
		return fmt.Sprintf("ok %x", public)
	case "sign":
		if f.mode == "signer-short" && len(words[3]) > 100 {
			os.Exit(4)
		}
		return fmt.Sprintf("ok %x", ed25519.Sign(f.keys[words[2]], unhex(words[3])))
	case "verify":
		if f.mode == "signer-lax" || ed25519.Verify(unhex(words[2]), unhex(words[3]), unhex(words[4])) {
			return "ok"
		}
		if f.mode == "signer-fragile" {
			os.Exit(5)
		}
		return "error invalid"
	}
	return "unknown"
}

// time sleeps for as long as the batch is said to take, so that its figures are known on any machine.
func (f *fake) time(calls int, messageBytes string) string {
	cpuPerCall := 20_000
	switch {
	case f.mode == "jit" && f.calls < 1500:
		cpuPerCall *= 2
	case f.mode == "signer":
		length, _ := strconv.Atoi(messageBytes)
		cpuPerCall += length
	case f.mode == "late-crash" && f.calls > 100:
		os.Exit(6)
	}
	f.calls += calls
	cpu := calls * cpuPerCall
	wall := cpu + cpu/2
	if f.mode == "stall" && f.calls <= 2 {
		wall += 30_000_000 // as when other programs take the core
	}
	if f.mode == "time" {
		return "ok " + f.arguments[0]
	}
	time.Sleep(time.Duration(wall))
	switch f.mode {
	case "no-cpu":
		return fmt.Sprintf("ok wall=%d", wall)
	case "waits":
		cpu /= 100
	case "coarse-cpu":
		cpu -= cpu % 10_000_000
	case "microseconds":
		wall, cpu = wall/1000, cpu/1000
	}
	return fmt.Sprintf("ok wall=%d cpu=%g future=field", wall, float64(cpu))
}
