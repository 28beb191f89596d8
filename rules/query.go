package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// A search turns rules into queries for one version of one file.
type search struct {
	*workspace.File
	set *Set
	err error // the first that kept a query from its answer

	scopes    *scope.File // once a rule has asked for names
	utilities map[*condition]*ast.Query
	matches   map[matchKey]rewrite.Match

	cursor       *red.Cursor // at the node that the rules are asked about
	unsettled    []int       // see unsettle
	isRemembered bool        // by a Checker, which needs those

	// text is what a constraint is about, while isText is set. See Rule.isText.
	text   syntax.Span
	isText bool
}

// A matchKey says where a pattern has matched.
type matchKey struct {
	pattern *pattern
	span    syntax.Span
}

func (s *Set) newSearch(f *workspace.File) *search {
	return &search{File: f, set: s, utilities: map[*condition]*ast.Query{}, matches: map[matchKey]rewrite.Match{}}
}

// unsettle notes that the cursor's node must be asked about again, even if it does not change: it
// has a finding, or a test has looked outside it.
func (s *search) unsettle() {
	if at := s.cursor.FullSpan().Start; len(s.unsettled) == 0 || s.unsettled[len(s.unsettled)-1] != at {
		s.unsettled = append(s.unsettled, at)
	}
}

// holds notes an error, and takes it for a no.
func (s *search) holds(answer bool, err error) bool {
	s.err = cmp.Or(s.err, err)
	return answer && err == nil
}

func (s *search) ruleQuery(r *Rule) ast.Query {
	if r.constraints == nil {
		return s.query(r.condition)
	}
	parts := []ast.Query{s.query(r.condition)}
	for _, c := range r.constraints {
		if r.isText(c.variable) {
			parts = append(parts, s.onText(r, c))
		} else {
			parts = append(parts, ast.On(c.variable, s.query(c.condition)))
		}
	}
	return ast.And(parts...)
}

// onText asks a constraint about all that a variable stands for, which may be nothing.
func (s *search) onText(r *Rule, c constraint) ast.Query {
	begin := ast.Depending(func(_ red.Node, v *ast.Variables) bool {
		nodes, isCaptured := v.Get(c.variable)
		s.text, s.isText = r.spanOf(c.variable, nodes), isCaptured
		return isCaptured
	})
	end := func(holds bool) ast.Query {
		return ast.Where(func(red.Node) bool {
			s.isText = false
			return holds
		})
	}
	return ast.Or(ast.Not(begin), ast.And(s.query(c.condition), end(true)), end(false))
}

// spanOf returns the text that a variable stands for.
func (r *Rule) spanOf(name string, captured rewrite.Capture) syntax.Span {
	if r.inStrings[name] {
		return contentOf(captured)
	}
	return captured.Span()
}

// spanOf returns the text that a test of n is about.
func (s *search) spanOf(n red.Node) syntax.Span {
	if s.isText {
		return s.text
	}
	return n.Span()
}

func (s *search) query(c *condition) ast.Query {
	isCombination := c.operator == opAll || c.operator == opAny || c.operator == opNot || c.operator == opMatches
	if !s.isRemembered || isCombination || !c.readsAround(map[*condition]bool{}) {
		return s.operatorQuery(c)
	}
	return ast.And(ast.Where(func(red.Node) bool {
		s.unsettle()
		return true
	}), s.operatorQuery(c))
}

