package powerlog

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// largest bounds a believable figure, so that no sum overflows. Unix time in
// nanoseconds is below it.
const largest = 1e19

var (
	// numeral splits a cell into its sign, digits and marks, exponent and unit.
	numeral = lazy.Regexp(`^([-+−]?)([.,]?\d[\d.,'’ \x{a0}\x{202f}]*?)([eE][-+]?\d+)?[ \x{a0}]*(\pL*)$`)
	// grouped matches whole numbers in groups of three, by the mark that follows them.
	grouped = map[byte]func() *regexp.Regexp{
		'.': lazy.Regexp(`^[1-9]\d{0,2}((,\d{3})+|(['’ \x{a0}\x{202f}]\d{3})+)$`),
		',': lazy.Regexp(`^[1-9]\d{0,2}((\.\d{3})+|(['’ \x{a0}\x{202f}]\d{3})+)$`),
	}
)

// cell returns the column's cell in a row, which is empty if the row is too short.
func (c *column) cell(cells []string) string {
	if c.index >= len(cells) {
		return ""
	}
	return cells[c.index]
}

// value returns the column's figure in a row of t, in watts, joules, amperes, volts
// or seconds. ok is false if it has none.
func (c *column) value(t *table, cells []string) (x float64, ok bool, err error) {
	x, unitText, ok, err := c.number(t, c.cell(cells))
	if !ok {
		return 0, false, err
	}
	if unitText == "" && c.unitColumn != nil {
		unitText = c.unitColumn.cell(cells)
	}
	u := c.unit
	if unitText != "" {
		u = unitOf(unitText)
		if u.of == unknown || u.of != c.unit.of {
			return 0, false, fmt.Errorf("the unit %.20q does not fit the column %.40q", unitText, c.name)
		}
	}
	return x * cmp.Or(u.scale, 1), true, nil
}

// number splits a cell into its number and the unit after it.
func (c *column) number(t *table, cell string) (x float64, unitText string, ok bool, err error) {
	// Most cells are bare numbers, with the mark of those before.
	if c.mark == '.' || !strings.Contains(cell, ".") {
		bare := cell
		if c.mark == ',' {
			bare = strings.Replace(cell, ",", ".", 1)
		}
		if x, err := strconv.ParseFloat(bare, 64); err == nil {
			return x, "", math.Abs(x) < largest, nil
		}
	}
	parts := numeral().FindStringSubmatch(cell)
	if parts == nil {
		return 0, "", false, nil
	}
	sign, digits, exponent := strings.Replace(parts[1], "−", "-", 1), parts[2], parts[3]
	if err := c.learnMark(t, digits, exponent != ""); err != nil {
		return 0, "", false, err
	}
	plain, ok := withPoint(digits, c.mark)
	x, err = strconv.ParseFloat(sign+plain+exponent, 64)
	return x, parts[4], ok && err == nil && math.Abs(x) < largest, nil
}

// learnMark settles the decimal mark, if the digits have a mark at all. Where they
// could be read both ways, as 1,234 can, the rest of the column decides, and then
// the other columns.
func (c *column) learnMark(t *table, digits string, hasExponent bool) error {
	mark := evidentMark(digits)
	c.mark = cmp.Or(c.mark, decimalMarks[t.Decimal], mark)
	if mark != 0 && mark != c.mark {
		return fmt.Errorf("%.40q has the decimal mark %q, but the column is read with %q; save the log with one mark "+
			"and no thousands separators", digits, mark, c.mark)
	}
	i := strings.IndexAny(digits, ".,")
	if c.mark != 0 || i < 0 {
		return nil
	}
	c.mark = commonMark(t.head, []*column{c})
	// No known tool groups its digits, and no locale has both commas between
	// cells and points between thousands.
	if c.mark == 0 && (hasExponent || t.tool != toolCSV || t.separator == "," && digits[i] == '.') {
		c.mark = digits[i]
	}
	c.mark = cmp.Or(c.mark, t.mark)
	if c.mark == 0 {
		return fmt.Errorf("the %q in %.40q may mark decimals or thousands; give the decimal mark with --decimal point or --decimal comma",
			digits[i], digits)
	}
	return nil
}

// commonMark returns the decimal mark that some columns' cells show, or zero if
// they show none or both.
func commonMark(rows [][]string, columns []*column) byte {
	var common byte
	for _, cells := range rows {
		for _, c := range columns {
			digits := strings.TrimRightFunc(strings.TrimPrefix(c.cell(cells), "-"), notDigit)
			if !strings.ContainsAny(digits, ".,") {
				continue
			}
			mark := evidentMark(digits)
			if mark != 0 && common != 0 && mark != common {
				return 0
			}
			common = cmp.Or(common, mark)
		}
	}
	return common
}

// evidentMark returns the only decimal mark with which digits are a number, or zero.
func evidentMark(digits string) byte {
	_, point := withPoint(digits, '.')
	_, comma := withPoint(digits, ',')
	switch {
	case point == comma:
		return 0
	case point:
		return '.'
	}
	return ','
}

// withPoint returns digits with a decimal point for mark, and no thousands
// separators. It fails unless they are a number with that mark.
func withPoint(digits string, mark byte) (string, bool) {
	if mark == 0 {
		mark = '.'
	}
	whole, fraction, _ := strings.Cut(digits, string(mark))
	if !allDigits(whole) && grouped[mark]().MatchString(whole) {
		whole = digitsOf(whole)
	}
	return whole + "." + fraction, allDigits(whole) && allDigits(fraction)
}

func notDigit(r rune) bool { return r < '0' || r > '9' }

func allDigits(text string) bool { return !strings.ContainsFunc(text, notDigit) }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func digitsOf(text string) string { return strings.Join(strings.FieldsFunc(text, notDigit), "") }
