package rules

import (
	"errors"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// fill returns the fix with its texts filled in. src is the text of the finding's file.
func (f *Finding) fill(src string, asText map[string]bool) (string, error) {
	var (
		x, language = f.Rule.fix, f.Rule.Language
		all, quoted []replacement
	)
	for _, u := range x.uses {
		if err := f.failures[u.name]; err != nil {
			return "", err
		}
		each := replacement{span: u.span, text: f.Variables[u.name]}
		switch {
		case u.isQuoted:
			all, quoted = append(all, each), append(quoted, each)
		case !u.isCode || asText[u.name]:
			from, to := marginOf(src, f.captures[u.source].Span().Start), marginOf(x.text, u.span.Start)
			each.text = reindent(language, each.text, from, to)
			if !u.isJoined && !f.Rule.runs[u.source] && needsParentheses(language, x.text, each) {
				each.text = "(" + each.text + ")"
			}
			all = append(all, each)
		}
	}
	if countTokens(language, replace(language, x.text, quoted, true)) != countTokens(language, x.text) {
		return "", errors.New("the text of a variable would break the string or the comment that it goes into")
	}
	return replace(language, x.text, all, true), nil
}

// marginOf returns the indentation of the line that has an offset.
func marginOf(text string, offset int) string {
	line := text[strings.LastIndexAny(text[:offset], "\r\n")+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// reindent moves the later lines of some code from one margin to another, but for those within a token.
func reindent(l *workspace.Language, code, from, to string) string {
	if from == to || !strings.Contains(code, "\n") {
		return code
	}
	var out, blanks strings.Builder
	flush := func() {
		out.WriteString(strings.ReplaceAll(blanks.String(), "\n"+from, "\n"+to))
		blanks.Reset()
	}
	for t := range l.Editing().Tokenizer(code).All() {
		if t.Trivia && strings.TrimSpace(t.Text) == "" {
			blanks.WriteString(t.Text)
			continue
		}
		flush()
		out.WriteString(t.Text)
	}
	flush()
	return out.String()
}

// needsParentheses reports whether a text in a fix is one node only within them.
func needsParentheses(l *workspace.Language, fix string, r replacement) bool {
	before := strings.TrimSpace(fix[:r.span.Start])
	after := strings.TrimSpace(fix[r.span.End:])
	isSetOff := (before == "" || strings.ContainsAny(before[len(before)-1:], "([{,")) &&
		(after == "" || strings.ContainsAny(after[:1], ")]},"))
	if isSetOff || countTokens(l, r.text) < 2 {
		return false
	}
	// The other variables become names, so that this is plain code.
	plain := variable.ReplaceAllStringFunc(fix, func(v string) string { return strings.ReplaceAll(v, "$", "v") })
	start, end := plain[:r.span.Start], plain[r.span.End:]
	isWhole := func(text string) bool {
		return rewrite.IsWhole(l.Editing(), start+text+end, syntax.Span{End: len(text)}.Shift(len(start)))
	}
	return !isWhole(r.text) && isWhole("("+r.text+")")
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