func (s *search) operatorQuery(c *condition) ast.Query {
	switch c.operator {
	case opPattern:
		return s.patternQuery(c.pattern)
	case opKind:
		return ast.Kind(c.kind)
	case opRegex:
		return ast.Where(func(n red.Node) bool { return c.regexp.MatchString(s.TextOf(s.spanOf(n))) })
	case opNthChild:
		return s.nthChild(c)
	case opAll:
		if len(c.parts) == 1 {
			return s.query(c.parts[0])
		}
		return ast.And(s.queries(c.parts)...)
	case opAny:
		return ast.Or(s.queries(c.parts)...)
	case opNot:
		return ast.Not(s.query(c.parts[0]))
	case opMatches:
		return s.utility(c.parts[0])
	case opUses:
		return ast.Depending(func(n red.Node, v *ast.Variables) bool { return s.uses(s.spanOf(n), c.text, v) })
	case opType:
		return ast.Where(func(n red.Node) bool { return s.holds(s.set.typesOf(s.Language).Is(s.File, n, c.text)) })
	case opImplements:
		return ast.Where(func(n red.Node) bool { return s.holds(s.set.typesOf(s.Language).Implements(s.File, n, c.text)) })
	default:
		return s.relation(c)
	}
}

func (s *search) queries(conditions []*condition) (queries []ast.Query) {
	for _, c := range conditions {
		queries = append(queries, s.query(c))
	}
	return queries
}

// utility builds each once, and may meet one that is under way.
func (s *search) utility(c *condition) ast.Query {
	if q := s.utilities[c]; q != nil {
		return *q
	}
	q := new(ast.Query)
	*q, s.utilities[c] = ast.Deferred(func() ast.Query { return *q }), q
	*q = s.query(c)
	return *q
}

// patternQuery captures a pattern's variables, and holds those that are captured already to the same code.
func (s *search) patternQuery(p *pattern) ast.Query {
	var (
		narrow = p.Pattern
		before *ast.Variables
		match  rewrite.Matcher // once it is needed
	)
	for _, name := range p.shared {
		same := rewrite.SameCode(s.Language.Editing())
		narrow = narrow.Where(name, func(c rewrite.Capture) bool {
			earlier, ok := before.Get(name)
			return !ok || same(earlier, c)
		})
	}
	test := func(n red.Node, v *ast.Variables) bool {
		if match == nil {
			match = narrow.MatcherIn(s.PathOnDisk(), s.Root())
		}
		before = v
		m, err := match(n)
		if !s.holds(m.Capture != nil, err) {
			return false
		}
		s.matches[matchKey{p, m.Span()}] = m
		capture(v, p, m)
		return true
	}
	if len(p.shared) > 0 {
		return ast.Depending(test)
	}
	return ast.Capturing(test)
}

func capture(v *ast.Variables, p *pattern, m rewrite.Match) {
	v.Set(p.name, m.Capture...)
	for i, nodes := range m.Captures(p.variables...) {
		if name := p.variables[i]; !slices.Contains(p.shared, name) {
			v.Set(name, nodes...)
		} else if _, isCaptured := v.Get(name); !isCaptured {
			v.Set(name, nodes...)
		}
	}
}

// uses reports whether code refers to a name that it does not declare itself, or to what any
// name in a variable means.
func (s *search) uses(span syntax.Span, what string, v *ast.Variables) bool {
	if s.scopes == nil {
		s.scopes = scope.New(s.Language.Editing(), s.Root())
	}
	isWanted := func(name scope.Name) bool {
		return name.Text == what && (name.Declaration == nil || !span.Contains(name.Declaration.Token.Span()))
	}
	if strings.HasPrefix(what, "$") {
		nodes, _ := v.Get(strings.TrimLeft(what, "$"))
		wanted := slices.DeleteFunc(slices.Collect(s.scopes.In(rewrite.Capture(nodes).Span())), isMember)
		isWanted = func(name scope.Name) bool {
			return slices.ContainsFunc(wanted, func(w scope.Name) bool {
				return w.Text == name.Text && w.Declaration == name.Declaration
			})
		}
	}
	for name := range s.scopes.In(span) {
		if !isMember(name) && !name.Declares && isWanted(name) {
			return true
		}
	}
	return false
}

// isMember is true of a field or a method, which no scope holds.
func isMember(name scope.Name) bool { return name.Meaning == scope.Unknown && name.Declaration == nil }
