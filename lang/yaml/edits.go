package yaml

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func editRules() parser.EditRules {
	return parser.EditRules{
		Indent:     "  ",
		Aligned:    []syntax.Kind{KindMapping, KindSequence},
		Empty:      map[syntax.Kind]string{KindMapping: "{}", KindSequence: "[]"},
		Content:    contentOf,
		References: references,
		Mistakes:   mistakes,
	}
}

// oldBooleans are strings by the core schema, but not to a reader of YAML 1.1.
var oldBooleans = []string{"y", "n", "yes", "no", "on", "off"}

// contentOf makes a key the same with quotes and without, and so a value that is a string either way.
func contentOf(token red.Node) (content string, ok bool) {
	switch text := token.Text(); token.Kind() {
	case KindBlockText:
		return Content(token.Parent()), true
	case KindSingleQuoted, KindDoubleQuoted:
		content = Content(token)
		return content, content == unquote(text)
	case KindPlain:
		isWord := func(word string) bool { return strings.EqualFold(word, text) }
		isString := Resolve(text).Kind == data.String && !slices.ContainsFunc(oldBooleans, isWord)
		return text, text != "<<" && !strings.ContainsAny(text, breaks) && (isString || token.FieldName() == "key")
	default:
		return "", false
	}
}

// references yields each alias with its anchor.
func references(root red.Node) iter.Seq2[red.Node, red.Node] {
	return func(yield func(alias, anchor red.Node) bool) {
		var anchors map[string]red.Node
		for c := root.Cursor(); c.Next(); {
			switch c.Kind() {
			case KindDocument:
				anchors = map[string]red.Node{}
			case KindAnchor:
				anchors[c.Green().Lexeme()[1:]] = c.Node()
			case KindAlias:
				if !yield(c.Node(), anchors[c.Green().Lexeme()[1:]]) {
					return
				}
			}
		}
	}
}

// mistakes adds to Check what many readers reject: a key twice in a mapping, and an anchor twice in
// a document. It reports both of the two, since a rewrite may have made either.
func mistakes(root red.Node) []syntax.Diagnostic {
	type name struct {
		owner syntax.Span
		kind  syntax.Kind
		text  string
	}
	var (
		found    = Check(root)
		firsts   = map[name]syntax.Diagnostic{} // with a message once it is reported
		document syntax.Span
	)
	note := func(n name, span syntax.Span, what string) {
		first, isKnown := firsts[n]
		if !isKnown {
			firsts[n] = syntax.Diagnostic{Span: span}
			return
		}
		if first.Message == "" {
			first.Message = "the " + what + " " + strconv.Quote(n.text) + " is defined twice"
			found, firsts[n] = append(found, first), first
		}
		found = stack.Append(found, syntax.Diagnostic{Span: span, Message: first.Message})
	}
	for c := root.Cursor(); c.Next(); {
		switch c.Kind() {
		case KindDocument:
			document = c.FullSpan()
		case KindAnchor:
			note(name{document, KindAnchor, c.Green().Lexeme()[1:]}, c.Span(), "anchor")
		case KindPair:
			pair := c.Node()
			key := Bare(Pair{pair}.Key().Node)
			if key.IsToken() && key.Kind() != KindAlias && pair.Parent().Kind() != KindFlowItems {
				note(name{pair.Parent().FullSpan(), KindPair, Content(key)}, key.Span(), "key")
			}
		}
	}
	return found
}
