package resultfile

import (
	"math"
	"reflect"
	"strings"

	"github.com/keyrace/keyrace/bench"
)

// plausible reports whether x is a figure that a race can give. The limits keep
// products and ratios of a few figures finite; 1e18 ns is about thirty years.
func plausible(x float64) bool { return x == 0 || x >= 1e-30 && x <= 1e18 }

// ruleFor returns the test of a field's numbers.
func ruleFor(of reflect.Type, field string) func(float64) bool {
	switch {
	case of == reflect.TypeFor[bench.Claim](), of == reflect.TypeFor[bench.Cell]():
		return func(float64) bool { return true } // They are only shown.
	case of == reflect.TypeFor[bench.Energy]() && (field == "Low" || field == "High"):
		return func(x float64) bool { return x >= 0 } // Two windows can give a very wide interval.
	case of == reflect.TypeFor[bench.Window]() && field == "Joules":
		return func(x float64) bool { return plausible(math.Abs(x)) } // A log's power can dip below zero.
	}
	return plausible
}

// outOfRange returns the path of the first number in a struct that fails its rule,
// such as "ns.median", or else "". It walks the types, so that a new field
// is checked without a change here.
func outOfRange(v reflect.Value) string {
	for field, value := range v.Fields() {
		if !field.IsExported() {
			continue
		}
		if below, ok := checkValue(value, ruleFor(v.Type(), field.Name)); !ok {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return strings.Trim(name+"."+below, ".")
		}
	}
	return ""
}

// checkValue applies a rule to the numbers in v. If one fails, path leads to it from v.
func checkValue(v reflect.Value, rule func(float64) bool) (path string, ok bool) {
	switch v.Kind() {
	case reflect.Pointer:
		return checkValue(v.Elem(), rule)
	case reflect.Slice:
		for i := range v.Len() {
			if path, ok := checkValue(v.Index(i), rule); !ok {
				return path, false
			}
		}
	case reflect.Struct:
		path = outOfRange(v)
		return path, path == ""
	case reflect.Int, reflect.Int64:
		return "", rule(float64(v.Int()))
	case reflect.Float64:
		return "", rule(v.Float())
	}
	return "", true
}
