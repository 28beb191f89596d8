package refactor

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// ErrCapture is the reason for skipping a match where code that means one thing
// by a name would come to mean what the template declares.
var ErrCapture = errors.New("a name would change its meaning")

// A local is a name that a pattern or a template declares in its own words.
type local struct {
	name      string
	variables []string // those in its scope, with "" for any that has no name
	outlasts  bool     // its scope goes on after the text
}

// findLocals returns those of a text, given the tree of its plain form.
func findLocals(text string, tree red.Node) (locals []local) {
	var variables []red.Node
	for n := range tree.Tokens() {
		if n.Kind() == golang.KindIdent && text[n.Span().Start] == '$' {
			variables = append(variables, n)
		}
	}
	for n := range tree.Tokens() {
		if n.Kind() != golang.KindIdent || text[n.Span().Start] == '$' || n.Text() == "_" {
			continue
		}
		scope, outlasts := scopeOf(n)
		if scope == (syntax.Span{}) {
			continue
		}
		l := local{name: n.Text(), outlasts: outlasts}
		for _, v := range variables {
			if name := strings.TrimLeft(text[v.Span().Start:v.Span().End], "$"); scope.Contains(v.Span()) && name == "_" {
				l.variables = append(l.variables, "")
			} else if scope.Contains(v.Span()) {
				l.variables = append(l.variables, name)
			}
		}
		locals = append(locals, l)
	}
	return locals
}

// captures returns a function that says why a match of root must be skipped for
// a name that the template declares, or returns nil.
func (t *Template) captures(root red.Node) func(rewrite.Match) *rewrite.Error {
	known := map[string]uses{}
	for _, l := range t.locals {
		if _, ok := known[l.name]; !ok {
			known[l.name] = findUses(root, l.name)
		}
	}
	return func(m rewrite.Match) *rewrite.Error {
		for _, l := range t.locals {
			// What the pattern itself declares by the name, the template stands in for.
			same := slices.ContainsFunc(t.pattern.locals, func(old local) bool { return old.name == l.name })
			if where := l.capturedIn(m, known[l.name], same); where != "" {
				return m.Refusal(ErrCapture, fmt.Sprintf("the template declares %s, which %s uses for something else", l.name, where))
			}
		}
		return nil
	}
}

// capturedIn names the code that has a use which l would capture, if any has.
func (l local) capturedIn(m rewrite.Match, u uses, same bool) string {
	if len(u) == 0 {
		return ""
	}
	var block red.Node
	if l.outlasts {
		if block = blockOf(m.Node().Parent()); block.Kind() == golang.KindFile {
			return "" // to declare a name there twice is no silent mistake
		}
	}
	for _, name := range l.variables {
		span, where := m.Span(), "the match"
		if name != "" {
			span, where = m.Get(name).Span(), "$"+name
		}
		if same && u.any(span, m.Span().Start) || !same && u.any(span, span.Start) {
			return where
		}
	}
	if !l.outlasts {
		return ""
	}
	// A name of the same block is assigned to or refused by the compiler, and not
	// hidden. Parameters are of the body's block.
	start := block.Span().Start
	if kind := block.Parent().Kind(); kind == golang.KindFuncDecl || kind == golang.KindFuncLit {
		start = block.Parent().Span().Start
	}
	if u.any(syntax.Span{Start: m.Span().End, End: block.Span().End}, start) {
		return "the code after the match"
	}
	return ""
}

// uses are those of one name, in order.
type uses []use

type use struct {
	at, declared int // offsets; the second is -1 for a name of the package or beyond
	outer        int // the index of the next use whose declaration is earlier
}

// any reports whether a use in the span means what was declared before an offset.
func (u uses) any(span syntax.Span, before int) bool {
	i := sort.Search(len(u), func(i int) bool { return u[i].at >= span.Start })
	for ; i < len(u) && u[i].at < span.End; i = u[i].outer {
		if u[i].declared < before {
			return true
		}
	}
	return false
}

func findUses(root red.Node, name string) (u uses) {
	type declaration struct {
		at    int
		scope syntax.Span
	}
	var ahead []declaration
	for c := root.Cursor(); c.Next(); {
		if c.Kind() != golang.KindIdent || c.Green().Lexeme() != name {
			continue
		}
		n := c.Node()
		if scope, top := scopeOf(n); !top && scope != (syntax.Span{}) {
			ahead = append(ahead, declaration{n.Span().Start, scope})
		} else if isUse(n) {
			u = append(u, use{at: n.Span().Start})
		}
	}
	slices.SortStableFunc(ahead, func(a, b declaration) int { return a.scope.Start - b.scope.Start })
	open := []declaration{{-1, syntax.Span{End: math.MaxInt}}}
	for i := range u {
		for ; len(ahead) > 0 && ahead[0].scope.Start <= u[i].at; ahead = ahead[1:] {
			open = append(open, ahead[0])
		}
		for open[len(open)-1].scope.End <= u[i].at {
			open = open[:len(open)-1]
		}
		u[i].declared = open[len(open)-1].at
	}
	for i := len(u) - 1; i >= 0; i-- {
		for u[i].outer = i + 1; u[i].outer < len(u) && u[u[i].outer].declared >= u[i].declared; {
			u[i].outer = u[u[i].outer].outer
		}
	}
	return u
}

// isUse reports whether an identifier is looked up in the scopes around it. A
// key in a composite literal may be, so it counts.
func isUse(ident red.Node) bool {
	field := ident.FieldName()
	return field != "name" && field != "label" && ident.Parent().Kind() != golang.KindNameList
}
