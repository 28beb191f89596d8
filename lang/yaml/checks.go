package yaml

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
)

// This file has the mistakes that one token or node shows.

const commentTouches = `a comment needs a space before its "#"`

// checkCommentAfter is for the current token, if a "#" right after it would not be part of it.
func checkCommentAfter(p *parser.Parser) {
	if strings.HasPrefix(p.Token().Trailing(), "#") {
		p.Error(commentTouches)
	}
}

func checkSpaceBeforeComment(token *green.Node) string {
	if _, trailing := token.Edges(); trailing > 0 && token.Text()[token.Width()-trailing] == '#' {
		return commentTouches
	}
	return ""
}

// checkKey is for a key with no "?".
func checkKey(key *green.Node) string {
	leading, trailing := key.Edges()
	size := key.Width() - leading - trailing
	if size > utf8.UTFMax*maxKey || utf8.RuneCountInString(key.Text()[leading:leading+size]) > maxKey {
		return fmt.Sprintf(`a key of more than %d characters needs a "?" before it`, maxKey)
	}
	if strings.ContainsAny(key.Text()[leading:leading+size], breaks) {
		return `a key of several lines needs a "?" before it`
	}
	return ""
}

func checkDirectives(list *green.Node) string {
	seen := map[string]bool{}
	for directive := range list.Slots {
		words := strings.Fields(directive.Lexeme())
		name := words[0]
		if name == "%TAG" {
			name += " " + words[1]
		} else if name != "%YAML" {
			continue
		}
		if seen[name] {
			return "a document can have only one " + name
		}
		seen[name] = true
	}
	return ""
}

// checkHandles is for a document that defines some.
func checkHandles(document *green.Node) string {
	n := red.NewRoot(document, description)
	prefixes := prefixesOf(n)
	for c := n.Cursor(); c.Next(); {
		if c.Kind() != KindTag {
			continue
		}
		if handle, _ := splitTag(c.Green().Lexeme()); isNamed(handle) && prefixes[handle] == "" {
			return undefinedHandle(handle)
		}
	}
	return ""
}

func undefinedHandle(handle string) string {
	return "no %TAG of this document defines the handle " + handle
}
