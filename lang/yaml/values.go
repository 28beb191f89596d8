package yaml

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Check returns the syntax errors of a stream, and the aliases that have no anchor before them.
func Check(root red.Node) []syntax.Diagnostic {
	found := syntaxErrors(root)
	for _, document := range Documents(root) {
		found = append(found, newDecoder(document.Node).unbound...)
	}
	slices.SortStableFunc(found, func(a, b syntax.Diagnostic) int { return a.Span.Start - b.Span.Start })
	return found
}

// syntaxErrors adds their cause to those that come of a no-break space, which nobody can see.
func syntaxErrors(root red.Node) []syntax.Diagnostic {
	found := slices.Clone(root.Diagnostics())
	for i, d := range found {
		at := root.TokenAt(d.Span.Start)
		for _, token := range []red.Node{at, at.PrevToken()} {
			text := token.Text()
			text = text[:min(len(text), 1024)] // no key is longer
			if token.Kind() == KindPlain && (strings.Contains(text, ":\u00a0") || strings.HasPrefix(text, "-\u00a0")) {
				line, _, _ := strings.Cut(text, "\n")
				found[i].Message += fmt.Sprintf("; %.40q has a no-break space, which is no space in YAML", line)
				break
			}
		}
	}
	return found
}

// Documents returns those of a stream that count. A "..." with nothing before it is none.
func Documents(root red.Node) (documents []Document) {
	for n := range root.Field("documents").Elements() {
		if d := (Document{n}); d.Start().Exists() || d.Value().Exists() || d.HasErrors() {
			documents = append(documents, d)
		}
	}
	return documents
}

// Decode returns the value of each document in a stream, by the core schema. Lists and maps are
// read as they are used. The error is the first of [Check].
//
// A value's node has its anchor and tag, and an empty value has none. A tag outside the schema
// leaves a scalar a string. The key "<<", with no quotes, is a merge.
func Decode(root red.Node) ([]*data.Value, error) {
	if root.HasErrors() {
		return nil, syntaxErrors(root)[0]
	}
	var values []*data.Value
	for _, document := range Documents(root) {
		d := newDecoder(document.Node)
		if d.unbound != nil {
			return nil, d.unbound[0]
		}
		values = append(values, d.value(document.Value().Node))
	}
	return values, nil
}

// A decoder reads one document. It knows an alias and an anchored value by where they start.
type decoder struct {
	document red.Node
	prefixes map[string]string // once a tag is met
	targets  map[int]red.Node  // of the aliases
	anchored map[int]*data.Value
	unbound  []syntax.Diagnostic
}

func newDecoder(document red.Node) *decoder {
	d := &decoder{document: document, targets: map[int]red.Node{}, anchored: map[int]*data.Value{}}
	if !hasAlias(document.Green()) {
		return d
	}
	anchors := map[string]red.Node{}
	for c := document.Cursor(); c.Next(); {
		switch c.Kind() {
		case KindAnchor:
			anchors[c.Green().Lexeme()[1:]] = c.Node().Parent()
		case KindAlias:
			name := c.Green().Lexeme()[1:]
			d.targets[c.Span().Start] = anchors[name]
			if !anchors[name].Exists() {
				message := "no anchor &" + name + ` comes before this alias; a value that starts with "*" needs quotes`
				d.unbound = append(d.unbound, syntax.Diagnostic{Span: c.Span(), Message: message})
			}
		}
	}
	return d
}

// hasAlias takes a fraction of the time of a walk that knows where each node is.
func hasAlias(n *green.Node) bool {
	for child := range n.Slots {
		if child.Kind() == KindAlias || !child.IsToken() && hasAlias(child) {
			return true
		}
	}
	return false
}

func (d *decoder) value(n red.Node) *data.Value {
	switch n.Kind() {
	case KindAlias:
		return &data.Value{Kind: data.Alias, Text: n.Text()[1:], Node: n, Target: d.value(d.targets[n.Span().Start])}
	case KindAnnotated:
		return d.annotated(Annotated{n})
	default:
		return d.tagged(n, n, "")
	}
}

func (d *decoder) annotated(n Annotated) *data.Value {
	if v := d.anchored[n.Span().Start]; v != nil {
		return v
	}
	if d.prefixes == nil {
		d.prefixes = prefixesOf(d.document)
	}
	v := d.tagged(n.Node, n.Value().Node, resolveTag(n.Tag().Text(), d.prefixes))
	if anchor := n.Anchor(); anchor.Exists() {
		v.Anchor, d.anchored[n.Span().Start] = anchor.Text()[1:], v
	}
	return v
}

