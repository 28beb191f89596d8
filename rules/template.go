package rules

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// A fix is a rule's template. A variable that stands as code in it is rewrite's, and keeps its
// comments and gets parentheses. A transform, and a variable within a string or a name, is
// filled in as text before the template is parsed.
type fix struct {
	text string
	uses []use
}

// A use is a variable in a fix.
type use struct {
	name     string
	source   string // the captured variable that it is, or is a transform of
	span     syntax.Span
	isCode   bool // it is rewrite's
	isQuoted bool // it lies in a string or a comment
	isJoined bool // it touches another variable
}

func (r *ruleReader) readFix(f field) {
	if f.exists() && f.Kind == data.List {
		f.fail("a list of fixes is not supported: a rule has one")
		return
	}
	if f.exists() && f.Kind == data.Map {
		f = f.object("template", "title").need("template")
	}
	before, text := len(f.mistakes), f.text()
	if !f.exists() || len(f.mistakes) > before {
		return
	}
	r.fix = &fix{text: strings.TrimRight(text, "\r\n")}
	r.readUses(f)
	if len(f.mistakes) == before {
		r.checkTemplate(f)
	}
}

func (r *ruleReader) readUses(f field) {
	text := r.fix.text
	code, all := rewrite.VariablesIn(r.Language.Editing(), text), variable.FindAllStringIndex(text, -1)
	for i, at := range all {
		span := syntax.Span{Start: at[0], End: at[1]}
		u := use{name: strings.TrimLeft(text[span.Start:span.End], "$"), span: span, isCode: slices.Contains(code, span)}
		if u.isCode && u.name != "_" {
			r.variable(f, u.name, r.names())
		}
		if !slices.Contains(r.names(), u.name) || strings.HasSuffix(text[:span.Start], `\`) {
			continue
		}
		u.isJoined = i > 0 && all[i-1][1] == span.Start || i+1 < len(all) && all[i+1][0] == span.End
		u.isCode = u.isCode && !u.isJoined && slices.Contains(r.variables, u.name) && !r.inStrings[u.name]
		u.source, u.isQuoted = r.sourceOf(u.name), isQuoted(r.Language, text, span)
		r.fix.uses = append(r.fix.uses, u)
	}
	// A transform of several nodes may be the separator before them, so that they are a list only with it.
	for i, u := range r.fix.uses {
		isTransform := func(other use) bool { return other.source == u.name && other.name != u.name && !other.isQuoted }
		r.fix.uses[i].isCode = u.isCode && (!r.runs[u.name] || !slices.ContainsFunc(r.fix.uses, isTransform))
	}
}

// isQuoted reports whether a part of some code lies within a string or a comment.
func isQuoted(l *workspace.Language, code string, span syntax.Span) bool {
	for t := range l.Editing().Tokenizer(code).All() {
		if t.Offset+len(t.Text) >= span.End {
			return t.Offset <= span.Start && l.Editing().Description().Info(t.Kind).Role.Has(syntax.String|syntax.Comment)
		}
	}
	return false
}

// checkTemplate parses a fix that is the same for each finding.
func (r *ruleReader) checkTemplate(f field) {
	if slices.ContainsFunc(r.fix.uses, func(u use) bool { return !u.isCode }) {
		return
	}
	for _, p := range r.main {
		if r.fix.suits(p) {
			if _, err := p.Template(r.fix.text, false); err != nil {
				f.failInCode(err)
				return
			}
		}
	}
}

// suits reports whether a pattern has all variables that stand as code.
func (x *fix) suits(p *pattern) bool {
	return !slices.ContainsFunc(x.uses, func(u use) bool { return u.isCode && !slices.Contains(p.variables, u.name) })
}
