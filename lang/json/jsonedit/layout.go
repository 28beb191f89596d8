package jsonedit

import (
	"bytes"
	stdjson "encoding/json"
	"regexp"
	"strings"

	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A style is how to write a new entry of a list.
type style struct {
	inObject     bool
	lineEnd      string // "" if the entry shares its line
	colon        string // with the space around it
	bareKeys     bool
	singleQuotes bool
}

// styleOf takes the style from the last entry of a list, or from the member that
// holds the list.
func styleOf(list red.Node) style {
	s := style{inObject: list.Kind() == json.KindMemberList, colon: ": "}
	last := list.LastChild()
	if last.Kind() == json.KindComma {
		last = last.PrevSibling()
	}
	holder := list.Parent()
	if holder.Parent().Kind() == json.KindMember {
		holder = holder.Parent()
	}
	ownLine := last.StartsLine() || last.PrevSibling().StartsLine()
	if !last.Exists() {
		ownLine = list.NextSibling().StartsLine() || s.inObject && holder.StartsLine() && list.LineCount() > 1
	}
	if ownLine {
		s.lineEnd = "\n"
	}
	model := last
	if model.Kind() != json.KindMember {
		model = list
	}
	for model.Exists() && model.Kind() != json.KindMember {
		model = model.Parent()
	}
	if key, colon := model.Field("key"), model.Field("colon"); model.Exists() {
		s.bareKeys, s.singleQuotes = key.Kind() == json.KindIdentifier, strings.HasPrefix(key.Text(), "'")
		if colon.Span().End == model.Field("value").Span().Start {
			s.colon = ":"
		}
		if model.Slice(syntax.Span{Start: key.Span().End, End: colon.Span().Start}) == " " {
			s.colon = " " + s.colon
		}
	}
	return s
}

var bareKey = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

// entry returns the member or element in which the steps lead to value.
func (s style) entry(steps []string, value string) string {
	var text strings.Builder
	closers := make([]string, len(steps))
	for i, step := range steps {
		isMember := step != end
		switch {
		case i == 0:
			isMember = s.inObject
			text.WriteString(s.lineEnd)
		case isMember:
			text.WriteString("{" + s.lineEnd)
			closers[len(steps)-1-i] = s.lineEnd + "}"
		default:
			text.WriteString("[" + s.lineEnd)
			closers[len(steps)-1-i] = s.lineEnd + "]"
		}
		if isMember {
			text.WriteString(s.key(unescape.Replace(step)) + s.colon)
		}
	}
	return text.String() + strings.TrimSpace(value) + strings.Join(closers, "")
}

// key spells the key of a new member.
func (s style) key(name string) string {
	switch quoted := quote(name); {
	case s.bareKeys && bareKey.MatchString(name):
		return name
	case s.singleQuotes && !strings.ContainsAny(quoted, `'\`):
		return "'" + name + "'"
	default:
		return quoted
	}
}

func quote(text string) string {
	var out bytes.Buffer
	encoder := stdjson.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string and a Buffer cannot fail
	return strings.TrimSuffix(out.String(), "\n")
}
