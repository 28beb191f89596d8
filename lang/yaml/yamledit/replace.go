package yamledit

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A replacement puts a new value in the place of an old one.
type replacement struct {
	*writer
	speller
	now    *data.Value
	among  neighbours
	margin int

	holder    red.Node // the pair, the item or the document; in a flow sequence, the value itself
	old, bare red.Node // with its properties, and without; an empty value has neither

	properties string // those that stay
	keepsAll   bool   // of the properties
}

func (w *writer) Replace(at *config.Place, now *data.Value) error {
	r := replacement{writer: w, now: now, margin: -1, old: at.Value.Node, bare: yaml.Bare(at.Value.Node)}
	switch {
	case at.Value.Kind == data.Absent:
		w.Insert(rewrite.EndOf(w.root.Field("documents")), rewrite.Verbatim(w.spellerIn(w.root, red.Node{}, -1).document(now)))
		return nil
	case at.Parent == nil:
		r.holder = yaml.Documents(w.root)[at.Document].Node
		r.speller, r.among = w.spellerIn(r.holder, r.old, -1), neighbours{{Value: at.Value}}
	default:
		in := yaml.Bare(at.Parent.Value.Node)
		r.holder, r.margin, r.among = at.Entry.Node, yaml.Column(in), w.neighboursOf(at.Parent.Value, at.Entry)
		r.speller = w.spellerIn(in, r.holder, r.margin)
	}
	r.keepProperties(at.Value)
	switch takesLines := r.takesLines(now, r.among); {
	case at.Parent == nil:
		r.replaceDocument(takesLines)
	case takesLines || isBlock(r.bare) || !r.bare.Exists():
		r.replaceHolder()
	default:
		r.replaceInPlace(r.inlineText())
	}
	return nil
}

// document returns a value that starts a line at the left margin.
func (s speller) document(v *data.Value) string {
	if s.takesLines(v, nil) {
		return s.block(v, nil, 0)
	}
	return s.inline(v, nil, -1)
}

// keepProperties keeps the anchor, and a tag that still fits.
func (r *replacement) keepProperties(old *data.Value) {
	r.keepsAll = true
	if r.old.Kind() != yaml.KindAnnotated {
		return
	}
	n := yaml.Annotated{Node: r.old}
	r.keepsAll = tagFits(n.ResolvedTag(), old, r.now)
	r.properties = n.Anchor().Text()
	if r.keepsAll {
		r.properties = strings.TrimSpace(n.First().Text() + " " + n.Second().Text())
	}
}

// inlineText spells the value in the style of the old scalar, if both are strings.
func (r *replacement) inlineText() string {
	if r.now.Kind == data.String && r.bare.Kind() == yaml.KindBlockScalar {
		old := yaml.BlockScalar{Node: r.bare}
		style := blockStyle{old.Header().Text(), r.restOfLine(old.Header()), r.margin, old.Indent(), r.lineEnd}
		if style.indent <= max(r.margin, 0) {
			style.indent = max(r.margin, 0) + r.indent
		}
		if text, ok := style.spell(r.now.Text); ok && !wouldTakeIn(r.bare, style.indent) {
			return text
		}
	}
	if r.staysPlain() {
		return r.now.Text
	}
	text, isLine := r.inline(r.now, r.among, r.margin), !strings.Contains(r.now.Text, "\n")
	if quote := quoteOf(r.bare); r.now.Kind == data.String && (quote != 0 || r.bare.Kind() == yaml.KindPlain) {
		if isLine || quote == '"' && strings.Contains(r.bare.Text(), `\n`) {
			text = r.string(r.now.Text, quote)
		}
	}
	return withComment(text, r.headerComment())
}

// staysPlain reports whether a string that looks like a date or a number is meant as one, as the old one was.
func (r *replacement) staysPlain() bool {
	if r.now.Kind != data.String || r.bare.Kind() != yaml.KindPlain {
		return false
	}
	old, isTagged := r.bare.Text(), r.keepsAll && hasForeignTag(r.old)
	if isDate(old) && isDate(r.now.Text) {
		return isTagged || r.now.IsGoTime()
	}
	return isTagged && looksAlike(old, yaml.Resolve(r.now.Text).Kind) && r.now.Text != ""
}

// headerComment returns that of an old block scalar, with the space before it.
func (r *replacement) headerComment() string {
	if r.bare.Kind() != yaml.KindBlockScalar {
		return ""
	}
	return r.commentAfter(yaml.BlockScalar{Node: r.bare}.Header())
}

// commentAfter returns the one on a token's line, with the space before it, or "".
func (r *replacement) commentAfter(token red.Node) string {
	rest := r.restOfLine(token)
	if !strings.Contains(rest, "#") {
		return ""
	}
	return rest
}

// restOfLine returns the blanks and the comment after a token.
func (r *replacement) restOfLine(token red.Node) string {
	return r.slice(token.Span().End, token.FullSpan().End)
}

// withComment puts a comment at the end of the first line.
func withComment(text, comment string) string {
	end := strings.IndexAny(text+"\n", "\r\n")
	return text[:end] + comment + text[end:]
}

func (r *replacement) replaceInPlace(text string) {
	target := r.bare
	if !r.keepsAll || !r.bare.Exists() {
		target, text = r.old, strings.TrimLeft(r.properties+" "+text, " ")
	}
	r.overwrite(target, rewrite.Verbatim(text))
}

