package main

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var catalogueDir = flag.String("catalogue", "", "a clone of ast-grep/ast-grep.github.io, whose rules both tools then run")

func init() { suites["catalogue"] = catalogue }

// catalogueExtensions are by the catalogue's folder for each of holly's languages.
var catalogueExtensions = map[string]string{"go": "go", "python": "py", "typescript": "ts", "tsx": "tsx", "yaml": "yaml"}

var (
	yamlBlock    = regexp.MustCompile("(?s)### YAML.*?```ya?ml[^\n]*\n(.*?)```")
	anyYAMLBlock = regexp.MustCompile("(?s)```ya?ml[^\n]*\n(.*?)```")
	exampleBlock = regexp.MustCompile("(?s)### Example.*?```[^\n]*\n(.*?)```")
	shellPattern = regexp.MustCompile(`(?s)ast-grep[\s\\]+(?:--lang \w+[\s\\]+)?(?:-p|--pattern) '(.*?)'`)
	ruleLanguage = regexp.MustCompile(`(?m)^language:.*\n`)
	namesKind    = regexp.MustCompile(`\b(kind|field|selector): |--selector`)
)

// catalogue runs each rule of ast-grep's catalogue on its example with both tools, and compares the findings.
func catalogue() {
	if *catalogueDir == "" {
		return
	}
	counts := map[string]int{}
	for _, language := range slices.Sorted(maps.Keys(catalogueExtensions)) {
		for _, path := range must(filepath.Glob(filepath.Join(*catalogueDir, "website", "catalog", language, "*.md"))) {
			page := read(path)
			for i, rule := range rulesOn(page) {
				verdict, detail := compareRule(language, rule, exampleBlock.FindStringSubmatch(page)[1])
				counts[verdict]++
				figure(fmt.Sprintf("%s/%s, rule %d", language, filepath.Base(path), i+1), verdict+detail)
			}
		}
	}
	for _, verdict := range slices.Sorted(maps.Keys(counts)) {
		figure("rules of the catalogue: "+verdict, fmt.Sprint(counts[verdict]))
	}
}

// rulesOn returns the rules that a page shows as YAML, or else as a command line.
func rulesOn(page string) []string {
	for _, block := range []*regexp.Regexp{yamlBlock, anyYAMLBlock} {
		if found := block.FindStringSubmatch(page); found != nil {
			return strings.Split(found[1], "\n---\n")
		}
	}
	var rules []string
	for _, found := range shellPattern.FindAllStringSubmatch(page, -1) {
		rules = append(rules, fmt.Sprintf("id: pattern\nrule: {pattern: %q}", found[1]))
	}
	return rules
}

func compareRule(language, rule, example string) (verdict, detail string) {
	rulePath, examplePath := scratch("rule.yml"), scratch("example."+catalogueExtensions[language])
	check(os.WriteFile(rulePath, []byte("language: "+language+"\n"+ruleLanguage.ReplaceAllString(rule, "")+"\n"), 0o600))
	check(os.WriteFile(examplePath, []byte(example), 0o600))
	ours, complaint := findingsOf(hollyCommand(), "scan", "--format", "json", "--rules", rulePath, examplePath)
	theirs, theirComplaint := findingsOf(astGrep(), "scan", "--json=stream", "--rule", rulePath, examplePath)
	complaint, _, _ = strings.Cut(complaint, "\n")
	_, refusal, isRefused := strings.Cut(complaint, rulePath)
	switch {
	case isRefused && namesKind.MatchString(rule):
		return "names a kind or a field, and is refused", ""
	case isRefused:
		return "is refused", refusal
	case strings.Contains(theirComplaint, "Cannot parse rule"):
		return "is refused by ast-grep alone", fmt.Sprintf(" (%d findings)", len(ours))
	case slices.Equal(ours, theirs):
		return "has the same findings", fmt.Sprintf(" (%d)", len(ours))
	default:
		return "differs", fmt.Sprintf(": %v; ast-grep %v", ours, theirs)
	}
}

// findingsOf runs either tool whatever its exit code, and returns its findings and its standard error.
func findingsOf(program string, args ...string) ([]finding, string) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stderr = &stderr
	lines, _ := cmd.Output()
	return findings(string(lines)), stderr.String()
}
