package browsertest

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// The size of the window, in pixels, is a phone's.
const windowWidth, windowHeight = 390, 800

// runKeyrace runs the repository's command. Paths in args must be absolute.
func runKeyrace(t *testing.T, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"run", "./cmd/keyrace"}, args...)...)
	cmd.Dir = "../../.."
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("keyrace %q: %v\n%s", args, err, output)
	}
}

// A page is a file that is open in the browser.
type page struct {
	t   *testing.T
	ctx context.Context

	mu sync.Mutex
	// messages has the page's exceptions and whatever it logged.
	messages []string
	requests []string
}

// startBrowser starts a browser for the length of the test, or skips the test.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("this needs chromium on the path")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

// openPage loads a file in a new browser.
func openPage(t *testing.T, path string) *page {
	t.Helper()
	p := &page{t: t, ctx: startBrowser(t)}
	if err := chromedp.Listen(p.ctx, p.record); err != nil {
		t.Fatal(err)
	}
	url := "file://" + filepath.ToSlash(path)
	if err := chromedp.Do(p.ctx, chromedp.EmulateViewport(windowWidth, windowHeight), chromedp.Navigate(url)); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *page) record(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown, *runtime.EventConsoleAPICalled, *log.EventEntryAdded:
		p.messages = append(p.messages, fmt.Sprintf("%+v", e))
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "data:") {
			p.requests = append(p.requests, e.Request.URL)
		}
	}
}

// evaluate runs JavaScript in the page, and returns the value of its last expression.
func evaluate[T any](p *page, script string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

// listOverlaps lists the pairs of texts in one chart that overlap on the screen. What
// a font's line has beyond 12 pixels is blank space above and below its letters.
const listOverlaps = `[...document.querySelectorAll("svg")].flatMap((svg) => {
	const texts = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
	const across = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
	const blank = (a, b) => Math.max(0, Math.min(a.height, b.height) - 12);
	const down = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) - blank(a, b);
	return texts.flatMap(([name, a], i) => texts.slice(0, i)
		.filter(([, b]) => across(a, b) > 1 && down(a, b) > 1)
		.map(([other]) => name + " and " + other));
})`

// useWiderFont shows the charts as a reader sees them who has none of the fonts that they name.
const useWiderFont = `document.querySelectorAll("svg").forEach((svg) => { svg.style.font = "bold 9.5px monospace"; });`

// checkBasics checks what must hold for every page. Call it last, since it changes
// the font, and reports any error that the test's own actions have caused.
func (p *page) checkBasics() {
	p.t.Helper()
	if overlaps := evaluate[[]string](p, listOverlaps); len(overlaps) > 0 {
		p.t.Errorf("labels overlap: %q", overlaps)
	}
	if overlaps := evaluate[[]string](p, useWiderFont+listOverlaps); len(overlaps) > 0 {
		p.t.Errorf("labels overlap in a wider font: %q", overlaps)
	}
	if width := evaluate[int](p, `document.documentElement.scrollWidth`); width > windowWidth {
		p.t.Errorf("the page is %d pixels wide in a window of %d", width, windowWidth)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.messages) > 0 {
		p.t.Errorf("the console has %q", p.messages)
	}
	if len(p.requests) != 1 {
		p.t.Errorf("the browser requested %q, want the page alone", p.requests)
	}
}
