package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.lsp.dev/protocol"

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
	whole := probe{f.Language(), f.Root(), word}
	short := whole.shortened()
	for _, name := range namesAt(whole, short) {
		add(name, protocol.CompletionItemKindVariable)
	}
	initial := f.Root().Slice(syntax.Span{Start: word.Start, End: min(word.Start+1, word.End)})
	for kind, info := range f.Language().Description().Kinds {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		isKeyword := info.Role.Has(syntax.Keyword|syntax.Constant) && info.Text != ""
		if isKeyword && strings.HasPrefix(info.Text, initial) && short.takes(syntax.Kind(kind)) {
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

// namesAt returns those that the word could refer to: the nearest first, and the builtins last.
func namesAt(whole, short probe) []string {
	if names := namesLike("hollyName", whole, short); len(names) > 0 {
		return names
	}
	// In a tag of JSX, only a capital makes a name.
	return slices.DeleteFunc(namesLike("HollyName", whole, short), func(name string) bool {
		initial, _ := utf8.DecodeRuneInString(name)
		return unicode.IsLower(initial)
	})
}

// namesLike returns those that a stand-in for the word could refer to.
func namesLike(standIn string, whole, short probe) (names []string) {
	follower, isTaken := short.followerOf(standIn)
	token := whole.with(standIn, follower)
	isLost := isSkipped(token) && isSkipped(token.PrevToken()) // after an earlier mistake, any name may be meant
	if !token.Exists() || !isTaken && !isLost {
		return nil
	}
	scopes := scope.New(whole.language, token.Root())
	name := scopes.Resolve(token)
	if name.Declares || name.Meaning == scope.Unknown || name.Meaning == scope.NoName && !isLost {
		return nil
	}
	fits := func(namespace string) bool { return namespace == name.Namespace || name.Meaning == scope.NoName }
	isListed := map[string]bool{standIn: true}
	add := func(text string) {
		if !isListed[text] {
			names, isListed[text] = append(names, text), true
		}
	}
	for _, d := range scopes.InSight(whole.word.Start) {
		if fits(d.Namespace) && !d.Implicit {
			add(d.Name)
		}
	}
	builtins := whole.language.Description().Builtins
	for _, namespace := range slices.Sorted(maps.Keys(builtins)) {
		for _, text := range builtins[namespace] {
			if fits(namespace) {
				add(text)
			}
		}
	}
	return names
}
