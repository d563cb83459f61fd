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

// scatterWith returns a chart in which one point has the name.
func scatterWith(name string) *Chart {
	return Scatter{X: testAxis, Y: testAxis, Points: []Point{{Label: name, X: 1, Y: 1}, {X: 9, Y: 9}, {X: 9, Y: 5}}}.Chart()
}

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
		Dots{Axis: testAxis, Baseline: 2, Rows: []Row{{Label: "a", Marks: []Mark{{name, bench.Estimate{Value: 1}}}}}}.Chart(),
		scatterWith(name),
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
	svg := string(testenv.Must(scatterWith("m&m").SVG()))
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
	pdf := testenv.Must(scatterWith(name + " 名🔑").PDF())
	reader := exec.CommandContext(t.Context(), "pdftotext", "-enc", "UTF-8", "-", "-")
	reader.Stdin = bytes.NewReader(pdf)
	if text, err := reader.Output(); err != nil || !strings.Contains(string(text), name+" ??") {
		t.Errorf("the PDF reads %q: %v", text, err)
	}
}

func TestWhatALogScaleCannotShowIsLeftOut(t *testing.T) {
	for _, x := range []float64{0, -1, math.Inf(1), math.NaN()} {
		dots := Dots{Axis: testAxis, Baseline: 1, Rows: []Row{{Marks: []Mark{{"a", bench.Estimate{Value: x}}}}}}
		scatter := Scatter{X: testAxis, Y: testAxis, Points: []Point{{X: 1, Y: x}, {X: 1, Y: 1}, {X: 2, Y: 2}}}
		if dots.Chart() != nil || scatter.Chart() != nil {
			t.Errorf("%v was drawn", x)
		}
	}
}

func TestTicks(t *testing.T) {
	for span, want := range map[[2]float64]string{
		{900, 2200}: "[900 1000 1100 1200 1300 1400 1600 1800 2000 2200]", {1, 200}: "[1 2 5 10 20 50 100 200]", {1, 1e12}: "[1 100 10000 1e+06 1e+08 1e+10 1e+12]",
	} {
		if got := fmt.Sprint(roundValues(span[0], span[1], 10)); got != want {
			t.Errorf("%v: got %s, want %s", span, got, want)
		}
	}
	got := texts(t, Dots{Axis: testAxis, Baseline: 800, Rows: []Row{{Marks: []Mark{{"a", bench.Estimate{Value: 1500}}}}}}.Chart())
	if !slices.Contains(got, "1 µs") || !slices.Contains(got, "1.2 µs") {
		t.Errorf("the ticks are %q", got)
	}
}

func TestAChartForOneColumnHasThatWidthAndLegibleText(t *testing.T) {
	const name = "a name that is too long to stand beside the marks"
	c := Dots{Axis: testAxis, Baseline: 1, Rows: []Row{{Label: name, Marks: []Mark{{"a", bench.Estimate{Value: 9}}}}}}.Chart()
	c = c.AtWidth(testenv.Must(ParseWidth("8,5 CM")))
	svg := string(testenv.Must(c.SVG()))
	if !strings.Contains(svg, `width="240.94pt"`) || !strings.Contains(svg, ">"+name+"<") {
		t.Error(svg)
	}
	if size := c.drawing().scale * fontSize; size < 7.99 {
		t.Errorf("the text has %v points", size)
	}
	for _, bad := range []string{"", "8.5", "1cm", "9m", "nan", "-9cm", "wide"} {
		if _, err := ParseWidth(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
