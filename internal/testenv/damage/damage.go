// Package damage lets a fuzzer corrupt a valid input. Random bytes seldom get past
// a length check or a JSON decoder; a valid input with a few faults does.
package damage

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
)

// Bytes returns valid with patch written over it from a position, which wraps
// around, and then made longer or shorter by so many bytes.
func Bytes(valid []byte, at uint16, patch []byte, grow int8) []byte {
	corrupted := bytes.Clone(valid)
	if len(corrupted) > 0 {
		copy(corrupted[int(at)%len(corrupted):], patch)
	}
	if grow < 0 {
		return corrupted[:max(len(corrupted)+int(grow), 0)]
	}
	return append(corrupted, make([]byte, grow)...)
}

// EditBytes is the length of one edit of [JSON] or [Value]: the field, which of its
// occurrences, and the new value.
const EditBytes = 3

// maxEdits keeps a document near enough to a valid one to be accepted.
const maxEdits = 8

// maxText keeps a document small, though an edit may put text in every row.
const maxText = 100

// JSON returns a valid document with the edits applied. Some of them put in text.
func JSON(t testing.TB, valid, edits []byte, text string) []byte {
	t.Helper()
	var document any
	if err := json.Unmarshal(valid, &document); err != nil {
		t.Fatal(err)
	}
	fields := map[string][]place{}
	collect(fields, "", document)
	var sorted [][]place
	for _, path := range slices.Sorted(maps.Keys(fields)) {
		sorted = append(sorted, fields[path])
	}
	apply(sorted, edits, text, func(p, first place, choice int, text string) {
		values := append(oddValues(p.value, text), nil, first.value)
		p.set(values[choice%len(values)])
	})
	corrupted, err := json.Marshal(document)
	if err != nil {
		t.Fatal(err)
	}
	return corrupted
}

// apply has corrupt change the occurrences of a field that each edit names. corrupt
// is also given the field's first occurrence, which it may copy.
func apply[P any](fields [][]P, edits []byte, text string, corrupt func(p, first P, choice int, text string)) {
	count := min(len(edits)/EditBytes, maxEdits)
	text = text[:min(len(text), maxText)]
	for edit := range slices.Chunk(edits[:count*EditBytes], EditBytes) {
		field, occurrence, choice := int(edit[0]), int(edit[1]), int(edit[2])
		all := fields[field%len(fields)]
		chosen := all // Half of the edits take every occurrence.
		if occurrence < 128 {
			chosen = []P{all[occurrence%len(all)]}
		}
		for _, p := range chosen {
			corrupt(p, all[0], choice, text)
		}
	}
}

// A place is where one value stands in a document.
type place struct {
	value any
	set   func(any)
}

// collect lists the places below value, by their paths without indices.
func collect(fields map[string][]place, path string, value any) {
	visit := func(path string, p place) {
		fields[path] = append(fields[path], p)
		collect(fields, path, p.value)
	}
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			visit(path+"."+name, place{value[name], func(v any) { value[name] = v }})
		}
	case []any:
		for i := range value {
			visit(path+"[]", place{value[i], func(v any) { value[i] = v }})
		}
	}
}

// oddValues returns values to put in the place of old, most of them of its type.
func oddValues(old any, text string) []any {
	switch old := old.(type) {
	case bool:
		return []any{!old, text}
	case string:
		return []any{"", text, old + text, old[:len(old)/4*2], old + old, strings.Repeat("f", len(old)), strings.Repeat("0", len(old)), 1}
	case []any:
		return []any{[]any{}, old[:len(old)/2], old[len(old)/2:], old[:min(len(old), 1)], slices.Concat(old, old)}
	case map[string]any:
		return []any{map[string]any{}, text}
	}
	return []any{0, 1, -1, 6, 5e-324, 1e-30, 1e-9, int64(1e9), int64(1e18), int64(1<<63 - 1), int64(-1 << 63), 1.7e308, -1.7e308}
}
