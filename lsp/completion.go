package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// Completion asks the parser. It puts a name, and then each keyword, in the place of the word at the
// cursor, and sees what a reparse makes of it. So it needs nothing of a language but its grammar.

func (s *Server) addCompletion() {
	s.Capabilities.CompletionProvider = &protocol.CompletionOptions{}
	Handle(s, protocol.MethodTextDocumentCompletion, s.complete)
}

func (s *Server) complete(ctx context.Context, p *protocol.CompletionParams) ([]protocol.CompletionItem, error) {
	f, err := s.File(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	word, items := wordAt(f.Root(), f.Offset(p.Position)), []protocol.CompletionItem{}
	if last := f.Root().TokenAt(max(word.Start-1, 0)); last.Info().Role.Has(syntax.Number) && last.Span().End == word.Start {
		return items, nil
	}
	add := func(label string, kind protocol.CompletionItemKind) {
		order := protocol.NewOptional(fmt.Sprintf("%06d", len(items)))
		items = append(items, protocol.CompletionItem{Label: label, Kind: kind, SortText: order})
	}
	for _, name := range f.namesAt(word) {
		add(name, protocol.CompletionItemKindVariable)
	}
	initial := f.Root().Slice(syntax.Span{Start: word.Start, End: min(word.Start+1, word.End)})
	for kind, info := range f.Language().Description().Kinds {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		isKeyword := info.Role.Has(syntax.Keyword|syntax.Constant) && info.Text != ""
		if isKeyword && strings.HasPrefix(info.Text, initial) && f.takes(word, syntax.Kind(kind)) {
			add(info.Text, protocol.CompletionItemKindKeyword)
		}
	}
	return items, nil
}

// wordAt returns the name or keyword that the cursor is in or right behind, or else the empty span there.
func wordAt(root red.Node, cursor int) syntax.Span {
	token := root.TokenAt(max(cursor-1, 0))
	isWord := token.Info().Role.Has(syntax.Identifier|syntax.Keyword|syntax.Constant) || token.Kind() == syntax.Unknown
	if span := token.Span(); isWord && span.Start < cursor && cursor <= span.End {
		return span
	}
	return syntax.Span{Start: cursor, End: cursor}
}

// with returns the token that a word becomes in the place of a span, or the zero Node if it is
// none of its own, as in a comment or a string.
func (f *File) with(span syntax.Span, word, follower string) red.Node {
	root, err := incremental.Reparse(f.Language(), f.Root(), syntax.Edit{Span: span, Text: word + " " + follower})
	if err != nil {
		return red.Node{}
	}
	if token := root.TokenAt(span.Start); token.Span() == (syntax.Span{End: len(word)}).Shift(span.Start) {
		return token
	}
	return red.Node{}
}

// namesAt returns those that a word could refer to: the nearest first, and the builtins last.
func (f *File) namesAt(word syntax.Span) (names []string) {
	const standIn = "hollyName"
	token := f.with(word, standIn, "")
	if !token.Exists() {
		return nil
	}
	scopes := scope.New(f.Language(), token.Root())
	name := scopes.Resolve(token)
	if name.Declares || name.Meaning == scope.Unknown || name.Meaning == scope.NoName && !isSkipped(token) {
		return nil
	}
	fits := func(namespace string) bool { return namespace == name.Namespace || name.Meaning == scope.NoName }
	isListed := map[string]bool{standIn: true}
	add := func(text string) {
		if !isListed[text] {
			names, isListed[text] = append(names, text), true
		}
	}
	for _, d := range scopes.InSight(word.Start) {
		if fits(d.Namespace) && !d.Implicit {
			add(d.Name)
		}
	}
	builtins := f.Language().Description().Builtins
	for _, namespace := range slices.Sorted(maps.Keys(builtins)) {
		for _, text := range builtins[namespace] {
			if fits(namespace) {
				add(text)
			}
		}
	}
	return names
}

// takes reports whether the grammar gets past a keyword in the place of a word. What follows may be missing.
func (f *File) takes(word syntax.Span, keyword syntax.Kind) bool {
	return slices.ContainsFunc(followers, func(follower string) bool {
		token := f.with(word, f.Language().Description().Info(keyword).Text, follower)
		return token.Kind() == keyword && isAccepted(token)
	})
}

// followers are what is tried after a keyword. One such as "let" or "async" is only a name if nothing follows.
var followers = []string{"", "x", "x {}", "x:\n", "function", "def"}

func isAccepted(token red.Node) bool {
	if isSkipped(token) {
		return false
	}
	here := syntax.Span{Start: token.PrevToken().Span().End, End: token.Span().End}
	for d := range token.Root().DiagnosticsIn(here) {
		if here.Contains(d.Span) && d.Span.Start < here.End {
			return false
		}
	}
	return true
}

func isSkipped(token red.Node) bool { return token.Parent().Kind() == syntax.Skipped }
