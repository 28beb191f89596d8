package yamledit

import (
	"strings"
	"sync"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A writer makes the edits to one document.
type writer struct {
	*rewrite.Batch
	root red.Node

	ofFile  func() habits
	indices map[*data.Entry]int // in their lists and maps
}

// How many nodes are read for the habits of a file, and for those near an edit.
const nodesOfFile, nodesNear = 20_000, 200

func newWriter(b *rewrite.Batch, root red.Node) config.Writer {
	w := &writer{Batch: b, root: root, indices: map[*data.Entry]int{}}
	w.ofFile = sync.OnceValue(func() habits { return habitsIn(root, nodesOfFile) })
	return w
}

func (*writer) CanMove(*config.Place) bool { return true }

// spellerIn returns one for a value in a collection or a document, which goes after the node last.
func (w *writer) spellerIn(holder, last red.Node, margin int) speller {
	s := speller{habits: habitsIn(holder, nodesNear).or(w.ofFile()).orDefaults(), lineEnd: rewrite.LineEnd(holder)}
	s.inFlow = !isBlock(holder) && holder.Kind() != yaml.KindDocument && holder.Kind() != yaml.KindStream
	s.noBlockText = !s.inFlow && wouldTakeIn(last, max(margin, 0)+s.indent)
	return s
}

// wouldTakeIn reports whether a block scalar in the place of n, with lines so far in, would
// take in blanks that end its line, or a comment or a line of blanks below it.
func wouldTakeIn(n red.Node, indent int) bool {
	next := n.NextToken()
	if !n.Exists() || !next.Exists() {
		return false
	}
	lines := strings.Split(n.Root().Slice(syntax.Span{Start: n.Span().End, End: next.Span().Start}), "\n")
	if rest := strings.TrimSuffix(lines[0], "\r"); rest != "" && strings.Trim(rest, " \t") == "" {
		return true
	}
	for _, line := range lines[1:] {
		rest := strings.TrimLeft(line, " ")
		switch depth := len(line) - len(rest); {
		case strings.Trim(rest, "\r") != "":
			return depth >= indent || rest[0] == '\t' // a comment further out ends the scalar
		case depth > indent:
			return true
		}
	}
	return false
}

// neighboursOf returns the entries near one of a list or a map, or near its start for nil.
func (w *writer) neighboursOf(in *data.Value, e *data.Entry) neighbours {
	if e == nil {
		return near(in.Entries(), min(0, len(in.Entries())-1))
	}
	if _, isKnown := w.indices[e]; !isKnown {
		for i, each := range in.Entries() {
			w.indices[each] = i
		}
	}
	return near(in.Entries(), w.indices[e])
}

func (w *writer) Rearrange(in *config.Place, r *config.Rearrangement) error {
	n, kind := yaml.Bare(in.Value.Node), in.Value.Kind
	list, margin := yaml.ListOf(n), yaml.Column(n)
	switch {
	case r.Kept == 0 && (n.Kind() == yaml.KindPair || isBlock(n) && r.Added == nil):
		return w.Replace(in, r.Now)
	case n.Kind() == yaml.KindPair:
		w.addToLonePair(n, r)
		return nil
	case len(in.Value.Entries()) == 0 && !n.HasCommentIn(n.Span()) && (kind != data.List || !isShallow(r.Now)):
		return w.Replace(in, r.Now)
	}
	r.Apply(w.Batch, list, func(a config.Addition) rewrite.Code {
		s, among := w.spellerIn(n, red.Node{}, margin), w.neighboursOf(in.Value, a.After)
		lead := ""
		if a.After != nil {
			s = w.spellerIn(n, a.After.Node, margin)
			if keepsEmptyLines(a.After.Node) {
				lead = "\n" + spaces(margin)
			}
		}
		return rewrite.Verbatim(lead + s.entry(kind, a.Entry, among, margin))
	})
	if in.Parent == nil && isBlock(n) && r.Removed != nil && r.Removed[0] == in.Value.Entries()[0] {
		w.KeepHeading(r.Removed[0].Node.Span().Start) // below "---" it is the document's too
	}
	return nil
}

// keepsEmptyLines reports whether n ends in a block scalar with "+", whose value an empty line below would change.
func keepsEmptyLines(n red.Node) bool {
	last := n.LastToken()
	if last.Kind() == yaml.KindBlockText {
		last = last.PrevToken()
	}
	return last.Kind() == yaml.KindBlockHeader && strings.Contains(last.Text(), "+")
}

// addToLonePair gives a mapping such as that in [a: 1] the braces for more pairs.
func (w *writer) addToLonePair(pair red.Node, r *config.Rearrangement) {
	s, before, after := w.spellerIn(pair, pair, 0), "{", ""
	for _, a := range r.Added {
		if text := s.entry(data.Map, a.Entry, nil, 0); a.After == nil {
			before += text + ", "
		} else {
			after += ", " + text
		}
	}
	w.Batch.Replace(pair, rewrite.Verbatim(before+pair.Text()+after+"}"))
	w.DiscardComments(pair) // the new text has them
}
