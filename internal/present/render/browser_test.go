package render

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

// crowd returns a race of n schemes, with figures for every chart.
func crowd(n int) *bench.Results {
	r, random := fake.Results(), testenv.Random("crowd")
	statuses := []bench.Status{bench.StatusStandard, bench.StatusCandidate, bench.StatusClassical, bench.StatusBroken, ""}
	for i := range n {
		name, ns := fmt.Sprint("some-scheme-", i), math.Pow(10, 3.5+4*random.Float64())
		r.Schemes = append(r.Schemes, fake.KEM(name, statuses[i%5], bench.Count(i%6), bench.Count(32<<random.IntN(10))))
		for _, row := range fake.Exchange(r, name, ours, ns, 2*ns, ns/2) {
			row.HeapBytes, row.StackBytes = new(ns), new(4000+i)
			row.Energy = &bench.Energy{Joules: row.NS.Median * 1e-8}
		}
		fake.Exchange(r, name, "peer", 3*ns, 3*ns, ns)
	}
	return r
}

// collisions lists the pairs of texts in one chart that overlap on the screen. What
// a font's line has beyond 12 pixels is blank space above and below its letters.
const collisions = `[...document.querySelectorAll("svg")].flatMap((svg) => {
	const texts = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
	const across = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
	const down = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) - Math.max(0, Math.min(a.height, b.height) - 12);
	return texts.flatMap(([name, a], i) => texts.slice(0, i)
		.filter(([, b]) => across(a, b) > 1 && down(a, b) > 1)
		.map(([other]) => name + " and " + other));
})`

// widerFont stands for a reader who has none of the fonts that a chart names.
const widerFont = `document.querySelectorAll("svg").forEach((svg) => { svg.style.font = "bold 9.5px monospace"; });`

func browser(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("this needs chromium on the path, and no -short")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func evaluate[T any](ctx context.Context, t *testing.T, expression string) T {
	t.Helper()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestPageInABrowser(t *testing.T) {
	ctx := browser(t)
	path := filepath.Join(t.TempDir(), "page.html")
	var page strings.Builder
	if err := NewReport([]Run{{"few", crowd(5)}, {"many", crowd(100)}, {"<b>", hostile()}}).WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
		t.Fatal(err)
	}

	var mu sync.Mutex
	var faults, requests []string
	err := chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown, *runtime.EventConsoleAPICalled, *log.EventEntryAdded:
			faults = append(faults, fmt.Sprintf("%+v", e))
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, "data:") {
				requests = append(requests, e.Request.URL)
			}
		}
	})

	if err == nil {
		err = chromedp.Do(ctx, chromedp.EmulateViewport(390, 800), chromedp.Navigate("file://"+filepath.ToSlash(path)))
	}
	if err != nil {
		t.Fatal(err)
	}

	const section = `document.querySelectorAll("section")[1]`
	const sortByTime = `[...` + section + `.querySelectorAll("button")].find((b) => b.textContent === "time").click();
		[...` + section + `.querySelectorAll("[data-key]")].map((cell) => Number(cell.dataset.key))`
	rising, falling := evaluate[[]float64](ctx, t, sortByTime), evaluate[[]float64](ctx, t, sortByTime)
	overlaps := evaluate[[]string](ctx, t, collisions)
	overlaps = append(overlaps, evaluate[[]string](ctx, t, widerFont+collisions)...)
	charts := evaluate[int](ctx, t, section+`.querySelectorAll("svg").length`)
	scripts := evaluate[int](ctx, t, `document.scripts.length`)
	pageWidth := evaluate[int](ctx, t, `document.documentElement.scrollWidth`)
	slices.Reverse(falling)
	if len(rising) != 800 || !slices.IsSorted(rising) || !slices.Equal(rising, falling) {
		t.Errorf("%d rows do not sort by time", len(rising))
	}
	if charts != 6 || scripts != 1 || pageWidth > 390 {
		t.Errorf("%d charts, %d scripts, %d pixels wide on a phone", charts, scripts, pageWidth)
	}
	mu.Lock()
	defer mu.Unlock()
	if len(faults)+len(overlaps) > 0 || len(requests) != 1 {
		t.Errorf("errors: %q\nrequests, the page's included: %q\nlabels that collide: %q", faults, requests, overlaps)
	}
}
