package resultfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestEveryWarningGetsDetails(t *testing.T) {
	const noisy = `"warning_details": [{"kind": "noisy", "rows": ["a/go/keygen"], "text": "A"}]`
	for fields, want := range map[string]string{
		`"warnings": null`:                   "[] []",
		`"warnings": ["A", "B", "A"]`:        "[A B A] [{other [] A} {other [] B} {other [] A}]",
		`"warnings": ["A", "B"], ` + noisy:   "[A B] [{noisy [a/go/keygen] A} {other [] B}]",
		noisy:                                "[A] [{noisy [a/go/keygen] A}]",
		`"warning_details": [{"text": "A"}]`: "[A] [{other [] A}]",
	} {
		results, err := parse([]byte(strings.Replace(small, `"unknown": [1]`, fields, 1)))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(results.Warnings, results.WarningDetails); got != want {
			t.Errorf("%s: got %s, want %s", fields, got, want)
		}
	}
}
