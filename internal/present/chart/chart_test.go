package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/testenv"
)

var testAxis = Axis{Format: quantity.Time}

func texts(t *testing.T, c *Chart) []string {
	t.Helper()
	var document struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(testenv.Must(c.SVG()), &document); err != nil {
		t.Fatal(err)
	}
	return document.Texts
}

func TestNamesStayText(t *testing.T) {
	const name = `</text><script>"&(\ 名`
	for _, c := range []*Chart{
		Dots{Axis: testAxis, Rows: []Row{{Label: "a", Marks: []Mark{{name, bench.Estimate{Value: 1}}}}}}.Chart(),
		Scatter{X: testAxis, Y: testAxis, Points: []Point{{Label: name, X: 1, Y: 1}}}.Chart(),
	} {
		if got := texts(t, c); !slices.Contains(got, name) {
			t.Errorf("the chart has %q", got)
		}
		if pdf, err := c.PDF(); err != nil || !bytes.HasPrefix(pdf, []byte("%PDF")) {
			t.Errorf("PDF: %v", err)
		}
	}
}

func TestEveryTextHasItsWidth(t *testing.T) {
	svg := string(testenv.Must(Scatter{X: testAxis, Y: testAxis, Points: []Point{{Label: "m&m", X: 1, Y: 1}}}.Chart().SVG()))
	// In Liberation Sans, m is 0.833 em wide and & 0.667.
	if strings.Count(svg, "<text ") != strings.Count(svg, " textLength=") || !regexp.MustCompile(`textLength="22.2"[^>]*>m&amp;m<`).MatchString(svg) {
		t.Error(svg)
	}
}

func TestPDFKeepsItsLetters(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("this needs pdftotext on the path")
	}
	const name = "Łódź Щит λ (é)"
	pdf := testenv.Must(Scatter{X: testAxis, Y: testAxis, Points: []Point{{Label: name + " 名🔑", X: 1, Y: 1}}}.Chart().PDF())
	reader := exec.CommandContext(t.Context(), "pdftotext", "-enc", "UTF-8", "-", "-")
	reader.Stdin = bytes.NewReader(pdf)
	if text, err := reader.Output(); err != nil || !strings.Contains(string(text), name+" ??") {
		t.Errorf("the PDF reads %q: %v", text, err)
	}
}

func TestWhatALogScaleCannotShowIsLeftOut(t *testing.T) {
	for _, x := range []float64{0, -1, math.Inf(1), math.NaN()} {
		dots := Dots{Axis: testAxis, Rows: []Row{{Marks: []Mark{{"a", bench.Estimate{Value: x}}}}}}
		scatter := Scatter{X: testAxis, Y: testAxis, Points: []Point{{X: 1, Y: x}}}
		if dots.Chart() != nil || scatter.Chart() != nil {
			t.Errorf("%v was drawn", x)
		}
	}
}

func TestTicks(t *testing.T) {
	for span, want := range map[[2]float64]string{
		{900, 2200}: "[1000 1500 2000]", {1, 200}: "[1 2 5 10 20 50 100 200]", {1, 1e12}: "[1 100 10000 1e+06 1e+08 1e+10 1e+12]",
	} {
		if got := fmt.Sprint(roundValues(span[0], span[1])); got != want {
			t.Errorf("%v: got %s, want %s", span, got, want)
		}
	}
	got := texts(t, Dots{Axis: testAxis, Rows: []Row{{Marks: []Mark{{"a", bench.Estimate{Value: 1500}}}}}}.Chart())
	if !slices.Contains(got, "1 µs") || !slices.Contains(got, "1.5 µs") {
		t.Errorf("the ticks are %q", got)
	}
}
