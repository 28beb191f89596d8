package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/holly-syntax/holly/rules"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// show reports findings in the chosen format. Beside a diff, they go to standard error.
func (s *scanRun) show(f *workspace.File, found []rules.Finding, r *report) {
	out, colour := &r.stdout, s.stdout.colour
	if s.fix && !s.write {
		out, colour = &r.stderr, s.stderr.colour
	}
	for _, each := range found {
		r.findings++
		if each.Rule.Severity == rules.Error {
			r.status = max(r.status, findings)
		}
		switch s.format {
		case "json":
			writeFindingJSON(out, f, each)
		case "github":
			writeAnnotation(out, f, each)
		case "sarif":
			s.sarif.add(f, each)
		default:
			writeFinding(out, f, each, colour)
		}
		if r.emit != nil && !r.spill() {
			return
		}
	}
}

var lineBreaks = strings.NewReplacer("\r\n", " ", "\n", " ")

func writeFinding(w *bytes.Buffer, f *workspace.File, found rules.Finding, colour bool) {
	r := found.Rule
	message := fmt.Sprintf("%s[%s]: %s", r.Severity, r.ID, lineBreaks.Replace(strings.TrimSpace(found.Message)))
	w.WriteString(f.Diagnostics(syntax.Diagnostic{Span: found.Span, Message: message}).Show(colour))
	for line := range strings.Lines(strings.TrimSpace(r.Note + "\n" + r.URL)) {
		fmt.Fprintf(w, "    = %s\n", workspace.Printable(strings.TrimRight(line, "\r\n")))
	}
}

// A findingJSON is a finding as --format json prints it.
type findingJSON struct {
	Rule     string         `json:"rule"`
	Severity rules.Severity `json:"severity"`
	Message  string         `json:"message"`
	Note     string         `json:"note,omitempty"`
	URL      string         `json:"url,omitempty"`
	matchJSON
}

func writeFindingJSON(w *bytes.Buffer, f *workspace.File, found rules.Finding) {
	r := found.Rule
	writeJSONLine(w, findingJSON{r.ID, r.Severity, found.Message, r.Note, r.URL, matchJSON{
		f.Name(), found.Position.Line + 1, found.Position.Column + 1, found.Span.Start, found.Span.End,
		f.TextOf(found.Span), found.Variables,
	}})
}

// These keep users' text from ending a command of GitHub Actions, or a property of one.
var (
	annotationText     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func writeAnnotation(w *bytes.Buffer, f *workspace.File, found rules.Finding) {
	start, end := found.Position, f.Root().Location(found.Span.End)
	fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d,", levelOf(found.Rule.Severity, "notice"),
		annotationProperty.Replace(filepath.ToSlash(f.Name())), start.Line+1, end.Line+1)
	if start.Line == end.Line { // GitHub takes columns only then
		fmt.Fprintf(w, "col=%d,endColumn=%d,", start.Column+1, end.Column+1)
	}
	message := workspace.Printable(annotationText.Replace(found.Message))
	fmt.Fprintf(w, "title=%s::%s\n", annotationProperty.Replace(found.Rule.ID), message)
}

// levelOf names a severity for a format that has errors, warnings and one lesser level.
func levelOf(s rules.Severity, lesser string) string {
	if s == rules.Error || s == rules.Warning {
		return string(s)
	}
	return lesser
}
