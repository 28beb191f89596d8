package jsonedit

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

const (
	shortValue = 60 // bytes, which fit on a line after a key
	nearby     = 16 // how far to look for a neighbour, in entries or levels
	maxSpread  = 64 // deeper values stay on one line, or the indentation would outgrow them
)

// A style is how the entries of one list or map are written.
type style struct {
	colon, comma string // with the space around them
	bareKeys     bool
	singleQuotes bool

	depth  int  // within the new value
	noCopy bool // the typed text around this one has not been worth copying
}

// adopt takes the style of an old entry, and where that shows none, of the member that holds it.
func (s *style) adopt(entry red.Node) {
	member := entry
	for i := 0; i < nearby && member.Exists() && member.Kind() != json.KindMember; i++ {
		member = member.Parent()
	}
	if member.Kind() == json.KindMember {
		key, colon := member.Field("key"), member.Field("colon")
		s.bareKeys, s.singleQuotes = key.Kind() == json.KindIdentifier, strings.HasPrefix(key.Text(), "'")
		s.colon, s.comma = ": ", ", "
		if touchesNext(colon) {
			s.colon, s.comma = ":", ","
		}
		if member.Slice(syntax.Span{Start: key.Span().End, End: colon.Span().Start}) == " " {
			s.colon = " " + s.colon
		}
	}
	for _, comma := range []red.Node{entry.PrevSibling(), entry.NextSibling()} {
		switch {
		case comma.Kind() != json.KindComma || !comma.NextSibling().Exists() || comma.NextToken().StartsLine():
		case !touchesNext(comma):
			s.comma = ", "
		case member.Exists():
			s.comma = ","
		default:
			s.colon, s.comma = ":", ","
		}
	}
}

func touchesNext(token red.Node) bool { return token.Span().End == token.NextToken().Span().Start }

// hasLines reports whether there is a line break between the brackets of a list or a map.
func hasLines(n red.Node) bool {
	span := n.Span()
	return n.Position(span.Start, syntax.UTF8).Line != n.Position(span.End, syntax.UTF8).Line
}

// isSpread reports whether the entries of an old list or map have lines of their own.
func isSpread(v *data.Value) bool {
	entries := v.Entries()
	if len(entries) == 0 {
		return v.Node.LastToken().StartsLine()
	}
	return entries[0].Node.StartsLine() || entries[len(entries)-1].Node.StartsLine()
}

// A setting is what surrounds a new value.
type setting struct {
	maySpread bool        // its entry has a line of its own
	model     *data.Value // an old value to look like, or nil

	// isModelsPlace is set where the two stand for the same thing: one replaces the other, they are
	// elements of one list, or they have the same key in such values.
	isModelsPlace bool
}

// settingOf returns that of a value which replaces an old entry's, or comes next to it. The
// entry is nil in an empty list or map.
func settingOf(parent *data.Value, old *data.Entry, now *data.Value, replaces bool) setting {
	if old == nil {
		return setting{maySpread: isSpread(parent)}
	}
	at := setting{maySpread: old.Node.StartsLine() || old.Node.PrevSibling().StartsLine()}
	if isModelFor(old.Value, now) {
		at.model, at.isModelsPlace = old.Value, replaces || parent.Kind == data.List
		at.maySpread = at.maySpread || now.Kind.HasEntries() && at.isModelsPlace && isSpread(old.Value)
		return at
	}
	siblings := parent.Entries()
	i, _ := slices.BinarySearchFunc(siblings, old.Node.Span().Start, func(e *data.Entry, start int) int {
		return e.Node.Span().Start - start
	})
	for distance := 1; distance <= nearby; distance++ {
		for _, j := range [...]int{i - distance, i + distance} {
			if 0 <= j && j < len(siblings) && isModelFor(siblings[j].Value, now) {
				at.model, at.isModelsPlace = siblings[j].Value, parent.Kind == data.List
				return at
			}
		}
	}
	return at
}

// within returns the setting of an entry of the value.
func (at setting) within(e *data.Entry, spread bool) setting {
	inner := setting{maySpread: spread}
	if at.model == nil {
		return inner
	}
	entries := at.model.Entries()
	for _, old := range entries[:min(len(entries), nearby)] {
		switch {
		case !isModelFor(old.Value, e.Value):
		case old.Key == e.Key:
			return setting{spread, old.Value, at.isModelsPlace}
		case inner.model == nil:
			inner.model = old.Value
		}
	}
	return inner
}

func isModelFor(old, now *data.Value) bool {
	return old != nil && old.Kind == now.Kind && (!old.Kind.HasEntries() || len(old.Entries()) > 0)
}

// spreads reports whether each entry of a new list or map gets a line.
func (s *speller) spreads(v *data.Value, at setting) bool {
	switch {
	case !at.maySpread || s.depth >= maxSpread:
		return false
	case at.model != nil && at.isModelsPlace:
		return isSpread(at.model)
	case !isShort(v):
		return true
	case at.model != nil && (isShort(at.model) || !isSpread(at.model)):
		return isSpread(at.model)
	default:
		return v.Kind == data.Map || s.habitsOfFile().spreadLists > 0
	}
}

// isShort reports whether a list or a map has only scalars, which would fit on a line.
func isShort(v *data.Value) bool {
	size := 0
	for _, e := range v.Entries() {
		size += len(e.Key) + len(e.Value.Text) + len(`"", `)
		if size > shortValue || e.Value.Kind.HasEntries() {
			return false
		}
	}
	return true
}

// padding returns the space inside the brackets of a list or a map on one line.
func (s *speller) padding(kind data.Kind, at setting) string {
	padded := false
	if at.model != nil && !isSpread(at.model) {
		padded = !touchesNext(at.model.Node.FirstToken())
	} else {
		padded = s.habitsOfFile().padded[kind] > 0
	}
	if padded {
		return " "
	}
	return ""
}

// The habits of a file are how often it does a thing, less how often it does not.
type habits struct {
	spreadLists int               // a short list has a line for each element
	padded      map[data.Kind]int // there is a space inside the brackets on one line
}

// habitsOfFile reads the first lists and maps of the file.
func (w *writer) habitsOfFile() *habits {
	const enough = 2000 // nodes and tokens
	if w.habits != nil {
		return w.habits
	}
	w.habits = &habits{padded: map[data.Kind]int{}}
	vote := map[bool]int{true: 1, false: -1}
	seen := 0
	for n := range w.root.Descendants() {
		seen++
		if seen > enough {
			break
		}
		if n.Kind() != json.KindArray && n.Kind() != json.KindObject || !entriesOf(n).FirstChild().Exists() {
			continue
		}
		v, spread := read(n), entriesOf(n).StartsLine()
		if !spread {
			w.habits.padded[v.Kind] += vote[!touchesNext(n.FirstToken())]
		}
		if v.Kind == data.List && n.Span().Len() < enough && isShort(v) {
			w.habits.spreadLists += vote[spread]
		}
	}
	return w.habits
}
