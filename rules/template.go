package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/red"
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
	name   string
	span   syntax.Span
	isCode bool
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
	code := rewrite.VariablesIn(r.Language.Editing(), r.fix.text)
	for _, at := range variable.FindAllStringIndex(r.fix.text, -1) {
		span := syntax.Span{Start: at[0], End: at[1]}
		u := use{strings.TrimLeft(text[span.Start:span.End], "$"), span, slices.Contains(code, span)}
		if u.isCode && u.name != "_" {
			r.variable(f, u.name, r.names())
		}
		if slices.Contains(r.names(), u.name) && !strings.HasSuffix(text[:span.Start], `\`) {
			u.isCode = u.isCode && slices.Contains(r.variables, u.name)
			r.fix.uses = append(r.fix.uses, u)
		}
	}
	if len(f.mistakes) == before {
		r.checkTemplate(f)
	}
}

// checkTemplate parses a fix that is the same for each finding.
func (r *ruleReader) checkTemplate(f field) {
	if slices.ContainsFunc(r.fix.uses, func(u use) bool { return !u.isCode }) {
		return
	}
	for _, p := range r.main {
		if r.fix.suits(p) {
			if _, err := p.Template(r.fix.text, false); err != nil {
				f.fail("%v", err)
				return
			}
		}
	}
}

// suits reports whether a pattern has all variables that stand as code.
func (x *fix) suits(p *pattern) bool {
	return !slices.ContainsFunc(x.uses, func(u use) bool { return u.isCode && !slices.Contains(p.variables, u.name) })
}

// ErrFix is the reason for a finding whose fix cannot be put together.
var ErrFix = errors.New("the fix cannot be written here")

// A rewriting is how one finding is fixed. Those that are equal share a template.
type rewriting struct {
	pattern  workspace.Pattern
	template string
}

// plan returns how a finding is fixed, and its match of that pattern.
func (f *Finding) plan(in *workspace.File, known ownPatterns) (how rewriting, m rewrite.Match, err error) {
	x, asText := f.Rule.fix, map[string]bool{}
	if i := slices.IndexFunc(f.Rule.main, func(p *pattern) bool {
		return x.suits(p) && f.matches[p].Span() == f.Span
	}); i >= 0 {
		how.pattern, m = f.Rule.main[i].Pattern, f.matches[f.Rule.main[i]]
	} else {
		how.pattern, m, err = f.ownPattern(in, known, asText)
	}
	if err == nil {
		how.template, err = f.fill(asText)
	}
	return how, m, err
}

// ownPattern makes a pattern of the finding's code, for a rule in which none has all that the fix
// needs. It notes the variables that lie outside that code, and so must be copied as text.
func (f *Finding) ownPattern(
	in *workspace.File, known ownPatterns, asText map[string]bool,
) (workspace.Pattern, rewrite.Match, error) {
	var holes []replacement
	for _, u := range f.Rule.fix.uses {
		captured := f.captures[u.name]
		span := captured.Span().Shift(-f.Span.Start)
		isInside := len(captured) > 0 && f.Span.Contains(captured.Span())
		switch {
		case !u.isCode || slices.ContainsFunc(holes, func(h replacement) bool { return h.span == span && h.name == u.name }):
		case isInside && !slices.ContainsFunc(holes, func(h replacement) bool { return overlap(h.span, span) }):
			holes = append(holes, replacement{span, u.name, f.Rule.fix.text[u.span.Start:u.span.End], true})
		case slices.ContainsFunc(captured, hasOperator):
			return nil, rewrite.Match{}, fmt.Errorf("$%s is copied as text, and its operator might bind otherwise", u.name)
		default:
			asText[u.name] = true
		}
	}
	slices.SortFunc(holes, func(a, b replacement) int { return a.span.Start - b.span.Start })
	text := replace(f.Rule.Language, in.TextOf(f.Span), holes, false)
	p, err := known.parse(in, f.Rule, text)
	if err != nil {
		return nil, rewrite.Match{}, errors.New("the code does not parse by itself; give the rule a pattern")
	}
	m, err := p.MatcherIn(in.PathOnDisk(), in.Root())(f.nodes[0])
	if err == nil && m.Span() != f.Span {
		err = errors.New("the code reads otherwise by itself; give the rule a pattern")
	}
	return p, m, err
}

// ownPatterns are those made so far, which findings of the same code share.
type ownPatterns map[*Rule]map[string]workspace.Pattern

func (known ownPatterns) parse(in *workspace.File, r *Rule, text string) (workspace.Pattern, error) {
	if known[r] == nil {
		known[r] = map[string]workspace.Pattern{}
	}
	if p := known[r][text]; p != nil {
		return p, nil
	}
	p, err := r.Language.Pattern(in.PathOnDisk(), text, r.imports)
	if err == nil {
		known[r][text] = p
	}
	return p, err
}

func overlap(a, b syntax.Span) bool { return a.Start < b.End && b.Start < a.End }

// hasOperator reports whether a node may need parentheses in another place.
func hasOperator(n red.Node) bool {
	for child := range n.Children() {
		info := child.Info()
		if child.IsToken() && !info.Role.Has(syntax.Open|syntax.Close) && info.Text != "" && info.Text != "." {
			return true
		}
	}
	return false
}

// fill returns the template with its texts filled in.
func (f *Finding) fill(asText map[string]bool) (string, error) {
	var (
		x, language = f.Rule.fix, f.Rule.Language
		all, inner  []replacement
	)
	code := rewrite.VariablesIn(language.Editing(), x.text)
	for _, u := range x.uses {
		if err := f.failures[u.name]; err != nil {
			return "", err
		}
		if u.isCode && !asText[u.name] {
			continue
		}
		each := replacement{span: u.span, text: f.Variables[u.name]}
		all = append(all, each)
		if !slices.Contains(code, u.span) {
			inner = append(inner, each)
		}
	}
	if countTokens(language, replace(language, x.text, inner, true)) != countTokens(language, x.text) {
		return "", errors.New("the text of a variable would break the string or the name that it goes into")
	}
	return replace(language, x.text, all, true), nil
}

func countTokens(l *workspace.Language, text string) (count int) {
	for range l.Editing().Tokenizer(text).SkipTrivia().All() {
		count++
	}
	return count
}

// A replacement puts text in the place of a span. Either it is a variable, or it has none.
type replacement struct {
	span       syntax.Span
	name, text string
	isVariable bool
}

// replace makes replacements, which are in order. It escapes what would look like a variable and is
// none: in their texts and, unless hasVariables is set, in the rest.
func replace(l *workspace.Language, text string, replacements []replacement, hasVariables bool) string {
	var (
		out    strings.Builder
		placed []replacement // at their places in out
		done   int
	)
	for _, r := range replacements {
		out.WriteString(text[done:r.span.Start])
		done, r.span = r.span.End, syntax.Span{End: len(r.text)}.Shift(out.Len())
		out.WriteString(r.text)
		placed = append(placed, r)
	}
	text = out.String() + text[done:]
	for _, span := range slices.Backward(rewrite.VariablesIn(l.Editing(), text)) {
		isVariable := hasVariables
		if i := slices.IndexFunc(placed, func(r replacement) bool { return overlap(r.span, span) }); i >= 0 {
			isVariable = placed[i].isVariable
		}
		if !isVariable {
			text = text[:span.Start] + `\` + text[span.Start:]
		}
	}
	return text
}
