package render

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func TestLaTeXText(t *testing.T) {
	for text, want := range map[string]string{
		`\input{/etc/x}`: `\textbackslash{}input\{/etc/x\}`,
		"a_b & 5 % #1 $": `a\_b \& 5 \% \#1 \$`,
		"[1]* --time":    `{[}1{]}{*} -{}-{}time`,
		"^^5c\n":         `\textasciicircum{}\textasciicircum{}5c `,
		"Émile Щ":        `\'{E}mile ?`,
	} {
		if got := latexText(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestLaTeXCompiles(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("this needs pdflatex on the path")
	}
	var everyCharacter strings.Builder
	for r := range rune(0x250) {
		everyCharacter.WriteString(string(r) + " ")
	}
	long := fake.Results()
	for range 100 {
		fake.Row(long, "long", "[impl]", bench.OpSign, 1e4)
	}
	fake.Row(long, "odd", "impl", bench.OpSign, 1e4).Error = everyCharacter.String()
	paper := `\documentclass{article}\usepackage{booktabs}\begin{document}` + "\n" +
		written(t, "latex", long) + written(t, "latex", fake.Hostile()) + `\end{document}`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(paper), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-draftmode", "paper.tex")
	command.Dir = dir
	if log, err := command.CombinedOutput(); err != nil || strings.Contains(string(log), "Float too large") {
		t.Errorf("%v\n%s", err, log)
	}
}
