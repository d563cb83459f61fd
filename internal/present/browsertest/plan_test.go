package browsertest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/keyrace/keyrace/internal/testenv"
)

// saveChain writes a certificate for a host, and returns its path.
func saveChain(t *testing.T, host string) string {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: host}}
	der := testenv.Must(x509.CreateCertificate(rand.Reader, template, template, public, private))
	path := filepath.Join(t.TempDir(), "chain.pem")
	if err := os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// sheets prints the page and counts the sheets.
func (p *page) sheets(paper chromedp.PaperSize) int {
	p.t.Helper()
	pdf, err := chromedp.Run(p.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(paper)))
	if err != nil {
		p.t.Fatal(err)
	}
	return len(regexp.MustCompile(`/Type\s*/Page\b`).FindAll(pdf, -1))
}

func TestPlan(t *testing.T) {
	const markup = `<script>alert(1)</script><img src=x>`
	for name, args := range map[string][]string{
		"usual": {"--certificates", "3", "--loss", "1%"},
		"crowded": {
			"--chain", saveChain(t, markup+strings.Repeat("W", 200)), "--signature", "ecdsa,rsa,ml-dsa,slh-dsa-*f,slh-dsa-*128s",
			"--issuer", "ecdsa-p384", "--client-certificates", "2", "--resumed", "40%", "--quic", "--handshakes", "1e6", "--rate", "5kbit",
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "plan.html")
			runKeyrace(t, append([]string{"plan", "--time", "1ms", "--rounds", "1", "--out", path}, args...)...)
			p := openPage(t, path)
			if a4, letter := p.sheets(chromedp.PaperA4), p.sheets(chromedp.PaperLetter); a4 != 1 || letter != 1 {
				t.Errorf("the page takes %d sheets of A4, and %d of US Letter", a4, letter)
			}
			text := evaluate[string](p, `document.body.innerText`)
			if !strings.Contains(text, "Where the cliff is") || strings.Contains(text, markup) != (name == "crowded") {
				t.Errorf("the page reads:\n%s", text)
			}
			if active := evaluate[int](p, `document.querySelectorAll("script, img").length`); active != 0 {
				t.Errorf("the page has %d scripts or images", active)
			}
			const overflowing = `[...document.querySelectorAll("td, th")].filter((c) => c.scrollWidth > c.clientWidth).map((c) => c.textContent)`
			if cells := evaluate[[]string](p, overflowing); len(cells) > 0 {
				t.Errorf("these overflow their cells: %q", cells)
			}
			p.checkBasics()
		})
	}
}
