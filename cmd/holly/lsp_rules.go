package main

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/lsp"
	"github.com/holly-syntax/holly/rules"
	"github.com/holly-syntax/holly/workspace"
)

// An editorRules shows the findings of each project's rules as diagnostics, and their fixes as code actions.
//
// When a file is opened or saved, it reads the rules again and runs them all. After a change it runs only
// those that need no types, and the findings of the others move with their text.
type editorRules struct {
	server    *lsp.Server
	workspace *workspace.Workspace
	files     map[uri.URI]*checkedFile // the open ones that have rules
	told      map[string]bool          // the errors that the user has been shown
}

// A checkedFile is an open file with what was last shown for it.
type checkedFile struct {
	*workspace.File
	set     *rules.Set
	checker *rules.Checker
	found   []rules.Finding
}

func addRules(s *lsp.Server, w *workspace.Workspace) {
	e := &editorRules{s, w, map[uri.URI]*checkedFile{}, map[string]bool{}}
	s.Lint = e.diagnostics
	s.Capabilities.CodeActionProvider = &protocol.CodeActionOptions{
		CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix},
	}
	lsp.Handle(s, protocol.MethodTextDocumentCodeAction, e.actions)
	lsp.Listen(s, protocol.MethodTextDocumentDidClose, e.forgetClosed)
}

func (e *editorRules) forgetClosed(context.Context, *protocol.DidCloseTextDocumentParams) error {
	maps.DeleteFunc(e.files, func(u uri.URI, _ *checkedFile) bool {
		_, err := e.server.File(u)
		return err != nil
	})
	return nil
}

// tell shows an error once, and not at each key.
func (e *editorRules) tell(err error) {
	if err != nil && !e.told[err.Error()] {
		e.told[err.Error()] = true
		// The next message fails too if the transport has.
		_ = e.server.Notify(protocol.MethodWindowShowMessage,
			&protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: "holly: " + err.Error()})
	}
}

// open reads the rules for a file. It returns nil if there are none.
func (e *editorRules) open(f *lsp.File) *checkedFile {
	project := rules.ProjectOf(filepath.Dir(f.Path()))
	i := slices.IndexFunc(e.workspace.Languages, func(l *workspace.Language) bool { return l.Parser == f.Language() })
	if !f.URI.IsFile() || project == "" || i < 0 {
		return nil
	}
	loader := rules.Loader{Languages: e.workspace.Languages, Grammar: lang.Load, Root: project}
	set, err := loader.Load(filepath.Join(project, rules.Folder))
	e.tell(err)
	if err != nil || !set.Takes(e.workspace.Languages[i]) {
		return nil
	}
	file := &workspace.File{Path: f.Path(), Language: e.workspace.Languages[i], Named: true}
	return &checkedFile{File: file, set: set, checker: set.NewChecker()}
}

func (e *editorRules) diagnostics(f *lsp.File) (all []protocol.Diagnostic) {
	if !f.IsEdited {
		e.files[f.URI] = e.open(f)
	}
	c := e.files[f.URI]
	if c == nil {
		return nil
	}
	if err := c.check(f); !f.Root().HasErrors() { // or types are expected not to load
		e.tell(err)
	}
	for _, each := range c.found[:min(len(c.found), lsp.MaxDiagnostics)] {
		all = append(all, diagnosticOf(f, each))
	}
	return all
}

// check brings the findings up to date.
func (c *checkedFile) check(f *lsp.File) (err error) {
	old, typed := c.Text, slices.DeleteFunc(c.found, func(each rules.Finding) bool { return !each.Rule.NeedsTypes() })
	if c.Language.Editing() == f.Language() {
		c.File = c.WithRoot(f.Root())
	} else {
		c.File = &workspace.File{Path: c.Path, Language: c.Language, Named: true, Text: f.Root().FullText()}
	}
	if !f.IsEdited {
		typed, err = c.set.ScanFor(c.File, (*rules.Rule).NeedsTypes)
	} else if len(typed) > 0 {
		typed = moved(typed, old, c.Text)
	}
	found, other := c.checker.Scan(c.File, func(r *rules.Rule) bool { return !r.NeedsTypes() })
	c.found = append(found, typed...)
	slices.SortStableFunc(c.found, func(a, b rules.Finding) int { return a.Span.Start - b.Span.Start })
	return errors.Join(err, other)
}

// moved returns the findings whose code is unchanged, at their places in the new text.
func moved(found []rules.Finding, old, text string) (kept []rules.Finding) {
	after := textdiff.Before(textdiff.Edits(0, text, old))
	for _, each := range found {
		if now := after(each.Span); text[now.Start:now.End] == old[each.Span.Start:each.Span.End] {
			each.Span = now
			kept = append(kept, each)
		}
	}
	return kept
}

var editorSeverities = map[rules.Severity]protocol.DiagnosticSeverity{
	rules.Error: protocol.DiagnosticSeverityError, rules.Warning: protocol.DiagnosticSeverityWarning,
	rules.Info: protocol.DiagnosticSeverityInformation, rules.Hint: protocol.DiagnosticSeverityHint,
}

func diagnosticOf(f *lsp.File, found rules.Finding) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range: f.Range(found.Span), Severity: editorSeverities[found.Rule.Severity], Code: protocol.String(found.Rule.ID),
		CodeDescription: protocol.CodeDescription{Href: uri.URI(found.Rule.URL)},
		Source:          protocol.NewOptional("holly"), Message: protocol.String(found.Message),
	}
}

// actions offers each fix within the range that passes the checks of a rewrite.
func (e *editorRules) actions(_ context.Context, p *protocol.CodeActionParams) (all []protocol.CodeAction, _ error) {
	const most = 20 // each costs a rewrite
	f, err := e.server.File(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	c, span := e.files[f.URI], f.Span(p.Range)
	if c == nil {
		return nil, nil
	}
	found := slices.DeleteFunc(slices.Clone(c.found), func(each rules.Finding) bool {
		return !each.Rule.HasFix() || each.Span.End < span.Start || each.Span.Start > span.End
	})
	for _, each := range found[:min(len(found), most)] {
		text := c.fixed(each)
		if text == c.Text {
			continue
		}
		edits, err := f.TextEdits(textdiff.Edits(0, c.Text, text)...)
		if err != nil {
			return nil, err
		}
		all = append(all, protocol.CodeAction{
			Title: "Fix " + each.Rule.ID, Kind: new(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{diagnosticOf(f, each)},
			Edit:        &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{f.URI: edits}},
		})
	}
	return all, nil
}

// fixed returns the text with one finding fixed, if it still holds and its fix is safe.
func (c *checkedFile) fixed(shown rules.Finding) string {
	only := c.set.Only(shown.Rule)
	found, _ := only.Scan(c.File) // the diagnostics have told of an error
	found = slices.DeleteFunc(found, func(each rules.Finding) bool { return each.Span != shown.Span })
	return only.Fix(c.File, found, rules.FixOptions{}).Change.New
}
