package grammar

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser/grammar/internal/gen"
	"github.com/holly-syntax/holly/parser/grammar/internal/lower"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/parser/grammar/internal/notation"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Language is the .holly format itself.
var Language = notation.Language

// An Error holds the mistakes that keep a grammar from being used.
type Error struct {
	Root        red.Node // the tree of the grammar
	Diagnostics []syntax.Diagnostic
}

// Error returns a line for each mistake, as "line:column: message".
func (e *Error) Error() string {
	lines := make([]string, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		lines[i] = fmt.Sprintf("%v: %s", e.Root.Location(d.Span.Start), d.Message)
	}
	return strings.Join(lines, "\n")
}

// A compiled is a grammar with no mistake.
type compiled struct {
	*model.Grammar

	root    red.Node
	program *lower.Program // nil for a hand-written parser
}

func compileText(src string) (*compiled, error) {
	root, err := Language.Parse(src)
	if err != nil {
		return nil, err
	}
	c, mistakes := compile(root)
	return c, errorOf(root, mistakes)
}

func errorOf(root red.Node, mistakes model.Mistakes) error {
	if len(mistakes) == 0 {
		return nil
	}
	return &Error{root, mistakes.Sorted()}
}

func compile(root red.Node) (*compiled, model.Mistakes) {
	g, mistakes := model.Read(root)
	if g == nil {
		return nil, mistakes
	}
	c := &compiled{Grammar: g, root: root}
	if g.Handwritten {
		return c, mistakes
	}
	program, ofRules := lower.Lower(g, lint(g, &mistakes))
	mistakes = append(mistakes, ofRules...)
	if mistakes == nil {
		c.program = program
	}
	return c, mistakes
}

// lint adds the mistakes of a grammar's tokens, and returns a sample of each.
func lint(g *model.Grammar, mistakes *model.Mistakes) map[syntax.Kind]string {
	const most = 20
	spec := g.StandIn()
	samples := map[syntax.Kind]string{}
	for round := range most {
		report := lexer.Lint(spec)
		for _, sample := range slices.Backward(report.Samples) {
			samples[spec.Rules[sample.Rule].Kind] = sample.Input
		}
		for _, err := range report.Errors {
			d := g.Locate(err)
			if !slices.ContainsFunc(*mistakes, func(other syntax.Diagnostic) bool { return other.Span == d.Span }) {
				*mistakes = append(*mistakes, d)
			}
		}
		if len(report.Errors) != 1 || report.Samples != nil || report.Errors[0].Rule < 0 {
			break
		}
		// One rule kept the spec from compiling, so the others have yet to be checked.
		rule := &spec.Rules[report.Errors[0].Rule]
		*rule = lexer.Rule{Kind: rule.Kind, Name: rule.Name, Pattern: fmt.Sprintf(`\x00\x00{%d}`, round+1)}
	}
	return samples
}

// Check returns what is wrong with a tree of [Language], in source order: syntax
// errors, undefined and unused names, left recursion, choices that cannot be
// decided, tokens that never match because another always takes their text, and
// valid files that a tie-break makes the parser reject. Those and unused names do not
// keep a grammar from loading; all the others do.
func Check(root red.Node) []syntax.Diagnostic {
	c, mistakes := compile(root)
	if c != nil {
		mistakes = slices.Concat(mistakes, c.Unused, c.lostSentences())
	}
	return mistakes.Sorted()
}

// Generate returns the files of a Go package for the grammar, by name. If pkg is
// empty, the package is named after the language. A mistake in the grammar gives
// an *Error.
func Generate(src, pkg string) (map[string][]byte, error) {
	c, err := compileText(src)
	if err != nil {
		return nil, err
	}
	if err := errorOf(c.root, gen.Clashes(c.Grammar)); err != nil {
		return nil, err
	}
	if pkg == "" {
		pkg = strings.ToLower(c.Name)
	}
	if !token.IsIdentifier(pkg) {
		return nil, errors.New(pkg + " cannot be the name of a Go package: choose another")
	}
	return gen.Files(c.Grammar, c.program, pkg)
}

// IsGenerated reports whether src is the text of a file that Generate made, and
// that may therefore be replaced.
func IsGenerated(src string) bool { return strings.HasPrefix(src, strings.TrimSpace(gen.Header)) }
