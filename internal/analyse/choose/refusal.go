package choose

import (
	"errors"
	"fmt"
	"strings"
)

// refusal says why nothing can be recommended, and what would change that.
func (a *Advice) refusal() error {
	job, patterns := "key exchange", "hybrid ml-kem"
	if a.Need.ForSignatures() {
		job, patterns = "signature", "ml-dsa slh-dsa"
	}
	if len(a.Excluded) == 0 {
		return fmt.Errorf("the results have no %s; measure some with keyrace run %s --out FILE", job, patterns)
	}
	text := fmt.Sprintf("no %s in the results can be recommended. %s", job, a.LeftOut())
	for _, alternative := range a.Alternatives {
		text += fmt.Sprintf(" With %s, the choice is %s.", alternative.Flags, alternative.Option.Scheme)
	}
	return errors.New(text)
}

// LeftOut returns a sentence that names the excluded schemes by reason, or "" if there are none.
func (a *Advice) LeftOut() string {
	if len(a.Excluded) == 0 {
		return ""
	}
	var reasons []string
	schemes := map[string][]string{}
	for _, e := range a.Excluded {
		if schemes[e.Reason] == nil {
			reasons = append(reasons, e.Reason)
		}
		schemes[e.Reason] = append(schemes[e.Reason], e.Scheme)
	}
	var parts []string
	for _, reason := range reasons {
		parts = append(parts, fmt.Sprintf("%s (%s)", strings.Join(schemes[reason], ", "), reason))
	}
	return "Left out: " + strings.Join(parts, "; ") + "."
}
