package link

import (
	"errors"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
	"github.com/keyrace/keyrace/internal/base/quantity"
)

// A Rate is in bits a second. It can be the value of a flag.
type Rate float64

// The range of a rate.
const (
	MinRate Rate = 1
	MaxRate Rate = 1e13
)

// A capital B alone could mean bytes, so it is not accepted.
var ratePattern = lazy.Regexp(`^([0-9]*[.,]?[0-9]+) *((?i:[kmg]?))(?:(?i:bits?|bits?/s)|bps|b/s|)$`)

// ambiguous matches a comma that may separate thousands.
var ambiguous = lazy.Regexp(`^[1-9][0-9]{0,2},[0-9]{3}$`)

var prefixes = map[string]Rate{"": 1, "k": 1e3, "m": 1e6, "g": 1e9}

// Set reads a rate such as 5.5kbit, 10 Mbit/s or 9600.
func (r *Rate) Set(text string) error {
	match := ratePattern().FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return errors.New("give bits a second, such as 5.5kbit, 10mbit or 1gbit")
	}
	if ambiguous().MatchString(match[1]) {
		return errors.New("the comma could mark thousands or decimals; leave it out, or use a point")
	}
	value, err := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64)
	rate := Rate(value) * prefixes[strings.ToLower(match[2])]
	if err != nil || rate < MinRate || rate > MaxRate {
		return errors.New("the rate must be from 1bit to 10000gbit")
	}
	*r = rate
	return nil
}

// String returns the rate with its unit, or "" for no limit.
func (r Rate) String() string {
	if r == 0 {
		return ""
	}
	return quantity.Scaled(float64(r), "bit/s", "kbit/s", "Mbit/s", "Gbit/s")
}

// Type names the value in a command's help.
func (Rate) Type() string { return "rate" }
