package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// This file reads patterns, which ast-grep writes in a few more ways than package rewrite.

func (r *ruleReader) readPattern(f field) *pattern {
	selector := syntax.None
	// A map in braces with no context is code that lacks its quotes.
	if f.Kind == data.Map && (f.Node.Kind() != yaml.KindFlowMapping || f.Own("context") != nil) {
		o := f.object("context", "selector", "strictness")
		if s := o.get("strictness"); s.exists() && s.text() != "smart" && s.text() != "relaxed" {
			s.fail("the strictness %q is not supported: a pattern compares all but comments and separators", s.text())
		}
		selector, f = r.readKind(o.get("selector")), o.need("context")
	}
	before, text := len(f.mistakes), f.text()
	if !f.exists() || len(f.mistakes) > before {
		return nil
	}
	if strings.TrimSpace(text) != "" && countTokens(r.Language, text) == 0 {
		f.fail("a pattern that is only a comment is not supported: comments are no nodes")
		return nil
	}
	text, inStrings := translate(r.Language, text)
	parsed, err := r.Language.Pattern(f.path, text, r.imports)
	if err == nil && selector != syntax.None {
		parsed, err = parsed.Select(selector)
	}
	if err != nil {
		f.failInCode(err)
		return nil
	}
	for _, name := range inStrings {
		if slices.Contains(parsed.Variables(), name) {
			parsed, r.inStrings[name] = parsed.Where(name, isString), true
		}
	}
	p := &pattern{Pattern: parsed, name: fmt.Sprint("pattern ", len(r.patterns)), variables: parsed.Variables()}
	p.isVariable = variable.FindString(text) == strings.TrimSpace(text)
	r.patterns = append(r.patterns, p)
	r.noteVariables(p, text)
	return p
}

func (r *ruleReader) noteVariables(p *pattern, text string) {
	for _, name := range p.variables {
		if r.captures[name] == 0 {
			r.variables = append(r.variables, name)
		}
		r.captures[name]++
		if r.inUtility { // it may be used twice
			r.captures[name]++
		}
	}
	for _, span := range rewrite.VariablesIn(r.Language.Editing(), text) {
		if name, isRun := strings.CutPrefix(text[span.Start:span.End], "$$$"); isRun {
			r.runs[name] = true
		}
	}
}

// written returns a variable as a pattern has it.
func (r *Rule) written(name string) string {
	if r.runs[name] {
		return "$$$" + name
	}
	return "$" + name
}

var (
	// otherVariable matches "$$OP", which may be an operator as any of ours may, and "$_NAME", which captures nothing.
	otherVariable = regexp.MustCompile(`(\$+)([A-Z_][A-Z0-9_]*)`)

	// stringVariable matches a string that is only a variable.
	stringVariable = regexp.MustCompile("^([\"'`])\\$([A-Z][A-Z0-9_]*)([\"'`])")
)

// translate returns a pattern as package rewrite takes it, and the variables that stand for the content of a
// string. Each takes the place of its string. All else stays at its offset.
func translate(l *workspace.Language, text string) (_ string, inStrings []string) {
	out := []byte(text)
	put := func(start, end int, variable string) { copy(out[start:end], fmt.Sprintf("%-*s", end-start, variable)) }
	for t := range l.Editing().Tokenizer(text).SkipTrivia().All() {
		found := stringVariable.FindStringSubmatch(text[t.Offset:])
		if found != nil && found[1] == found[3] && len(t.Text) <= len(found[0]) {
			put(t.Offset, t.Offset+len(found[0]), "$"+found[2])
			inStrings = append(inStrings, found[2])
		}
	}
	text = string(out)
	for _, at := range otherVariable.FindAllStringSubmatchIndex(text, -1) {
		dollars, name := text[at[2]:at[3]], text[at[4]:at[5]]
		isAlone := at[0] == 0 || !inWord(text[at[0]-1]) && text[at[0]-1] != '\\'
		if !isAlone || at[1] < len(text) && inWord(text[at[1]]) || isQuoted(l, text, syntax.Span{Start: at[0], End: at[1]}) {
			continue
		}
		if dollars == "$$" {
			dollars = "$"
		}
		if name[0] == '_' {
			name = "_"
		}
		put(at[0], at[1], dollars+name)
	}
	return string(out), inStrings
}

func inWord(b byte) bool { return b == '_' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z' }

// isString reports whether a capture is one literal, with nothing substituted in it.
func isString(c rewrite.Capture) bool {
	if len(c) != 1 || !strings.ContainsAny(c[0].FirstToken().Text(), quotes) {
		return false
	}
	first := c[0].FirstToken()
	if first.Span() == c.Span() {
		return first.Info().Role.Has(syntax.String)
	}
	return first.Text() == "`" && first.Parent().Span() == c.Span() && !strings.Contains(c.Text(), "${")
}

const quotes = "\"'`"

// contentOf returns what lies between the quotes of a string.
func contentOf(c rewrite.Capture) syntax.Span {
	span, text := c.Span(), c.Node().Text()
	if !isString(c) {
		return span
	}
	start, size := strings.IndexAny(text, quotes), 1
	if triple := strings.Repeat(text[start:start+1], 3); len(text)-start >= 6 && strings.HasPrefix(text[start:], triple) {
		size = 3
	}
	start += span.Start + size
	return syntax.Span{Start: start, End: max(span.End-size, start)}
}

// failInCode reports an error of a pattern or a template, at its place in the rule file where it has one.
func (f field) failInCode(err error) {
	at := positionInCode.FindStringSubmatch(err.Error())
	f.fail("%v", err)
	if at == nil {
		return
	}
	var line, column int
	_, _ = fmt.Sscan(at[2]+" "+at[3], &line, &column) // they are digits
	lines, n := strings.Split(f.text(), "\n"), f.node()
	if line > len(lines) {
		return
	}
	// The line is looked for as it is, so one with an escape or a fold keeps the place of the whole.
	written, from := n.Text(), 0
	for _, earlier := range lines[:line-1] {
		from += strings.Index(written[from:], earlier) + len(earlier)
		from = min(max(from, 0), len(written))
	}
	if i := strings.Index(written[from:], lines[line-1]); i >= 0 && lines[line-1] != "" {
		where := Location{f.path, n.Location(n.Span().Start + from + i)}
		where.Column += column - 1
		f.mistakes[len(f.mistakes)-1] = &Mistake{where, at[1] + at[4]}
	}
}

var positionInCode = regexp.MustCompile(`(?s)^(the \w+ is not \S+: )(\d+):(\d+): (.*)`)
