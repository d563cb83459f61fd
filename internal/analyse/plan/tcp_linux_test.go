package plan

import (
	"crypto/tls"
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/testenv"
)

const (
	validateVariable  = "KEYRACE_VALIDATE"
	namespaceVariable = "KEYRACE_TEST_IN_NAMESPACE"
	// These exist only in the test's own two network namespaces.
	clientAddress, serverAddress = "192.0.2.1", "192.0.2.2"
)

func skipUnlessValidating(t *testing.T) {
	if os.Getenv(validateVariable) == "" {
		t.Skip("this times real handshakes for minutes; set " + validateVariable + "=1, as root on a quiet machine")
	}
}

// TestLatencyAgainstTCP runs real TLS over the kernel's TCP, between two network
// namespaces that a relay joins with a delay, a rate and losses.
func TestLatencyAgainstTCP(t *testing.T) {
	skipUnlessValidating(t)
	if os.Getenv(namespaceVariable) == "" {
		_, subtests, _ := strings.Cut(flag.Lookup("test.run").Value.String(), "/")
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$/"+subtests)
		again.Env = append(os.Environ(), namespaceVariable+"=1")
		again.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
		again.Stdout, again.Stderr = os.Stdout, os.Stderr
		if err := again.Run(); err != nil {
			t.Fatal(err)
		}
		return
	}
	w := newTestNetwork(t)
	times := measuredTimes(t)
	phone := link.Link{Rate: 10e6, RTT: 60 * time.Millisecond, MTU: 1500, HeaderBytes: link.LinuxHeaderBytes}
	for _, congestion := range []string{"cubic", "bbr"} {
		for _, loss := range []link.Share{0, 0.01, 0.05} {
			t.Run(fmt.Sprintf("%s/loss=%v", congestion, loss), func(t *testing.T) {
				l := phone
				l.Loss = loss
				w.setRoutes(t, "congctl "+congestion)
				w.compare(t, l, times)
			})
		}
	}
	t.Run("window", func(t *testing.T) {
		l := phone
		l.Window = 11
		w.setRoutes(t, "congctl cubic initcwnd 11")
		w.compare(t, l, times)
	})
}

var validatedSchemes = []string{"ecdsa-p256", "rsa-2048", "ml-dsa-44", "ml-dsa-65", "ml-dsa-87"}

func measuredTimes(t *testing.T) Times {
	s := service(append(validatedSchemes, "rsa-4096")...)
	s.Groups = []string{HybridGroup}
	return testenv.Must(Make(t.Context(), s, newLab(quickOptions))).Measured
}

func (w *testNetwork) compare(t *testing.T, l link.Link, times Times) {
	w.setLink(l)
	handshakes := 4000
	list := sites(3, "ecdsa-p256", "ml-dsa-44", "ml-dsa-87")
	if l.Loss == 0 {
		handshakes = 40
		list = slices.Concat(sites(2, validatedSchemes...), sites(3, validatedSchemes...), sites(4, "ml-dsa-87"), sites(10, "rsa-4096"))
	}
	for _, site := range list {
		s := service(site.scheme)
		s.Link, s.Chain, s.Groups = l, site.chain, []string{HybridGroup}
		o := priced(t, s, times).Recommended
		took, trips := w.handshakes(t, site, handshakes)
		median, p99 := float64(took[len(took)/2]), float64(took[len(took)*99/100])
		t.Logf("%d x %s: median %.0f ms, real %.0f (%+.1f %%); p99 %.0f ms, real %.0f (%+.1f %%); round trips %d, real %d",
			len(site.chain), site.scheme, o.LatencyNS/1e6, median/1e6, 100*(o.LatencyNS/median-1), o.P99NS/1e6, p99/1e6, 100*(o.P99NS/p99-1), o.RoundTrips, trips)
		if !near(o.LatencyNS, median, 0.15) || trips != o.RoundTrips {
			t.Fail()
		}
		if l.Loss > 0 {
			checkP99(t, o.P99NS, took)
		}
	}
}

// checkP99 allows for the 95 % interval of the real p99. At 5 % loss, nearly 1 % of the
// handshakes need a third SYN, so the p99 of a sample can fall on either side of a step of a second.
func checkP99(t *testing.T, planned float64, took []time.Duration) {
	n := float64(len(took))
	rank, spread := 0.99*n, 2*math.Sqrt(0.99*0.01*n)
	low, high := took[int(rank-spread)], took[int(rank+spread)]
	quick, _ := slices.BinarySearch(took, 2*time.Second)
	t.Logf("the real p99 is from %v to %v, and %.2f %% took over 2 s", low.Round(time.Millisecond), high.Round(time.Millisecond), 100*(1-float64(quick)/n))
	if planned < 0.85*float64(low) || planned > 1.15*float64(high) {
		t.Fail()
	}
}

