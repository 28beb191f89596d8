package refactor

import (
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A pattern such as "var $N = $V" also matches each spec of "var ( … )". There the
// pattern and the template do without their keyword.

var specKinds = map[syntax.Kind]syntax.Kind{
	golang.KindImport: golang.KindImportSpec, golang.KindConst: golang.KindConstSpec,
	golang.KindVar: golang.KindVarSpec, golang.KindType: golang.KindTypeSpec,
}

// keyword returns the one that the text starts with, if that is a declaration of one spec.
func (q *qualified) keyword() syntax.Kind {
	if len(q.tokens) < 2 || specKinds[q.tokens[0].Kind] == syntax.None || q.tokens[1].Kind == golang.KindLParen {
		return syntax.None
	}
	return q.tokens[0].Kind
}

// asSpec returns a spelling of the text without its keyword, which no qualifier precedes.
func (q *qualified) asSpec(spelled string) (spec string, ok bool) {
	if q.keyword() == syntax.None {
		return "", false
	}
	return spelled[:q.tokens[0].Offset] + spelled[q.tokens[1].Offset:], true
}

// groupedSpec returns the spec in a group that a match is, or else the zero Node.
func (p *Pattern) groupedSpec(m rewrite.Match) red.Node {
	n := m.Node()
	if n.Parent().Kind() == golang.KindImportSpec || n.IsList() {
		n = n.Parent()
	}
	if n.Kind() != specKinds[p.keyword()] || n.Span() != m.Span() || !isGrouped(n) {
		return red.Node{}
	}
	return n
}

// repeaterOf returns the constants that repeat the value of a spec, or "".
func repeaterOf(spec red.Node) string {
	next := spec.NextSibling()
	if next.Kind() == golang.KindSemicolon {
		next = next.NextSibling()
	}
	if spec.Kind() != golang.KindConstSpec || next.Field("assign").Exists() {
		return ""
	}
	return next.Field("names").Text()
}
