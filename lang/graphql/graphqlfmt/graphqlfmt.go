// Package graphqlfmt formats GraphQL in prettier's layout.
//
// It adds and drops commas and a leading "|" or "&", and indents block strings.
// A block string whose value would change by that stays as it is.
package graphqlfmt

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// New returns the formatter.
func New() *format.Formatter {
	return &format.Formatter{
		Language:  graphql.Language,
		Layout:    layout,
		Optional:  syntax.SetOf(graphql.KindPipe, graphql.KindAmp),
		SameValue: sameValue,
	}
}

func layout(b *format.Builder, n red.Node) format.Doc {
	if bodies.Has(n.Kind()) {
		s := b.Slots(n)
		return b.Enclose(s[0], format.HardLine, lines(b, s[1]), s[2])
	}
	switch n.Kind() {
	case graphql.KindDefinitionList:
		return lines(b, n)
	case graphql.KindArguments, graphql.KindArgumentsDefinition:
		return commas(b, n, format.SoftLine, format.KeepBlank)
	case graphql.KindVariablesDefinition, graphql.KindListValue:
		return commas(b, n, format.SoftLine, format.Nothing)
	case graphql.KindObjectValue:
		return commas(b, n, format.Line, format.Nothing)
	case graphql.KindDirectiveList:
		if k := n.Parent().Kind(); k == graphql.KindOperationDefinition || k == graphql.KindFragmentDefinition {
			return b.Group(format.Line, b.Join(n, format.Line))
		}
		return b.Concat(format.Space, b.Group(b.Indent(format.SoftLine, b.Join(n, format.Line))))
	case graphql.KindInterfaceList:
		return b.Group(b.Indent(format.Tie, separated(b, n, format.Space, format.Line)))
	case graphql.KindUnionMemberList:
		return b.Indent(format.Line, b.IfBroken(b.Concat(b.Text("|"), format.Space), format.Nothing), separated(b, n, format.Line, format.Space))
	case graphql.KindDirectiveLocationList:
		return b.Indent(format.Tie, separated(b, n, format.Space, format.Tie))
	case graphql.KindDocument, graphql.KindVariable, graphql.KindAlias, graphql.KindDirective,
		graphql.KindNamedType, graphql.KindListType, graphql.KindNonNullType, graphql.KindEnumValue:
		return b.Join(n, format.Nothing)
	default:
		return phrase(b, n)
	}
}

func lines(b *format.Builder, list red.Node) format.Doc {
	return b.Join(list, b.Concat(format.HardLine, format.KeepBlank))
}

// commas lays out a list in brackets, with commas if it is on one line.
func commas(b *format.Builder, n red.Node, pad, blank format.Doc) format.Doc {
	s := b.Slots(n)
	if !s[1].Green().HasTokens() {
		return b.Join(n, format.Nothing)
	}
	between := b.Concat(b.IfBroken(format.Nothing, b.Text(",")), format.Line, blank)
	return b.Enclose(s[0], pad, b.JoinFunc(s[1], between, part), s[2])
}

// separated lays out a list with something on each side of its separators.
func separated(b *format.Builder, list red.Node, before, after format.Doc) format.Doc {
	return b.JoinFunc(list, after, func(b *format.Builder, child red.Node) format.Doc {
		if child.Kind() == list.Info().Separator {
			return b.Concat(before, b.Node(child))
		}
		return b.Node(child)
	})
}

// phrase lays out the nodes that are a row of words, below any description.
func phrase(b *format.Builder, n red.Node) format.Doc {
	var (
		description format.Doc
		parts       = make([]format.Doc, 0, 16)
		last        syntax.Kind
	)
	for child := range n.Children() {
		switch kind := child.Kind(); {
		case !child.Green().HasTokens(), kind == graphql.KindPipe, kind == graphql.KindAmp:
		case last == syntax.None && kind == graphql.KindString && n.Kind() == graphql.KindInputValueDefinition:
			description = b.Concat(b.Node(child), format.Line)
		case last == syntax.None && (kind == graphql.KindString || kind == graphql.KindBlockString):
			description = b.Concat(part(b, child), format.HardLine)
		default:
			parts, last = append(parts, spacing(last, kind), part(b, child)), kind
		}
	}
	if last == graphql.KindUnionMemberTypes {
		return b.Concat(description, b.Group(parts...))
	}
	return b.Concat(description, b.Concat(parts...))
}

// spacing returns what goes between two parts of a phrase.
func spacing(left, right syntax.Kind) format.Doc {
	switch right {
	case graphql.KindColon, graphql.KindArguments, graphql.KindArgumentsDefinition:
		return format.Nothing
	case graphql.KindDirectiveList, graphql.KindUnionMemberList, graphql.KindInterfaceList, graphql.KindDirectiveLocationList:
		return format.Nothing // these set themselves off
	}
	switch {
	case left == syntax.None, left == graphql.KindAt,
		left == graphql.KindSpread && right == graphql.KindName,
		left == graphql.KindName && right == graphql.KindVariablesDefinition:
		return format.Nothing
	case bodies.Has(right):
		return format.Tie
	default:
		return format.Space
	}
}

// bodies are the nodes in braces that have a line for each element.
var bodies = syntax.SetOf(graphql.KindSelectionSet, graphql.KindRootOperationTypes, graphql.KindFieldsDefinition,
	graphql.KindEnumValuesDefinition, graphql.KindInputFieldsDefinition)

const quotes = `"""`

// part is a node or a token. A block string gets its quotes on lines of their
// own, unless all of its value is indented: that would be taken for layout.
func part(b *format.Builder, n red.Node) format.Doc {
	if n.Kind() != graphql.KindBlockString || n.HasErrors() {
		return b.Node(n)
	}
	value, ok := blockValue(n.Text())
	if ok && value == "" {
		return b.Respell(n, quotes, quotes)
	}
	lines := strings.Split(quotes+"\n"+strings.ReplaceAll(value, quotes, `\`+quotes)+"\n"+quotes, "\n")
	if !ok || !slices.ContainsFunc(lines[1:len(lines)-1], startsAtMargin) {
		return b.Node(n)
	}
	return b.Respell(n, lines...)
}

func startsAtMargin(line string) bool { return line != "" && line[0] != ' ' && line[0] != '\t' }

func blockValue(lexeme string) (string, bool) {
	value, _ := graphql.Language.Lexer().Value(graphql.KindBlockString, lexeme) // an error is no text
	return value.Text()
}

func sameValue(kind syntax.Kind, before, after string) bool {
	if kind != graphql.KindBlockString {
		return false
	}
	a, okA := blockValue(before)
	b, okB := blockValue(after)
	return okA && okB && a == b
}
