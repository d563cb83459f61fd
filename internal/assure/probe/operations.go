package main

import (
	"regexp"
	"slices"
	"strings"
)

// An operation draws its secrets from crypto/rand, publishes whatever would be sent,
// and returns a result that is still secret.
type operation struct {
	name string
	run  func() []byte
	// prepare, if it is set, comes before run and is not traced.
	prepare func()
}

// operations returns those whose names match a regular expression or, if the
// pattern starts with "!", those whose names do not.
func operations(pattern string) []operation {
	all := slices.Concat(exchanges(), signatures(), hashBasedSignatures(), keyFiles(), kernels())

	expression, negated := strings.CutPrefix(pattern, "!")
	matches := regexp.MustCompile(expression).MatchString
	return slices.DeleteFunc(all, func(op operation) bool { return matches(op.name) == negated })
}
