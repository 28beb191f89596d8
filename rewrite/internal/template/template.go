package template

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/rewrite/internal/flat"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A Template is what the matches of one pattern become.
type Template struct {
	// Unit is the template's own level of indentation, if it has any.
	Unit string

	// Unsafe makes the matches that change names or effects, and lets an empty template
	// remove what is no whole statement.
	Unsafe bool

	reading *pattern.Reading // the first; nil if the template is empty
	isFlat  bool

	// alignments holds, by reading of the pattern, one for each way in which the
	// template can group. The best fit is first, and is tried first.
	alignments map[*pattern.Reading][]*alignment

	// statements holds, for an empty template, whether each reading is of statements.
	statements map[*pattern.Reading]bool

	risks    map[*pattern.Reading][]risk
	swaps    map[*pattern.Reading][]swap
	hidings  map[*pattern.Reading][]hiding
	builtins map[*pattern.Reading][]int // leaves
}

// New returns the template with the readings next, for the pattern with the readings
// old. With none, it removes its matches. New fails if the template has a variable that
// it cannot fill.
func New(lang *parser.Language, old, next []*pattern.Reading) (*Template, error) {
	t := &Template{
		isFlat:     pattern.RulesOf(lang).IsFlat(),
		alignments: map[*pattern.Reading][]*alignment{}, statements: map[*pattern.Reading]bool{},
		risks: map[*pattern.Reading][]risk{}, swaps: map[*pattern.Reading][]swap{},
		hidings: map[*pattern.Reading][]hiding{}, builtins: map[*pattern.Reading][]int{},
	}
	for _, r := range old {
		t.builtins[r] = builtinsOf(r)
	}
	if next == nil {
		for _, r := range old {
			t.statements[r] = isStatements(lang, r)
		}
		return t, nil
	}
	var templates []*side
	for _, r := range next {
		templates = append(templates, newSide(lang, r))
	}
	mayBeStatement := slices.ContainsFunc(templates, func(s *side) bool {
		return s.root.shape == node && !s.root.ends && s.desc.Info(s.root.Kind).Role.Has(syntax.Statement)
	})
	for _, s := range templates {
		s.mayBeStatement = mayBeStatement && lang.Config().Edits.Terminated != nil
	}
	t.reading, t.Unit = next[0], templates[0].unit
	for _, r := range old {
		from := newSide(lang, r)
		if err := checkVariables(from, templates[0]); err != nil {
			return nil, err
		}
		if err := checkTexts(from, templates[0]); err != nil && lang.Config().Edits.Aligned != nil {
			return nil, err
		}
		t.alignments[r], t.risks[r] = alignAll(from, templates), risksOf(r, next[0])
		if lang.Description().HasNames() || t.isFlat {
			t.swaps[r] = swapsOf(lang, r, next[0])
		}
		if t.isFlat {
			t.hidings[r] = hidingsOf(r, next[0])
		}
		if rules := lang.Config().Edits; rules.Changes != nil || rules.Aligned != nil {
			t.alignments[r] = append(t.alignments[r], t.alignments[r][0].afresh())
		}
	}
	return t, nil
}

func alignAll(old *side, templates []*side) (distinct []*alignment) {
	var all []*alignment
	for _, template := range templates {
		all = append(all, align(old, template))
	}
	slices.SortStableFunc(all, func(a, b *alignment) int { return cmp.Compare(b.score, a.score) })
	seen := map[string]bool{}
	for _, a := range all {
		if outline := a.template.root.outline(); !seen[outline] {
			distinct, seen[outline] = append(distinct, a), true
		}
	}
	return distinct
}

