package yaml

import (
	"net/url"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// CorePrefix starts the tags that "!!" stands for, unless a %TAG says otherwise.
const CorePrefix = "tag:yaml.org,2002:"

// splitTag returns the handle of a tag and the rest. One in angle brackets has no handle.
func splitTag(tag string) (handle, suffix string) {
	if inner, ok := strings.CutPrefix(tag, "!<"); ok {
		return "", strings.TrimSuffix(inner, ">")
	}
	end := strings.LastIndexByte(tag, '!') + 1
	return tag[:end], tag[end:]
}

// isNamed reports whether a handle means nothing until a %TAG defines it.
func isNamed(handle string) bool { return len(handle) > len("!!") }

// prefixesOf returns what each handle stands for in a document.
func prefixesOf(document red.Node) map[string]string {
	prefixes := map[string]string{"!": "!", "!!": CorePrefix}
	for directive := range document.Field("directives").Elements() {
		if words := strings.Fields(directive.Text()); words[0] == "%TAG" && len(words) == 3 {
			prefixes[words[1]] = words[2]
		}
	}
	return prefixes
}

func resolveTag(tag string, prefixes map[string]string) string {
	if tag == "" || tag == "!" {
		return tag
	}
	handle, suffix := splitTag(tag)
	if unescaped, err := url.PathUnescape(suffix); err == nil {
		suffix = unescaped
	}
	return prefixes[handle] + suffix
}

// Anchor returns the token that gives the value its anchor, if there is one.
func (n Annotated) Anchor() red.Node { return n.property(KindAnchor) }

// Tag returns the token of its tag, if there is one.
func (n Annotated) Tag() red.Node { return n.property(KindTag) }

func (n Annotated) property(kind syntax.Kind) red.Node {
	for _, token := range [...]red.Node{n.First(), n.Second()} {
		if token.Kind() == kind {
			return token
		}
	}
	return red.Node{}
}

// ResolvedTag returns the tag in full, as in "tag:yaml.org,2002:str" for !!str, or "".
func (n Annotated) ResolvedTag() string {
	document := n.Node
	for document.Exists() && document.Kind() != KindDocument {
		document = document.Parent()
	}
	return resolveTag(n.Tag().Text(), prefixesOf(document))
}
