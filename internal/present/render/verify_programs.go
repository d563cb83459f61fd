package render

import (
	"fmt"

	"github.com/keyrace/keyrace/internal/analyse/verify"
)

// VerifyAgreement returns the line for one of a program's schemes. It says "ok" only if
// there was other code to agree with.
func VerifyAgreement(a verify.Agreement) string {
	switch {
	case a.Err != nil:
		return fmt.Sprintf("FAIL  %s by %s: %v", a.Scheme, a.Program, a.Err)
	case a.Reference == "":
		return fmt.Sprintf("      %s by %s: agrees with itself; no code of this scheme is built in", a.Scheme, a.Program)
	}
	return fmt.Sprintf("ok    %s by %s: agrees with %s", a.Scheme, a.Program, a.Reference)
}
