package render

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"github.com/keyrace/keyrace/internal/analyse/plan"
	"github.com/keyrace/keyrace/internal/base/quantity"
)

var (
	//go:embed page/plan.html
	planTemplate string
	//go:embed page/plan.css
	planStyle string
)

// A planPage is what the template shows.
type planPage struct {
	Service, Method, Machine string
	Warnings                 []string
	Steps                    []planStep
	Advice                   []planAdvice
	Tables                   []planPageTable
	// Dense is set if the rows must be closer to fit on one sheet.
	Dense bool
}

// A planStep is one stage of the move, with its headline figures.
type planStep struct {
	Title, Choice, Class              string
	Latency, RoundTrips, Bytes, Cores string
}

type planPageTable struct {
	Title, Subject string
	Rows           []planPageRow
}

type planPageRow struct {
	Name, Class string
	// Bar is the server's flight and Limit its limit, in percent of a cell.
	Bar, Limit float64
	Over       bool
	Figures    []string
}

// Headings names the Figures of a row.
func (planPage) Headings() []string {
	return []string{"bytes", "round trips*", "median*", "p99*", "client CPU", "server CPU", "cores", "keyrace go cores*"}
}

// writePlanPage writes one page that needs no other file, and prints on one sheet.
func writePlanPage(w io.Writer, p *plan.Plan) error {
	const roomyRows = 22
	page := planPage{
		Service: describeService(p), Method: planMethod(p), Machine: machineLine(p.Machine), Warnings: p.Warnings, Advice: adviceFor(p),
		Steps: []planStep{newPlanStep("Today", "today", p.Today), newPlanStep("Turn on now", "now", p.Recommended)},
	}
	if o, ok := nextStep(p); ok && o.Signature != p.Today.Signature {
		page.Steps = append(page.Steps, newPlanStep("Later: post-quantum certificates", "later", o))
	}
	groups, signatures, titles := p.WithSignature(p.Today.Signature), p.WithGroup(p.Recommended.Group), planTables(p)
	page.Tables = []planPageTable{
		{titles[0].Title, "group", mapped(groups, func(o plan.Option) planPageRow { return newPlanPageRow(p, o.Group, o) })},
		{titles[1].Title, "signature", mapped(signatures, func(o plan.Option) planPageRow { return newPlanPageRow(p, o.Signature, o) })},
	}
	page.Dense = len(groups)+len(signatures) > roomyRows
	t, err := template.New("plan").Funcs(template.FuncMap{
		"plain": Plain,
		"style": func() template.CSS { return template.CSS(planStyle) },
	}).Parse(planTemplate)
	if err != nil {
		return err
	}
	return t.Execute(w, page)
}

func newPlanStep(title, class string, o plan.Option) planStep {
	return planStep{
		Title: title, Class: class, Choice: o.Group + " with " + o.Signature,
		Latency: quantity.Time(o.LatencyNS), RoundTrips: counted(o.RoundTrips, "round trip"), Bytes: grouped(o.Bytes), Cores: cores(o.Cost),
	}
}

func newPlanPageRow(p *plan.Plan, name string, o plan.Option) planPageRow {
	// Every bar has one scale, on which the recommended option's limit is at a third.
	percent := func(size int) float64 { return min(100*float64(size)/float64(3*p.Recommended.LimitBytes), 100) }
	row := planPageRow{
		Name: name, Bar: percent(o.FlightBytes), Limit: percent(o.LimitBytes), Over: o.FlightBytes > o.LimitBytes,
		Figures: []string{
			grouped(o.Bytes), fmt.Sprint(o.RoundTrips), quantity.Time(o.LatencyNS), quantity.Time(o.P99NS),
			cpuTime(o.Cost, o.Client), cpuTime(o.Cost, o.Server), cores(o.Cost), cores(o.Keyrace),
		},
	}
	if o.Choice == p.Recommended.Choice && p.Service.Issuer == "" {
		row.Class = "now"
	}
	return row
}
