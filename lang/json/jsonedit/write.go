package jsonedit

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// A writer is the config.Writer of one edit.
type writer struct {
	batch  *rewrite.Batch
	root   red.Node
	habits *habits // nil until they are needed
}

func newWriter(b *rewrite.Batch, root red.Node) config.Writer {
	b.DefaultIndent = "  "
	return &writer{batch: b, root: root}
}

func (*writer) CanMove(*config.Place) bool { return true }

func (w *writer) Replace(at *config.Place, now *data.Value) error {
	s := w.newSpeller()
	switch {
	case s.canCopy(now.Node) && isTextWithComments(now.Node):
		s.WriteString(strings.TrimSpace(now.Node.Parent().FullText()))
	case at.Parent == nil:
		s.value(now, setting{model: at.Value, isModelsPlace: true, maySpread: w.root.LineCount() > 1})
	default:
		s.adopt(at.Entry.Node)
		s.value(now, settingOf(at.Parent.Value, at.Entry, now, true))
	}
	w.batch.Replace(at.Value.Node, rewrite.Nested(s.String()))
	w.batch.DiscardComments(at.Value.Node)
	return s.err
}

func (w *writer) Rearrange(in *config.Place, r *config.Rearrangement) (err error) {
	old := in.Value
	if r.Kept == 0 && len(r.Added) > 0 && !hasComments(old.Node) {
		return w.Replace(in, r.Now)
	}
	r.Apply(w.batch, entriesOf(old.Node), func(a config.Addition) rewrite.Code {
		s, neighbour := w.newSpeller(), a.After
		if neighbour == nil && len(old.Entries()) > 0 {
			neighbour = old.Entries()[0]
		}
		if neighbour == nil {
			s.adopt(old.Node)
		} else {
			s.adopt(neighbour.Node)
		}
		where := settingOf(old, neighbour, a.Entry.Value, false)
		if where.maySpread {
			s.WriteString("\n")
		}
		s.entry(old.Kind, a.Entry, where)
		err = cmp.Or(err, s.err)
		return rewrite.Nested(s.String())
	})
	return err
}

// isTakenAsTyped reports whether a typed value has comments of its own, or has lines
// of its own and no comment of the old value to keep.
func isTakenAsTyped(old, now *data.Value) bool {
	if !isJSON(now.Node) || !isWholeText(now.Node) || !old.Node.Exists() {
		return false
	}
	return isJSON5(now.Node) && isTextWithComments(now.Node) || hasLines(now.Node) && !hasComments(old.Node)
}

func isWholeText(n red.Node) bool { return n.Parent().Kind() == json.KindDocument }

// isTextWithComments reports whether n is all of a text, with comments in or around it.
func isTextWithComments(n red.Node) bool {
	return isWholeText(n) && n.Parent().HasCommentIn(n.Parent().FullSpan())
}

func hasComments(n red.Node) bool { return n.HasCommentIn(n.Span()) }

// A speller writes one new value or entry, without indentation.
type speller struct {
	strings.Builder
	*writer
	style
	err error
}

func (w *writer) newSpeller() *speller {
	return &speller{writer: w, style: style{colon: ": ", comma: ", "}}
}

// canCopy reports whether the text of a node is valid in the file, and brings no comment
// or trailing comma into what may be strict JSON.
func (s *speller) canCopy(n red.Node) bool {
	switch {
	case !isJSON(n):
		return false
	case isJSON5(n):
		return isJSON5(s.root)
	default:
		return n.IsToken() || n.Description() == json.Language.Description()
	}
}

func (s *speller) value(v *data.Value, at setting) {
	switch n := v.Node; {
	case v.Kind.HasEntries() && !s.keepsLayout(v):
		s.entries(v, at)
	case s.canCopy(n):
		s.WriteString(n.Text())
	case v.Kind == data.String:
		s.WriteString(quote(v.Text, at.model != nil && strings.HasPrefix(at.model.Node.FirstToken().Text(), "'")))
	case v.Kind == data.Null:
		s.WriteString("null")
	case v.IsFinite():
		s.WriteString(v.Text)
	case isJSON5(s.root):
		s.WriteString(strings.NewReplacer("inf", "Infinity", "nan", "NaN").Replace(v.Text))
	default:
		s.err = fmt.Errorf("%w: JSON has no %s", config.ErrNoForm, v.Text)
	}
}

// keepsLayout reports whether a list or a map was typed with lines or comments of its own.
func (s *speller) keepsLayout(v *data.Value) bool {
	n := v.Node
	if s.noCopy || !s.canCopy(n) {
		return false
	}
	// A value with duplicate keys has lost all but the last.
	return (hasLines(n) || hasComments(n)) && data.Equal(read(n), v)
}

func (s *speller) entries(v *data.Value, at setting) {
	brackets, entries := "[]", v.Entries()
	if v.Kind == data.Map {
		brackets = "{}"
	}
	if len(entries) == 0 {
		s.WriteString(brackets)
		return
	}
	outer := s.style
	if isModelFor(at.model, v) {
		s.adopt(at.model.Entries()[0].Node)
	} else {
		at.model = nil
	}
	spread := s.spreads(v, at)
	pad, comma := s.padding(v.Kind, at), s.comma
	if spread {
		pad, comma = "\n", ",\n"
	}
	s.depth++
	s.noCopy = s.noCopy || s.canCopy(v.Node)
	s.WriteString(brackets[:1] + pad)
	for i, e := range entries {
		if i > 0 {
			s.WriteString(comma)
		}
		s.entry(v.Kind, e, at.within(e, spread))
	}
	s.WriteString(pad + brackets[1:])
	s.style = outer
}

func (s *speller) entry(in data.Kind, e *data.Entry, at setting) {
	if in == data.Map {
		s.WriteString(s.key(e) + s.colon)
	}
	s.value(e.Value, at)
}

var bareKey = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

// key spells that of a new member as its neighbours' are, unless it was typed in a way of JSON5's or with escapes.
func (s *speller) key(e *data.Entry) string {
	if isJSON(e.Node) {
		typed := e.Node.Field("key")
		if s.canCopy(typed) && typed.Text() != data.Quote(e.Key) {
			return typed.Text()
		}
	}
	if s.bareKeys && bareKey.MatchString(e.Key) {
		return e.Key
	}
	return quote(e.Key, s.singleQuotes)
}

func quote(text string, single bool) string {
	quoted := data.Quote(text)
	if single && !strings.ContainsAny(quoted, `'\`) {
		return "'" + text + "'"
	}
	return quoted
}
