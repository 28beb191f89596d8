package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

func init() {
	suites["scan-go"] = func() { scanning("GOROOT's src", copyOfGoSources("scan-go"), "go", goRules, 6) }
	suites["scan-python"] = func() {
		scanning("CPython's library", copyOfSources("scan-python", pythonLibrary(), ".py"), "python", pythonRules, 0)
		scanning("Django, SymPy, pandas and what they need",
			copyOfSources("scan-packages", pythonPackages(), ".py"), "python", pythonRules, 6)
	}
}

// pythonPackages installs some, and returns their folder.
func pythonPackages() string {
	output(exec.Command("micromamba", "create", "-qy", "-p", scratch("packages"), "-c", "conda-forge",
		"python=3.14.8", "django=6.0.3", "sympy=1.14.0", "pandas=3.0.6"))
	return filepath.Join(scratch("packages"), "lib", "python3.14", "site-packages")
}

// These are twenty rules of the sorts that linters have, each as the value of "rule". Some need no name, so
// holly must parse every file. None starts with a package, which holly alone would follow under an alias.
var (
	goRules = []string{
		`{pattern: "if $C { return true } else { return false }"}`,
		`{pattern: "$X == true"}`,
		`{pattern: "$X == false"}`,
		`{pattern: "$X = $X"}`,
		`{pattern: "$X += 1"}`,
		`{pattern: "$S[:len($S)]"}`,
		`{pattern: "len($S) >= 0"}`,
		`{pattern: "!($A == $B)"}`,
		`{pattern: "$A && $A"}`,
		`{pattern: "for $I, _ := range $S { $$$BODY }"}`,
		`{pattern: "$S[len($S)-1:]"}`,
		`{pattern: "$X.Error() == $Y"}`,
		`{pattern: "$X.String() == \"\""}`,
		`{pattern: "_ = $F.Close()"}`,
		`{pattern: "defer $M.Lock()"}`,
		`{pattern: "$E != nil && $E != $F"}`,
		`{pattern: "defer $F.Close()", inside: {pattern: "for $K, $V := range $S { $$$ }", stopBy: end}}`,
		`{pattern: "go func() { $$$ }()", inside: {pattern: "for { $$$ }", stopBy: end}}`,
		`{pattern: "$F.Seek(0, 0)", not: {inside: {pattern: "for { $$$ }", stopBy: end}}}`,
		`{any: [{pattern: "$X.Unix() * 1000"}, {pattern: "$X.UnixNano() / 1e6"}]}`,
	}
	pythonRules = []string{
		`{pattern: "$X == None"}`,
		`{pattern: "$X != None"}`,
		`{pattern: "$X == True"}`,
		`{pattern: "not $A in $B"}`,
		`{pattern: "$X = $X * 2"}`,
		`{pattern: "len($S) == 0"}`,
		`{pattern: "type($A).__name__"}`,
		`{pattern: "range(len($S))"}`,
		`{pattern: "$K in $D.keys()"}`,
		`{pattern: "$D.get($K, None)"}`,
		`{pattern: "eval($$$)"}`,
		`{pattern: "$A if $A else $B"}`,
		`{pattern: "super($C, self)"}`,
		`{pattern: "Exception($$$)"}`,
		`{pattern: "self.assertTrue(not $A)"}`,
		`{pattern: "self.assertEqual($A, None)"}`,
		`{any: [{pattern: "dict()"}, {pattern: "list()"}, {pattern: "tuple()"}]}`,
		`{pattern: "print($$$)", inside: {pattern: "def main(): $$$", stopBy: end}}`,
		`{pattern: "open($$$)", not: {has: {regex: ^encoding$, stopBy: end}}}`,
		`{pattern: "isinstance($X, $A) or isinstance($X, $B)"}`,
	}
)

func scanning(name, dir, language string, rules []string, goal float64) {
	few, many := ruleFile("few.yml", language, rules), ruleFile("many.yml", language, append(rules, idleRules(rules)...))
	ours := func(rules string) string {
		return output(exec.Command(hollyCommand(), "scan", "--all", "--format", "json", "--rules", rules, dir))
	}
	theirs := func() string { return output(exec.Command(astGrep(), "scan", "--json=stream", "--rule", few, dir)) }
	row{fmt.Sprintf("scan %s with %d rules", name, len(rules)), "ast-grep", goal}.
		fasterOnAllCores(func() { ours(few) }, func() { theirs() })
	compareFindings("findings of that scan", findings(ours(few)), findings(theirs()))
	row{fmt.Sprintf("scan it with %d rules", 10*len(rules)), fmt.Sprint(len(rules), " rules"), 0.5}.
		fasterOnAllCores(func() { ours(many) }, func() { ours(few) })
	figure("findings of those", fmt.Sprint(len(findings(ours(many)))))
}

// variableUse matches a variable for one node.
var variableUse = regexp.MustCompile(`([^$])\$[A-Z]\b`)

// idleRules returns nine more for each rule, which next to never match. In place of its variables
// each has a name that is common, so that few are ruled out by their words.
func idleRules(rules []string) (idle []string) {
	for name := range strings.FieldsSeq("a b c n s x name data value") {
		for _, rule := range rules {
			if changed := variableUse.ReplaceAllString(rule, "${1}"+name+"."+name); changed != rule {
				idle = append(idle, changed)
			} else {
				idle = append(idle, fmt.Sprintf(`{all: [%s], regex: "^%s$"}`, rule, name))
			}
		}
	}
	return idle
}

func ruleFile(name, language string, rules []string) string {
	var text strings.Builder
	for i, rule := range rules {
		fmt.Fprintf(&text, "---\nid: r%d\nlanguage: %s\nrule:\n  %s\n", i, language, rule)
	}
	check(os.WriteFile(scratch(name), []byte(text.String()), 0o600))
	return scratch(name)
}
