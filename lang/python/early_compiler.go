package python

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// mistakesOfEdit returns what a rewrite must not add: the mistakes of Check, and some that
// ast.parse takes and CPython's compiler rejects, or did before 3.12.
func mistakesOfEdit(root red.Node) []syntax.Diagnostic {
	c := compilerCheck{mistakes: checkFutures(root)}
	if mistake, found := checkEncoding(root); found {
		c.mistakes = append(c.mistakes, mistake)
	}
	for cursor := root.Cursor(); cursor.Next(); {
		switch cursor.Kind() {
		case KindBlock, KindLambda, KindYield, KindForClause, KindNamedExpr, KindArguments:
			c.visit(cursor.Node())
		case KindString, KindBytes, KindFStringStart, KindFStringEnd:
			c.checkQuotes(cursor)
		case KindField:
			if len(c.quotes) > 0 && len(c.quotes[len(c.quotes)-1]) == 1 && cursor.Green().LineBreaks() > 0 {
				c.report(cursor.Node(), "before Python 3.12, only an f-string in triple quotes can have a line break in a field")
			}
		}
	}
	return c.mistakes
}

// A compilerCheck is given nodes in source order.
type compilerCheck struct {
	mistakes  []syntax.Diagnostic
	bodies    []red.Node    // of the functions around the last node, the innermost last
	iterables []syntax.Span // of the comprehensions, likewise
	quotes    []string      // of the f-strings, likewise
}

func (c *compilerCheck) report(n red.Node, message string) {
	c.mistakes = append(c.mistakes, syntax.Diagnostic{Span: n.Span(), Message: message})
}

func (c *compilerCheck) visit(n red.Node) {
	start := n.Span().Start
	for len(c.bodies) > 0 && c.bodies[len(c.bodies)-1].Span().End <= start {
		c.bodies = c.bodies[:len(c.bodies)-1]
	}
	for len(c.iterables) > 0 && c.iterables[len(c.iterables)-1].End <= start {
		c.iterables = c.iterables[:len(c.iterables)-1]
	}
	switch n.Kind() {
	case KindBlock:
		if n.Parent().Kind() == KindFunctionDef {
			c.bodies = append(c.bodies, n)
		}
	case KindLambda:
		c.bodies = append(c.bodies, n.Field("body"))
	case KindYield:
		if n.Field("values").Exists() && len(c.bodies) > 0 && c.bodies[len(c.bodies)-1].Parent().Field("async").Exists() {
			c.report(n, `an async function cannot have "yield from"`)
		}
	case KindForClause:
		c.iterables = append(c.iterables, n.Field("values").Span())
	case KindNamedExpr:
		if len(c.iterables) > 0 && c.iterables[len(c.iterables)-1].Start <= start {
			c.report(n, `the iterable of a comprehension cannot have ":="`)
		}
	case KindArguments:
		c.checkKeywords(n)
	}
}

// checkQuotes is for a token that is a string, or an end of one.
func (c *compilerCheck) checkQuotes(cursor *red.Cursor) {
	if cursor.Kind() == KindFStringEnd {
		c.quotes = c.quotes[:max(len(c.quotes)-1, 0)]
		return
	}
	text := cursor.Green().Lexeme()
	endsOuter := func(quote string) bool { return strings.Contains(text, quote) }
	if len(c.quotes) > 0 && (strings.Contains(text, `\`) || slices.ContainsFunc(c.quotes, endsOuter)) {
		c.report(cursor.Node(), "before Python 3.12, a field of an f-string cannot hold its quote or a backslash")
	}
	if cursor.Kind() == KindFStringStart {
		c.quotes = append(c.quotes, strings.TrimLeftFunc(text, unicode.IsLetter))
	}
}

func (c *compilerCheck) checkKeywords(arguments red.Node) {
	seen := map[string]bool{}
	for argument := range arguments.Field("list").Elements() {
		if argument.Kind() != KindKeyword {
			continue
		}
		name := argument.Field("name").Text()
		if seen[name] {
			c.report(argument, fmt.Sprintf("the keyword argument %q is repeated", name))
		}
		seen[name] = true
	}
}
