package main

import (
	"cmp"
	"encoding/json"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/uri"

	"github.com/holly-syntax/holly/rules"
	"github.com/holly-syntax/holly/workspace"
)

// A sarifLog gathers findings for a report in SARIF 2.1.0. It is safe for concurrent use.
type sarifLog struct {
	mutex   sync.Mutex
	results []sarifResult
}

type sarifResult struct {
	RuleID    string           `json:"ruleId"`
	Level     string           `json:"level"`
	Message   sarifText        `json:"message"`
	Locations [1]sarifLocation `json:"locations"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

type sarifRule struct {
	ID      string    `json:"id"`
	Help    sarifText `json:"help,omitzero"`
	HelpURI string    `json:"helpUri,omitempty"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations [1]struct {
		IsSuccessful bool `json:"executionSuccessful"`
	} `json:"invocations"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

// sarifEscapes keeps users' text from reading as a link.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)

func (l *sarifLog) add(f *workspace.File, found rules.Finding) {
	result := sarifResult{
		RuleID: found.Rule.ID, Level: levelOf(found.Rule.Severity, "note"), Message: sarifText{found.Message},
	}
	if strings.Contains(found.Message, "](") {
		result.Message.Text = sarifEscapes.Replace(found.Message)
	}
	at := &result.Locations[0].Physical
	if at.Artifact.URI = (&url.URL{Path: filepath.ToSlash(filepath.Clean(f.Name()))}).String(); filepath.IsAbs(f.Path) {
		at.Artifact.URI = string(uri.File(f.Path))
	}
	start, end := found.Position, f.Root().Location(found.Span.End)
	at.Region = sarifRegion{start.Line + 1, start.Column + 1, end.Line + 1, end.Column + 1}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.results = append(l.results, result)
}

// write puts the results in the order of their files. isComplete says that all files were read.
func (l *sarifLog) write(w io.Writer, set *rules.Set, isComplete bool) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: append([]sarifResult{}, l.results...)}
	slices.SortStableFunc(run.Results, func(a, b sarifResult) int {
		return cmp.Compare(a.Locations[0].Physical.Artifact.URI, b.Locations[0].Physical.Artifact.URI)
	})
	driver := &run.Tool.Driver
	driver.Name, driver.Version, run.Invocations[0].IsSuccessful = "holly", version(), isComplete
	for _, r := range set.Rules {
		// An id may stand once for each language.
		if !slices.ContainsFunc(driver.Rules, func(other sarifRule) bool { return other.ID == r.ID }) {
			driver.Rules = append(driver.Rules, sarifRule{r.ID, sarifText{r.Note}, r.URL})
		}
	}
	return json.NewEncoder(w).Encode(struct {
		Version string      `json:"version"`
		Runs    [1]sarifRun `json:"runs"`
	}{"2.1.0", [1]sarifRun{run}})
}