// handshakes returns the sorted times of n handshakes, and the round trips of one
// more, on a link whose delay dwarfs all else.
func (w *testNetwork) handshakes(t *testing.T, s site, n int) (took []time.Duration, roundTrips int) {
	var address string
	w.inServer(func() { address = serve(t, testenv.Must(net.Listen("tcp", serverAddress+":0")), s.server) })
	config := s.offering(tls.X25519MLKEM768)
	one := func() time.Duration {
		start := time.Now()
		conn, err := tls.DialWithDialer(&net.Dialer{Timeout: time.Minute}, "tcp", address, config)
		elapsed := time.Since(start)
		if err == nil {
			conn.Close()
		} else {
			t.Error(err)
		}
		return elapsed
	}
	took = make([]time.Duration, n)
	var all sync.WaitGroup
	for i := range took {
		all.Go(func() { took[i] = one() })
		time.Sleep(10 * time.Millisecond)
	}
	all.Wait()
	slices.Sort(took)

	const long = 300 * time.Millisecond
	defer w.setLink(w.setLink(link.Link{RTT: long}))
	return took, int(one() / long)
}

// A testNetwork is this process's namespace, for clients, and a second one for servers.
type testNetwork struct {
	calls chan func()
	mu    sync.Mutex
	link  link.Link
}

func newTestNetwork(t *testing.T) *testNetwork {
	w := &testNetwork{calls: make(chan func())}
	go func() {
		runtime.LockOSThread() // The thread stays in its namespace, and ends with the process.
		if err := unix.Unshare(unix.CLONE_NEWNET); err != nil {
			panic(err)
		}
		for call := range w.calls {
			call()
		}
	}()
	client := openTunnel(t, clientAddress)
	var server *os.File
	w.inServer(func() { server = openTunnel(t, serverAddress) })
	go w.relay(client, server)
	go w.relay(server, client)
	return w
}

func (w *testNetwork) inServer(call func()) {
	done := make(chan bool)
	w.calls <- func() { call(); close(done) }
	<-done
}

func (w *testNetwork) setLink(l link.Link) (old link.Link) {
	w.mu.Lock()
	defer w.mu.Unlock()
	old, w.link = w.link, l
	return old
}

func ip(t *testing.T, args string) {
	if out, err := exec.Command("ip", strings.Fields(args)...).CombinedOutput(); err != nil {
		t.Errorf("ip %s: %v: %s", args, err, out)
	}
}

func (w *testNetwork) setRoutes(t *testing.T, options string) {
	route := func() { ip(t, "route replace 192.0.2.0/24 dev relay "+options) }
	route()
	w.inServer(route)
}

// openTunnel gives the calling thread's namespace a device whose packets the file carries.
func openTunnel(t *testing.T, address string) *os.File {
	fd := testenv.Must(unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0))
	request := testenv.Must(unix.NewIfreq("relay"))
	request.SetUint16(unix.IFF_TUN | unix.IFF_NO_PI)
	if err := unix.IoctlIfreq(fd, unix.TUNSETIFF, request); err != nil {
		panic(err)
	}
	ip(t, "address add "+address+"/24 dev relay")
	ip(t, "link set relay txqueuelen 10000 up")
	ip(t, "link set lo up")
	// Each connection stands for a new client, of whose path nothing is known.
	if err := os.WriteFile("/proc/sys/net/ipv4/tcp_no_metrics_save", []byte("1"), 0); err != nil {
		t.Error(err)
	}
	return os.NewFile(uintptr(fd), "relay")
}

// relay carries packets one way. Each connection has the link's rate to itself. It shares no code with the model.
func (w *testNetwork) relay(from, to *os.File) {
	type lane struct {
		free time.Time
		// sent is closed when the connection's latest packet has been passed on.
		sent chan bool
	}
	const ipHeaderBytes = 20
	lanes := map[uint32]lane{}
	for {
		packet := make([]byte, 1500)
		n, err := from.Read(packet)
		if err != nil {
			return
		}
		w.mu.Lock()
		l := w.link
		w.mu.Unlock()
		ports := binary.BigEndian.Uint32(packet[ipHeaderBytes:])
		before := lanes[ports]
		after := lane{time.Now(), before.sent}
		if before.free.After(after.free) {
			after.free = before.free
		}
		if l.Rate > 0 {
			after.free = after.free.Add(time.Duration(8e9 * float64(n) / float64(l.Rate)))
		}
		if rand.Float64() >= float64(l.Loss) {
			after.sent = make(chan bool)
			time.AfterFunc(time.Until(after.free)+l.RTT/2, func() {
				if before.sent != nil {
					<-before.sent
				}
				_, _ = to.Write(packet[:n])
				close(after.sent)
			})
		}
		lanes[ports] = after
	}
}
