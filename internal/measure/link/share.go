package link

import (
	"errors"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// A Share is a part of a whole, from 0 to 1. It can be the value of a flag.
type Share float64

var sharePattern = lazy.Regexp(`^([0-9]*[.,]?[0-9]+) *(%?)$`)

// Set reads a share such as 1%, 0,5 % or 0.01.
func (s *Share) Set(text string) error {
	match := sharePattern().FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return errors.New("give a percentage, such as 1%")
	}
	value, err := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64)
	switch {
	case match[2] == "%":
		value /= 100
	case value >= 1:
		return errors.New("add the % sign, as in 1%")
	}
	if err != nil || value > 1 {
		return errors.New("the share must be from 0% to 100%")
	}
	*s = Share(value)
	return nil
}

// String returns the share as a percentage.
func (s Share) String() string { return strconv.FormatFloat(100*float64(s), 'g', 6, 64) + "%" }

// Type names the value in a command's help.
func (Share) Type() string { return "percent" }