// overwrite replaces a node that ends with the old value, and lets the comments of that value go.
func (r *replacement) overwrite(n red.Node, code ...rewrite.Code) {
	r.Batch.Replace(n, code...)
	r.DiscardComments(n)
	if isBlock(r.bare) && n.Span().End == r.bare.Span().End {
		r.SetTrailingComments(r.bare.LastChild(), "")
	}
}

// replaceDocument writes a block on a line of its own.
func (r *replacement) replaceDocument(takesLines bool) {
	if r.old.Exists() && !takesLines {
		r.replaceInPlace(r.inlineText())
		return
	}
	start, whole := yaml.Document{Node: r.holder}.Start(), r.holder.Span()
	code, at := []rewrite.Code(nil), whole.Start
	if start.Exists() {
		code, at = []rewrite.Code{rewrite.Verbatim(r.slice(at, start.Span().Start)), rewrite.Keep(start)}, start.Span().End
	}
	if !r.old.Exists() {
		r.noBlockText = true
		text, rest := " "+r.inlineText(), r.slice(at, whole.End)
		if takesLines {
			text = "\n" + r.block(r.now, nil, 0)
		}
		lineEnd := strings.IndexAny(rest+"\n", "\r\n")
		r.overwrite(r.holder, append(code, rewrite.Verbatim(withComment(text, rest[:lineEnd])+rest[lineEnd:]))...)
		return
	}
	before, text := r.slice(at, r.old.Span().Start), r.block(r.now, nil, 0)
	switch {
	case r.properties != "":
		text = r.properties + "\n" + text
	case r.old.StartsLine():
		text = r.block(r.now, nil, yaml.Column(r.old))
	default:
		before, text = "", "\n"+text
	}
	text = before + withComment(text, r.headerComment()) + r.slice(r.old.Span().End, whole.End)
	r.overwrite(r.holder, append(code, rewrite.Verbatim(text))...)
}

func (w *writer) slice(start, end int) string {
	return w.root.Slice(syntax.Span{Start: start, End: end})
}

// replaceHolder writes a pair or an item anew from its colon or dash on. That is for a value
// that moves between that line and the next, or had no text.
func (r *replacement) replaceHolder() {
	if r.holder.Is(r.old) { // it has only properties, in a flow sequence
		r.replaceInPlace(r.inlineText())
		return
	}
	code, indicator := r.start()
	var text string
	switch takesLines := r.takesLines(r.now, r.among); {
	case r.holder.Kind() == yaml.KindPair:
		text = r.afterKey(r.now, r.among, r.margin)
	case takesLines && r.properties != "":
		text = "\n" + spaces(r.margin+r.afterDash) + r.block(r.now, r.among.within(r.now.Kind), r.margin+r.afterDash)
	default:
		text = r.afterItsDash(r.now, r.among, r.margin)
	}
	if r.properties != "" {
		text = " " + r.properties + text
	}
	r.overwrite(r.holder, append(code, rewrite.Verbatim(r.withOldComments(text, indicator)))...)
}

// start returns the holder up to its colon or dash, and the last token of that in the old text.
func (r *replacement) start() (code []rewrite.Code, last red.Node) {
	if r.holder.Kind() == yaml.KindItem {
		return []rewrite.Code{rewrite.Verbatim("-")}, r.holder.FirstToken()
	}
	pair := yaml.Pair{Node: r.holder}
	parts := slices.DeleteFunc([]red.Node{pair.Question(), pair.Key().Node, pair.Colon()}, func(n red.Node) bool {
		return !n.Exists()
	})
	code, last = []rewrite.Code{rewrite.Keep(parts...)}, parts[len(parts)-1].LastToken()
	switch {
	case pair.Colon().Exists():
		return code, last
	case !r.inFlow:
		return append(code, rewrite.Verbatim("\n"+spaces(r.margin)+":")), last
	case !pair.Question().Exists() && strings.ContainsAny(pair.Key().Text(), "\r\n"): // older readers need it
		return []rewrite.Code{rewrite.Verbatim("? "), code[0], rewrite.Verbatim(":")}, last
	default:
		return append(code, rewrite.Verbatim(":")), last
	}
}

// withOldComments adds those that stood before the old value, and were not its first entry's. One on the
// line of the indicator stays there, and the others follow that line.
func (r *replacement) withOldComments(text string, indicator red.Node) string {
	before := syntax.Span{Start: indicator.Span().End, End: r.holder.Span().End}
	if isBlock(r.bare) {
		before.End = rewrite.StartOfComments(r.bare.FirstChild())
	} else if r.bare.Exists() {
		before.End = r.bare.Span().Start
	}
	comments := r.headerComment()
	for c := range r.holder.Root().CommentsIn(before) {
		line := r.root.Line(r.root.Position(c.Span.Start, syntax.UTF8).Line)
		lead := r.slice(line.Start, c.Span.Start)
		space := lead[len(strings.TrimRight(lead, " \t")):]
		if space == lead || comments != "" {
			space = "\n" + space
		}
		comments += space + c.Text
	}
	if isText := r.now.Kind == data.String && strings.Contains(text, "\n"); isText && strings.Contains(comments, "\n") {
		r.noBlockText = true
		text = strings.TrimRight(" "+r.properties, " ") + " " + r.inline(r.now, r.among, r.margin)
	}
	return withComment(text, comments)
}
