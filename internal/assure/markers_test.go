package assure

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// markerSyntax matches a marker's kind, its optional operand and its reason.
// The package doc describes the kinds.
var markerSyntax = regexp.MustCompile(`^//assure:(public|public-rejections|public-division)(?:\((\S+)\))? \S`)

// A marker is a comment that says what is public in the statement or function below it.
type marker struct {
	kind, operand string
	node          ast.Node
}

// A source is a parsed Go file, and the text to insert in it.
type source struct {
	path, text string
	positions  *token.File
	tree       *ast.File
	insertions []insertion
}

type insertion struct {
	offset int
	text   string
}

// parseFilesWith parses the shipped Go files under dir that contain a text.
func parseFilesWith(t *testing.T, o overlay, dir, text string) (sources []*source) {
	t.Helper()
	for _, path := range shippedFiles(t, dir, ".go") {
		s := &source{path: path, text: o.read(t, path)}
		if !strings.Contains(s.text, text) {
			continue
		}
		files := token.NewFileSet()
		tree, err := parser.ParseFile(files, path, s.text, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		s.tree, s.positions = tree, files.File(tree.Pos())
		sources = append(sources, s)
	}
	return sources
}

func (s *source) textOf(node ast.Node) string {
	return s.text[s.positions.Offset(node.Pos()):s.positions.Offset(node.End())]
}

func (s *source) insert(at token.Pos, text string) {
	s.insertions = append(s.insertions, insertion{s.positions.Offset(at), text})
}

// edited returns the text with its insertions.
func (s *source) edited() string {
	slices.SortStableFunc(s.insertions, func(a, b insertion) int { return cmp.Compare(a.offset, b.offset) })
	text := s.text
	for _, next := range slices.Backward(s.insertions) {
		text = text[:next.offset] + next.text + text[next.offset:]
	}
	return text
}

func (s *source) markers(t *testing.T) (markers []marker) {
	t.Helper()
	for _, group := range s.tree.Comments {
		for _, comment := range group.List {
			if !strings.HasPrefix(strings.TrimLeft(comment.Text, "/ "), "assure:") {
				continue
			}
			place := s.positions.Position(comment.Pos())
			parts := markerSyntax.FindStringSubmatch(comment.Text)
			if parts == nil {
				t.Fatalf("%s: a marker is //assure:KIND or //assure:KIND(OPERAND), and then its reason", place)
			}
			indent := s.text[place.Offset-place.Column+1 : place.Offset]
			node := s.nodeOnLine(s.positions.Line(group.End()) + 1)
			if node == nil || strings.TrimSpace(indent) != "" {
				t.Fatalf("%s: a marker has a line of its own, just above a statement", place)
			}
			markers = append(markers, marker{kind: parts[1], operand: parts[2], node: node})
		}
	}
	return markers
}

// nodeOnLine returns the outermost statement or function that starts on a line.
func (s *source) nodeOnLine(line int) ast.Node {
	for node := range ast.Preorder(s.tree) {
		switch node.(type) {
		case ast.Stmt, *ast.FuncDecl:
			if s.positions.Line(node.Pos()) == line {
				return node
			}
		}
	}
	return nil
}

// declassify turns the markers into calls of package secret.
func (o overlay) declassify(t *testing.T) {
	t.Helper()
	for _, s := range parseFilesWith(t, o, ".", "assure:") {
		for _, m := range s.markers(t) {
			switch m.kind {
			case "public":
				s.publish(t, m)
			case "public-rejections":
				s.publishRejections(t, m)
			}
		}
		if len(s.insertions) > 0 {
			// The schemes have variables named secret.
			s.insert(s.tree.Name.End(), `; import assureSecret "`+module+`internal/assure/secret"`)
			o[s.path] = s.edited()
		}
	}
}

func (s *source) publish(t *testing.T, m marker) {
	t.Helper()
	if m.operand != "" {
		s.insert(m.node.Pos(), publishStatement(m.operand)+"; ")
		return
	}
	switch node := m.node.(type) {
	case *ast.IfStmt:
		s.publishOperands(node.Cond)
	case *ast.ReturnStmt:
		for _, result := range node.Results {
			s.publishOperands(result)
		}
	case *ast.AssignStmt:
		for _, target := range node.Lhs {
			s.insert(node.End(), "; "+publishStatement(s.textOf(target)))
		}
	default:
		t.Fatalf("%s: without an operand, //assure:public marks an if, a return or an assignment", s.positions.Position(node.Pos()))
	}
}

var endsInSlice = regexp.MustCompile(`\[[^\[\]]*:.*\]$`).MatchString

func publishStatement(operand string) string {
	if endsInSlice(operand) {
		return "assureSecret.Public(" + operand + ")"
	}
	return operand + " = assureSecret.Public(" + operand + ")"
}

// publishOperands publishes each side of && and ||, since those branch too.
func (s *source) publishOperands(value ast.Expr) {
	switch value := ast.Unparen(value).(type) {
	case *ast.BinaryExpr:
		if value.Op == token.LAND || value.Op == token.LOR {
			s.publishOperands(value.X)
			s.publishOperands(value.Y)
			return
		}
	case *ast.UnaryExpr:
		if value.Op == token.NOT {
			s.publishOperands(value.X)
			return
		}
	}
	s.insert(value.Pos(), "assureSecret.Public(")
	s.insert(value.End(), ")")
}

// publishRejections wraps a call f(out, lanes, lane, eta) of ML-DSA's secret sampler.
// Memcheck cannot know that the sampler drops exactly the published half-bytes, so its
// reports are off during the call. Traces still cover it.
func (s *source) publishRejections(t *testing.T, m marker) {
	t.Helper()
	for node := range ast.Preorder(m.node) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || len(call.Args) != 4 {
			continue
		}
		const before = `func() (count int) {
			for word := range 136 / 8 { assureSecret.PublishRejections(&(%s)[word][%s], int(%s)) } // a block of SHAKE256
			assureSecret.Unwatched(func() { count = `
		s.insert(call.Pos(), fmt.Sprintf(before, s.textOf(call.Args[1]), s.textOf(call.Args[2]), s.textOf(call.Args[3])))
		s.insert(call.End(), " }); return assureSecret.Public(count) }()")
		return
	}
	t.Fatalf("%s: //assure:public-rejections marks a call f(out, lanes, lane, eta)", s.positions.Position(m.node.Pos()))
}

// publicDivisions returns the lines on which a division is allowed, as "path:line".
func publicDivisions(t *testing.T) map[string]bool {
	t.Helper()
	lines := map[string]bool{}
	for _, s := range parseFilesWith(t, nil, ".", "assure:") {
		for _, m := range s.markers(t) {
			if m.kind != "public-division" {
				continue
			}
			for line := s.positions.Line(m.node.Pos()); line <= s.positions.Line(m.node.End()); line++ {
				lines[fmt.Sprintf("%s:%d", s.path, line)] = true
			}
		}
	}
	return lines
}
