package plan

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/testenv"
)

var quickOptions = bench.Options{Time: 60 * time.Millisecond, Rounds: 6}

// TestCoresAgainstALoadedServer compares a plan with what the kernel charges a plain server
// for thousands of handshakes, as Go builds it and as keyrace go does.
func TestCoresAgainstALoadedServer(t *testing.T) {
	skipUnlessValidating(t)
	plain, swapped := filepath.Join(t.TempDir(), "plain"), filepath.Join(t.TempDir(), "swapped")
	for _, build := range [][]string{{"go", "build", "-o", plain}, {"go", "run", "../../../cmd/keyrace", "go", "build", "-o", swapped}} {
		if out, err := exec.Command(build[0], append(build[1:], "./testdata/server")...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	for _, site := range sites(3, "ecdsa-p256", "rsa-2048", "ml-dsa-44", "ml-dsa-87") {
		s := service(site.scheme)
		s.Chain, s.Certificates, s.Groups = site.chain, 3, []string{HybridGroup}
		ratios := map[string][]float64{}
		// The machine's speed drifts, so plans and servers take turns.
		for range 3 {
			p := testenv.Must(Make(t.Context(), s, newLab(quickOptions)))
			add := func(name string, planned, actual float64) { ratios[name] = append(ratios[name], planned/actual) }
			add("x25519", p.Today.Server, serverCPU(t, plain, site, tls.X25519))
			add("hybrid", p.Recommended.Server, serverCPU(t, plain, site, tls.X25519MLKEM768))
			add("hybrid, keyrace go", p.Recommended.Keyrace.Server, serverCPU(t, swapped, site, tls.X25519MLKEM768))
		}
		for name, list := range ratios {
			slices.Sort(list)
			t.Logf("%s, %s: planned over real is %.2f", site.scheme, name, list)
			if !near(list[1], 1, 0.2) {
				t.Fail()
			}
		}
	}
}

// TestTheEstimateOfGosMLDSA checks the ratios that stand in for it before Go 1.27.
func TestTheEstimateOfGosMLDSA(t *testing.T) {
	skipUnlessValidating(t)
	if _, ok := chain.GoCode("ml-dsa-44"); !ok {
		t.Skip("this needs Go 1.27")
	}
	s := service("ml-dsa")
	s.Groups = []string{HybridGroup}
	times := testenv.Must(Make(t.Context(), s, newLab(bench.Options{Time: 400 * time.Millisecond}))).Measured
	for scheme, ratios := range goMLDSA {
		for op := range ratios {
			actual := times.Ops[opKey(scheme, goImpl, op)]
			delete(times.Ops, opKey(scheme, goImpl, op))
			estimate := (&meter{Times: times}).goOp(scheme, op)
			t.Logf("%s %s: estimated over real is %.2f", scheme, op, estimate/actual)
			if !near(estimate, actual, 0.2) {
				t.Fail()
			}
		}
	}
}

// serverCPU returns the nanoseconds of user and system time that one handshake costs a busy server.
func serverCPU(t *testing.T, program string, s site, group tls.CurveID) float64 {
	const clients, each = 32, 50
	pair := s.server.Certificates[0]
	text := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: testenv.Must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))})
	for _, der := range pair.Certificate {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})...)
	}
	path := filepath.Join(t.TempDir(), "server.pem")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	server := exec.Command(program, path)
	out := testenv.Must(server.StdoutPipe())
	var address string
	err := server.Start()
	if err == nil {
		_, err = fmt.Fscanf(out, "%s\n", &address)
	}
	if err != nil {
		t.Fatal(err)
	}
	config := s.offering(group)
	config.InsecureSkipVerify = true // It leaves more of the machine to the server.
	var all sync.WaitGroup
	for range clients {
		all.Go(func() {
			for range each {
				conn, err := tls.Dial("tcp", address, config)
				if err != nil {
					t.Error(err)
					return
				}
				conn.Close()
			}
		})
	}
	all.Wait()
	_ = server.Process.Kill()
	_ = server.Wait()
	return float64(server.ProcessState.UserTime()+server.ProcessState.SystemTime()) / (clients * each)
}
