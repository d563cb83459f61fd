// Package leak tests that printing a private key does not show its secret.
//
// It takes a sample of every array of numbers that can be reached from the key, so it
// needs to know neither the key's layout nor its encoding, and looks for the samples in
// what fmt, log/slog and encoding/json make of the key.
package leak

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"
)

// Check fails if a key, which is a pointer, can be printed with any verb, however it is held.
func Check(t *testing.T, key any) {
	t.Helper()
	report(t, key, find(key, false))
}

// CheckFlat is Check for a key that has no pointer behind which to hide its secret. It
// leaves out the cases in which fmt calls no method of the key.
func CheckFlat(t *testing.T, key any) {
	t.Helper()
	report(t, key, find(key, true))
}

func report(t *testing.T, key any, leaks []string) {
	t.Helper()
	if len(leaks) > 0 {
		t.Errorf("%T is printed in %d ways, such as %s", key, len(leaks), leaks[0])
	}
}

type (
	exported   struct{ Key any }
	unexported struct{ key any }
)

// A holder is a value that holds a key.
type holder struct {
	name  string
	value any
	// suits reports whether fmt, given a verb, either calls the key's methods or
	// prints only its address.
	suits func(verb rune) bool
}

func holders(key any) []holder {
	except := func(verbs string) func(rune) bool {
		return func(verb rune) bool { return !strings.ContainsRune(verbs, verb) }
	}
	never := func(rune) bool { return false }
	forPointers := func(verb rune) bool { return strings.ContainsRune("vbodxXT", verb) }
	value := reflect.ValueOf(key).Elem().Interface()
	return []holder{
		{"a pointer", key, except("w")},
		{"a value", value, except("pw")},
		{"a slice", []any{key, value}, except("w")},
		{"a map", map[int]any{0: key, 1: value}, except("w")},
		{"exported fields", &exported{[]exported{{key}, {value}}}, except("w")},
		{"a pointer in an unexported field", unexported{key}, forPointers},
		{"a value in an unexported field", unexported{value}, never},
		{"nested unexported fields", &unexported{map[int]any{0: []any{key, value, &unexported{key}}}}, never},
	}
}

// find names each way of printing that shows a part of the key.
func find(key any, flat bool) (leaks []string) {
	samples := sample(key)
	if len(samples) == 0 {
		panic(fmt.Sprintf("leak: %T holds nothing to look for", key))
	}
	// A verb that does not suit its argument is reported with %v, and JSON has forms of its own.
	var common []string
	for _, s := range samples {
		common = append(common, s.spellings("%v")...)
		common = append(common, s.spellings("%#v")...)
		common = append(common, s.inJSON())
	}

	all := holders(key)
	for _, verb := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		for _, flag := range []string{"", "+", "#"} {
			format := "%" + flag + string(verb)
			var spellings []string
			for _, s := range samples {
				spellings = append(spellings, s.spellings(format)...)
			}
			for _, h := range all {
				if flat && !h.suits(verb) {
					continue
				}
				text := fmt.Sprintf(format, h.value)
				if containsAny(text, spellings) || containsAny(text, common) {
					leaks = append(leaks, format+" of "+h.name)
				}
			}
		}
	}
	for _, h := range all {
		if flat && !h.suits('v') {
			continue
		}
		if containsAny(logged(h.value), common) {
			leaks = append(leaks, "a log of "+h.name)
		}
	}
	return leaks
}

func logged(value any) string {
	var text strings.Builder
	slog.New(slog.NewTextHandler(&text, nil)).Info("", "key", value)
	slog.New(slog.NewJSONHandler(&text, nil)).Info("", "key", value)
	_ = json.NewEncoder(&text).Encode(value) // A value that JSON refuses does not leak.
	return text.String()
}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// A run is the first numbers of an array or slice, as a slice of their own type.
type run struct{ reflect.Value }

// A run is long enough not to turn up by chance. Both limits are multiples of three bytes, a group of base64.
const minRun, maxRun = 6, 24

// spellings returns the run as fmt prints it, without what stands around a whole slice.
// A verb that shows no numbers has none.
func (r run) spellings(format string) []string {
	if strings.ContainsAny(format, "Tpw") {
		return nil
	}
	text := fmt.Sprintf(format, r.Interface())
	if format == "%#v" {
		_, text, _ = strings.Cut(text, "{")
	}
	return []string{strings.Trim(text, "[]}\"`")}
}

func (r run) inJSON() string {
	if b, ok := r.Interface().([]byte); ok {
		return base64.StdEncoding.EncodeToString(b[:len(b)/3*3])
	}
	return strings.ReplaceAll(r.spellings("%v")[0], " ", ",")
}

// sample returns a run of each array of numbers that can be reached from a key. Of an
// array of arrays it takes the first few, and it leaves out runs of zeros.
func sample(key any) (runs []run) {
	seen := map[reflect.Value]bool{}
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			if !seen[v.Elem()] {
				seen[v.Elem()] = true
				walk(v.Elem())
			}
		case reflect.Struct:
			for i := range v.NumField() {
				walk(v.Field(i))
			}
		case reflect.Array, reflect.Slice:
			if r, ok := runOf(v); ok {
				runs = append(runs, r)
				return
			}
			for i := range min(v.Len(), 2) {
				walk(v.Index(i))
			}
		}
	}
	walk(reflect.ValueOf(key))
	return runs
}

// runOf returns the first numbers of v. It is not ok if they are too few, all zero, or not integers.
func runOf(v reflect.Value) (r run, ok bool) {
	size := min(v.Len(), maxRun)
	if size < minRun {
		return run{}, false
	}
	r = run{reflect.MakeSlice(reflect.SliceOf(v.Type().Elem()), size, size)}
	for i := range size {
		number := v.Index(i)
		switch {
		case number.CanInt():
			r.Index(i).SetInt(number.Int())
		case number.CanUint():
			r.Index(i).SetUint(number.Uint())
		default:
			return run{}, false
		}
		ok = ok || !r.Index(i).IsZero()
	}
	return r, ok
}