// tagged returns the value of content, which is n without its properties.
func (d *decoder) tagged(n, content red.Node, tag string) *data.Value {
	switch content.Kind() {
	case KindMapping, KindFlowMapping, KindPair:
		return data.Lazy(data.Map, n, d.members)
	case KindSequence, KindFlowSequence:
		return data.Lazy(data.List, n, d.elements)
	}
	v := &data.Value{Kind: data.String, Text: Content(content)}
	switch strings.TrimPrefix(tag, CorePrefix) {
	case "":
		if content.Kind() == KindPlain || !content.Exists() {
			v = Resolve(v.Text)
		}
	case "null", "bool", "int":
		v = Resolve(v.Text)
	case "float":
		v = Resolve(v.Text)
		if v.Kind == data.Int {
			v = data.NewFloat(v.Text)
		}
	}
	v.Node = n
	return v
}

// Bare returns a value without its anchor and tag.
func Bare(n red.Node) red.Node {
	if n.Kind() == KindAnnotated {
		return Annotated{n}.Value().Node
	}
	return n
}

// ListOf returns the list that holds the entries of a mapping or a sequence in either style.
func ListOf(n red.Node) red.Node {
	switch n = Bare(n); n.Kind() {
	case KindFlowMapping:
		return FlowMapping{n}.Pairs().Node
	case KindFlowSequence:
		return FlowSequence{n}.Items().Node
	default:
		return n
	}
}

func (d *decoder) members(n red.Node) (members []*data.Entry) {
	if n.Kind() == KindPair {
		return []*data.Entry{d.member(Pair{n})}
	}
	for pair := range ListOf(n).Elements() {
		members = append(members, d.member(Pair{pair}))
	}
	return members
}

func (d *decoder) member(pair Pair) *data.Entry {
	key := pair.Key().Node
	e := &data.Entry{Key: Content(Bare(key)), Value: d.value(pair.Value().Node), Node: pair.Node}
	if key.Kind() == KindPlain {
		e.IsMerge, e.KeyIsNoString = e.Key == "<<", Resolve(e.Key).Kind != data.String
		return e
	}
	v := d.value(key)
	e.KeyIsNoString = v.Resolved().Kind != data.String
	if v.Anchor != "" || v.Kind == data.Alias || v.Kind.HasEntries() {
		e.Key, e.KeyValue = Content(Bare(v.Resolved().Node)), v
	}
	return e
}

func (d *decoder) elements(n red.Node) (elements []*data.Entry) {
	for element := range ListOf(n).Elements() {
		value := element
		if element.Kind() == KindItem {
			value = Item{element}.Value().Node
		}
		elements = append(elements, &data.Entry{Value: d.value(value), Node: element})
	}
	return elements
}

var (
	integer = regexp.MustCompile(`^([-+]?\d+|0o[0-7]+|0x[[:xdigit:]]+)$`)
	float   = regexp.MustCompile(`^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$`)
)

// Resolve returns what a plain scalar with some content is by the core schema.
func Resolve(content string) *data.Value {
	switch content {
	case "", "~", "null", "Null", "NULL":
		return &data.Value{Kind: data.Null}
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return &data.Value{Kind: data.Bool, Text: strings.ToLower(content)}
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF", ".nan", ".NaN", ".NAN":
		return &data.Value{Kind: data.Float, Text: strings.ToLower(strings.NewReplacer("+", "", ".", "").Replace(content))}
	}
	switch isNumeric := strings.IndexByte("0123456789+-.", content[0]) >= 0; {
	case len(content) > maxDigits && hasBase(content):
		return &data.Value{Kind: data.String, Text: content}
	case isNumeric && integer.MatchString(content):
		return &data.Value{Kind: data.Int, Text: decimal(content)}
	case isNumeric && float.MatchString(content):
		return data.NewFloat(content)
	default:
		return &data.Value{Kind: data.String, Text: content}
	}
}

// maxDigits is the length of the longest integer that is read in another base than ten, since that
// takes more than linear time.
const maxDigits = 4096

func hasBase(integer string) bool {
	return strings.HasPrefix(integer, "0x") || strings.HasPrefix(integer, "0o")
}

func decimal(integer string) string {
	if hasBase(integer) {
		n, _ := new(big.Int).SetString(integer, 0) // it has the right form
		return n.String()
	}
	switch digits := strings.TrimLeft(integer, "+-0"); {
	case digits == "":
		return "0"
	case integer[0] == '-':
		return "-" + digits
	default:
		return digits
	}
}
