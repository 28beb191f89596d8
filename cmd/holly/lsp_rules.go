package main

import (
	"context"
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
type editorRules struct {
	server    *lsp.Server
	workspace *workspace.Workspace
	sets      map[string]*rules.Set // by project; nil if its rules do not load
	told      map[string]bool       // the errors that the user has been shown
}

func addRules(s *lsp.Server, w *workspace.Workspace) {
	e := &editorRules{s, w, map[string]*rules.Set{}, map[string]bool{}}
	s.Lint = e.diagnostics
	s.Capabilities.CodeActionProvider = &protocol.CodeActionOptions{
		CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix},
	}
	lsp.Handle(s, protocol.MethodTextDocumentCodeAction, e.actions)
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

// open returns the rules for a file and the file as they take it, or nil.
func (e *editorRules) open(f *lsp.File) (*rules.Set, *workspace.File) {
	project := rules.ProjectOf(filepath.Dir(f.Path()))
	if !f.URI.IsFile() || project == "" {
		return nil, nil
	}
	set, isKnown := e.sets[project]
	if !isKnown {
		var err error
		loader := rules.Loader{Languages: e.workspace.Languages, Grammar: lang.Load, Root: project}
		set, err = loader.Load(filepath.Join(project, rules.Folder))
		e.sets[project] = set
		e.tell(err)
	}
	i := slices.IndexFunc(e.workspace.Languages, func(l *workspace.Language) bool { return l.Parser == f.Language() })
	if set == nil || i < 0 || !set.Takes(e.workspace.Languages[i]) {
		return nil, nil
	}
	file := &workspace.File{Path: f.Path(), Language: e.workspace.Languages[i], Named: true}
	if file.Language.Editing() != f.Language() {
		file.Text = f.Root().FullText()
		return set, file
	}
	return set, file.WithRoot(f.Root())
}

func (e *editorRules) diagnostics(f *lsp.File) (all []protocol.Diagnostic) {
	set, file := e.open(f)
	if set == nil {
		return nil
	}
	found, err := set.Scan(file)
	if !f.Root().HasErrors() { // or types are expected not to load
		e.tell(err)
	}
	for _, each := range found {
		all = append(all, diagnosticOf(f, each))
	}
	return all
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
	set, file := e.open(f)
	if set == nil {
		return nil, nil
	}
	found, _ := set.Scan(file) // the diagnostics have told of an error
	span := f.Span(p.Range)
	found = slices.DeleteFunc(found, func(each rules.Finding) bool {
		return !each.Rule.HasFix() || each.Span.End < span.Start || each.Span.Start > span.End
	})
	for _, each := range found[:min(len(found), most)] {
		result := set.Fix(file, []rules.Finding{each}, rules.FixOptions{})
		if result.Change.New == result.Change.Old {
			continue
		}
		edits, err := f.TextEdits(textdiff.Edits(0, result.Change.Old, result.Change.New)...)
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