func checkVariables(old, template *side) error {
	anonymous := func(s *side) (count int) {
		for _, leaf := range s.leaves {
			if strings.HasPrefix(leaf.key, "$") {
				count++
			}
		}
		return count
	}
	for _, t := range template.leaves {
		switch at := slices.IndexFunc(old.leaves, func(o *term) bool { return o.key == t.key }); {
		case t.shape != variable:
		case t.Hole.Name == "" && anonymous(old) != anonymous(template):
			return fmt.Errorf("%v stands for nothing certain; give the variable a name", t.Hole)
		case at < 0:
			return fmt.Errorf("%v is not in the pattern", t.Hole)
		case old.leaves[at].IsRun() && !t.IsRun():
			return fmt.Errorf("%v is %v in the pattern", t.Hole, old.leaves[at].Hole)
		}
	}
	return nil
}

// isStatements reports whether the code of a reading can stand as statements. A call is
// first read as an expression, so that takes the other fragments of the language too, and
// a terminator behind it.
func isStatements(lang *parser.Language, r *pattern.Reading) bool {
	holdsRoot := func(tree red.Node) bool {
		n := tree.Covering(r.Root.Span)
		found := r.Root.List || r.Root.Hole != nil
		for ; n.Exists() && n.Span() == r.Root.Span; n = n.Parent() {
			found = found || n.Kind() == r.Root.Kind
			if statement := withTerminator(n); found && (isStatement(statement) || inStatements(statement)) {
				return true
			}
		}
		return false
	}
	config := lang.Config()
	fragments := append(slices.Clip(config.Fragments), parser.Fragment{Parse: config.Parse})
	return holdsRoot(r.Tree) || slices.ContainsFunc(fragments, func(f parser.Fragment) bool {
		return slices.ContainsFunc([]string{r.Source, r.Source + terminator}, func(source string) bool {
			tree, err := lang.ParseFragment(f, source)
			return err == nil && !tree.HasErrors() && holdsRoot(tree)
		})
	})
}

const terminator = ";"

func isStatement(n red.Node) bool  { return n.Info().Role.Has(syntax.Statement) }
func inStatements(n red.Node) bool { return n.Parent().IsList() && isStatement(n.Parent()) }

// withTerminator returns the statement that is only n and a semicolon, or else n.
func withTerminator(n red.Node) red.Node {
	parent, next := n.Parent(), n.NextSibling()
	if parent.IsList() || n.PrevSibling().Exists() || next.Text() != terminator || next.NextSibling().Exists() {
		return n
	}
	return parent
}

// Removes reports whether the template is empty.
func (t *Template) Removes() bool { return t.reading == nil }

// Takes reports whether a match is of the pattern that the template was made for.
func (t *Template) Takes(f pattern.Found) bool {
	if f.Split == nil {
		return false
	}
	_, removes := t.statements[f.Reading]
	return removes || t.alignments[f.Reading] != nil
}

// A Match is a match that a template is to rewrite.
type Match struct {
	pattern.Found
	with     *Template
	decision *flat.Decision // nil unless the language has only brackets
}

// Matches returns the template's matches, for some in the order in which they were found.
func (t *Template) Matches(found []pattern.Found) []Match {
	matches := make([]Match, len(found))
	for i, f := range found {
		matches[i] = Match{Found: f, with: t}
	}
	if t.isFlat {
		decisions := flat.Decide(t.reading, found)
		for i := range decisions {
			matches[i].decision = &decisions[i]
		}
	}
	return matches
}

// Edit returns what the engine must know of the match beforehand.
func (m Match) Edit() edit.Edit {
	const most = 8
	alternatives := min(max(len(m.with.alignments[m.Reading])-1, 0), most)
	return edit.Edit{Span: pattern.Span(m.Nodes), Alternatives: uint8(alternatives), Parentheses: true, IsMatch: true}
}

// Word returns the token that is all of the template, or else "".
func (m Match) Word() string {
	if r := m.with.reading; r != nil && len(r.Leaves) == 1 {
		return r.Leaves[0].Text
	}
	return ""
}

func (m Match) isFlat() bool { return m.decision != nil }

// hasParens reports whether a term of the template gets parentheses whatever the check
// says, as in a language where that cannot tell.
func (m Match) hasParens(t *term) bool {
	d := m.decision
	return d != nil && (d.Whole && t.parent == nil || t.shape == variable && slices.Contains(d.Parens, t.First))
}
