package bench

// A Table sets a study's figures beside ours.
type Table struct {
	Title  string   `json:"title"`
	Header []string `json:"header"`
	// Rows has the text for people to read. Every results file has it.
	Rows [][]string `json:"rows"`
	// Cells has the same rows as data. A results file may lack it.
	Cells [][]Cell `json:"cells,omitempty"`
	Note  string   `json:"note,omitempty"`
}

// A Cell is one entry of a table: a number with its unit, or text, or missing.
type Cell struct {
	Kind CellKind `json:"kind"`
	Text string   `json:"text,omitempty"`
	// Value is set for each kind of number, and Low and High where it has a 95 % interval.
	Value *float64 `json:"value,omitempty"`
	Low   *float64 `json:"low,omitempty"`
	High  *float64 `json:"high,omitempty"`
	// Unit is empty for a bare number, such as a rank.
	Unit Unit `json:"unit,omitempty"`
	// Mean marks the time of a random op, which is a mean and not a median.
	Mean  bool      `json:"mean,omitempty"`
	Style CellStyle `json:"style,omitempty"`
}

// A CellKind says what a cell holds.
type CellKind string

const (
	// CellText holds words, or nothing.
	CellText CellKind = "text"
	// CellMissing stands for a figure that was not measured or not published.
	CellMissing CellKind = "missing"
	// CellNumber holds a figure that was published or counted, and so has no interval.
	CellNumber CellKind = "number"
	// CellMeasured holds a measurement. It has an interval unless there were too few values.
	CellMeasured CellKind = "measured"
	// CellEstimate holds an energy worked out from time and an assumed power.
	CellEstimate CellKind = "estimate"
)

// A Unit is what a cell's number counts.
type Unit string

// The units.
const (
	UnitNanoseconds  Unit = "ns"
	UnitJoules       Unit = "J"
	UnitWatts        Unit = "W"
	UnitRatio        Unit = "x"
	UnitBytes        Unit = "bytes"
	UnitBits         Unit = "bits"
	UnitInstructions Unit = "instructions"
)

// A CellStyle says how to show a number to people. It never changes the number's
// meaning. With no style, a number is shown with its interval, in the unit that fits.
type CellStyle string

const (
	// StyleBrief shows the value alone, which keeps a wide table narrow.
	StyleBrief CellStyle = "brief"
	// StyleLogBar draws a time as a bar, on a logarithmic axis that its column shares.
	StyleLogBar CellStyle = "log-bar"
)
