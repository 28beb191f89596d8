package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// A Finding is code that a rule describes.
type Finding struct {
	Rule     *Rule
	Span     syntax.Span
	Position syntax.Position // of its start, as in rewrite.Match

	// Message is the rule's with the variables filled in, or its id if it has none.
	Message string

	// Variables holds the text of each that was captured, and of each transform.
	Variables map[string]string

	nodes    rewrite.Capture
	captures map[string]rewrite.Capture
	matches  map[*pattern]rewrite.Match // of the rule's main patterns
	failures map[string]error           // of its transforms
}

// Scan returns the findings in a file, by their start and then in the order of the rules. It
// leaves out those that a comment silences. The tree may have syntax errors, which may hide some.
//
// An error says that a rule could not be decided somewhere, as when a package's types do not load.
func (s *Set) Scan(f *workspace.File) ([]Finding, error) {
	return s.ScanFor(f, func(*Rule) bool { return true })
}

// A runner is a rule in one file.
type runner struct {
	*Rule
	match func(red.Node) ast.Match // nil if the rule is not for this file
	end   int                      // of its last finding of several siblings, which the next must not overlap

	last     syntax.Span // of its last finding
	hasFound bool
}

// ScanFor is Scan for the rules that pass a test.
func (s *Set) ScanFor(f *workspace.File, takes func(*Rule) bool) ([]Finding, error) {
	w := s.newWalk(f, takes)
	w.run(nil)
	return w.result()
}

// A walk is one pass of some rules over a file.
type walk struct {
	*search
	index   *index // nil if the language has no rule
	takes   func(*Rule) bool
	runners []*runner // by the rule's number, once it has been a candidate
	found   []Finding
}

func (s *Set) newWalk(f *workspace.File, takes func(*Rule) bool) *walk {
	w := &walk{search: s.newSearch(f), index: s.indices[f.Language.Editing()], takes: takes}
	if w.index != nil {
		w.cursor, w.runners = f.Root().Cursor(), make([]*runner, len(w.index.rules))
	}
	return w
}

// run asks the rules wherever they may hold. If enters is not nil, it is asked before each subtree.
func (w *walk) run(enters func() bool) {
	if w.index == nil {
		return
	}
	for numbers := range w.index.Candidates(w.cursor, enters) {
		for _, number := range numbers {
			if !w.index.rules[number].condition.mayHoldFor(w.TextOf(w.cursor.Span())) {
				continue
			}
			r := w.runner(number)
			if r.match == nil {
				w.unsettle()
			} else if m := r.match(w.cursor.Node()); m.Exists() {
				w.found = r.add(w.found, w.finding(r.Rule, m))
				w.unsettle()
			}
		}
	}
}

func (w *walk) runner(number int) *runner {
	if w.runners[number] == nil {
		r := &runner{Rule: w.index.rules[number]}
		if w.takes(r.Rule) && w.holds(w.set.isFor(r.Rule, w.File)) {
			r.match = w.ruleQuery(r.Rule).Matcher()
		}
		w.runners[number] = r
	}
	return w.runners[number]
}

func (w *walk) result() ([]Finding, error) {
	slices.SortStableFunc(w.found, func(a, b Finding) int { return a.Span.Start - b.Span.Start })
	return withoutSilenced(w.File, w.found), w.err
}

// add appends a finding, unless it is the last again: a node and its only child may both match.
func (r *runner) add(found []Finding, f Finding) []Finding {
	if r.hasFound && r.last == f.Span || len(f.nodes) > 1 && f.Span.Start < r.end && f.Span.End > r.end {
		return found
	}
	r.last, r.hasFound = f.Span, true
	if len(f.nodes) > 1 {
		r.end = max(r.end, f.Span.End)
	}
	return append(found, f)
}

func (s *search) finding(r *Rule, m ast.Match) Finding {
	f := Finding{
		Rule: r, nodes: rewrite.Capture{m.Node()}, Variables: map[string]string{},
		captures: map[string]rewrite.Capture{}, matches: map[*pattern]rewrite.Match{},
	}
	for _, p := range r.main {
		if nodes, _ := m.Lookup(p.name); nodes != nil && nodes[0].Is(m.Node()) {
			f.matches[p] = s.matches[matchKey{p, rewrite.Capture(nodes).Span()}]
			if len(nodes) > len(f.nodes) && f.matches[p].Capture != nil {
				f.nodes = nodes
			}
		}
	}
	for _, name := range r.variables {
		if nodes, ok := m.Lookup(name); ok {
			f.captures[name], f.Variables[name] = nodes, s.TextOf(r.spanOf(name, nodes))
		}
	}
	for _, t := range r.transforms {
		t.applyTo(&f)
	}
	f.Span = f.nodes.Span()
	f.Position = m.Node().Location(f.Span.Start)
	f.Message = variable.ReplaceAllStringFunc(cmp.Or(r.Message, r.ID), func(written string) string {
		if name := strings.TrimLeft(written, "$"); slices.Contains(r.names(), name) {
			return f.Variables[name]
		}
		return written
	})
	return f
}

// variable matches one in a message or a fix.
var variable = regexp.MustCompile(`\${1,3}[A-Z_][A-Z0-9_]*`)
