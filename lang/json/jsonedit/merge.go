package jsonedit

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// replace adds the edits that turn old into the value of a parsed text. A text
// with comments of its own is taken as it is.
func replace(b *rewrite.Batch, old, text red.Node) {
	m := merger{b, commentsIn(old, old.Span())}
	if len(m.comments) == 0 || len(commentsIn(text, text.FullSpan())) > 0 {
		m.overwrite(old, text.FullText())
	} else {
		m.merge(old, text.Field("value"))
	}
}

// A merger turns an old value into a new one. The members and elements that the
// two share stay, and with them their comments.
type merger struct {
	*rewrite.Batch
	comments []int // where those inside the old value start
}

func commentsIn(n red.Node, span syntax.Span) (starts []int) {
	for c := range n.Comments() {
		if span.Contains(c.Span) {
			starts = append(starts, c.Span.Start)
		}
	}
	return starts
}

func (m merger) hasComments(n red.Node) bool {
	i, _ := slices.BinarySearch(m.comments, n.Span().Start)
	return i < len(m.comments) && m.comments[i] < n.Span().End
}

func (m merger) overwrite(old red.Node, text string) {
	m.Replace(old, rewrite.Nested(text))
	m.DiscardComments(old)
}

// merge recurses no deeper than the parser lets brackets nest.
func (m merger) merge(old, value red.Node) {
	if old.Kind() != value.Kind() || !m.hasComments(old) {
		if compact(old) != compact(value) {
			m.overwrite(old, value.Text())
		}
		return
	}
	olds, news := slices.Collect(entriesOf(old).Elements()), slices.Collect(entriesOf(value).Elements())
	partners, taken := pair(olds, news)
	place, passed := rewrite.StartOf(entriesOf(old)), -1
	for j, entry := range news {
		i := partners[j]
		switch {
		case i < 0:
			m.Insert(place, rewrite.Nested(entry.Text()))
			continue
		case i < passed:
			m.Move(olds[i], place)
		default:
			place, passed = rewrite.After(olds[i]), i
		}
		if entry.Kind() == json.KindMember {
			m.merge(olds[i].Field("value"), entry.Field("value"))
		} else {
			m.merge(olds[i], entry)
		}
	}
	for i, entry := range olds {
		if !taken[i] {
			m.Remove(entry)
		}
	}
}

// pair returns for each new entry the index of the old one that it continues, or
// -1, and which old ones are taken. Members pair by key. Elements pair by value,
// and those that are left by index.
func pair(olds, news []red.Node) (partners []int, taken []bool) {
	identity := func(entry red.Node) string {
		switch {
		case entry.Kind() == json.KindMember:
			key, _ := json.UnquoteExact(entry.Field("key").Text()) // neither tree has errors
			return key
		case len(olds) == 1 && len(news) == 1: // so that a deep nest is read once
			return ""
		default:
			return compact(entry)
		}
	}
	waiting := map[string][]int{}
	for i, entry := range olds {
		id := identity(entry)
		waiting[id] = append(waiting[id], i)
	}
	partners, taken = slices.Repeat([]int{-1}, len(news)), make([]bool, len(olds))
	for j, entry := range news {
		if id := identity(entry); len(waiting[id]) > 0 {
			partners[j], waiting[id] = waiting[id][0], waiting[id][1:]
			taken[partners[j]] = true
		}
	}
	for j := range min(len(olds), len(news)) {
		if partners[j] < 0 && !taken[j] && news[j].Kind() != json.KindMember {
			partners[j], taken[j] = j, true
		}
	}
	return partners, taken
}

// compact returns the text of a value without trivia and trailing commas.
func compact(value red.Node) string {
	var text strings.Builder
	for token := range value.Tokens() {
		if token.Kind() != json.KindComma || token.NextSibling().Exists() {
			text.WriteString(token.Text())
		}
	}
	return text.String()
}
