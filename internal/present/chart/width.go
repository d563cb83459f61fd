package chart

import (
	"fmt"
	"strings"

	"gonum.org/v1/plot/vg"
)

// A Width is that of a printed chart, in points. Zero means the default, 22.6 cm.
type Width vg.Length

// PhoneWidth gives text of about 11 pixels when the chart fills a phone's screen.
const PhoneWidth Width = 255

// ParseWidth reads a width such as 8.5cm.
func ParseWidth(text string) (Width, error) {
	const least, most = 5 * vg.Centimeter, 100 * vg.Centimeter
	plain := strings.NewReplacer(",", ".", " ", "").Replace(strings.ToLower(text))
	width, err := vg.ParseLength(plain)
	// A comparison with NaN is false, so it is refused too.
	inRange := width >= least && width <= most
	if err != nil || !inRange {
		return 0, fmt.Errorf("--width must be from 5cm to 100cm, such as 8.5cm, 85mm, 3.3in or 240pt, not %q", text)
	}
	return Width(width), nil
}
