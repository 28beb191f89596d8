// Neither the race detector nor the purego tag reaches the go command that this
// file runs, so once is enough.

//go:build !race && !purego

package grammar_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser/grammar"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}

// run runs a program with no network, and returns its standard output.
func run(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(testenv.Program(t, program), args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(append(cmd.Environ(), "GOPROXY=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false"), env...)
	out, err := cmd.Output()
	require.NoError(t, err, "%v\n%s%s", cmd, out, &stderr)
	return string(out)
}

const dumper = `package main

import (
	"encoding/json"
	"os"

	"github.com/holly-syntax/holly/parser"
%s)

func main() {
	var texts [][]string
	data, _ := os.ReadFile("inputs.json")
	json.Unmarshal(data, &texts)
	for i, lang := range []*parser.Language{%s} {
		for j, input := range texts[i] {
			root, _ := lang.Parse(input)
			texts[i][j] = root.Dump()
		}
	}
	json.NewEncoder(os.Stdout).Encode(texts)
}
`

const promises = `package %s

import (
	"testing"

	"github.com/holly-syntax/holly/hollytest"
)

func TestPromises(t *testing.T) { hollytest.Check(t, Language, %q) }
`

// awkwardNames has lists of lists, and names that Go or a view has a use for.
const awkwardNames = prelude + `token ID @identifier = /[a-z]+/; token Number = /\d+/;
	rule Node = rows:Rows Type? text:Plus? kind:"+"?;
	rule Rows = Token* %% ";";
	rule Token = ID+ % ",";
	rule Type = "type" func:"func"? type:Number theType:ID? string:Number? @prefer nil:"!"? true:"?"? exists:"."? slot:":"?;
	rule Plus = "-" len:Number*;`

// One program holds the code of all these grammars, so that Go runs only once.
func TestGeneratedCodeBuildsAndEqualsLoaded(t *testing.T) {
	dir := t.TempDir()
	var (
		imports, languages string
		texts, want        [][]string
		tested             = []string{"./p0"}
	)
	add := func(src string, inputs []string) {
		pkg := fmt.Sprint("p", len(texts))
		files, err := grammar.Generate(src, pkg)
		require.NoError(t, err)
		files["funcs.go"] = []byte(strings.Replace(testenv.Read(t, "funcs_test.go"), "grammar_test", pkg, 1))
		for name, text := range files {
			write(t, filepath.Join(dir, pkg, name), string(text))
		}
		imports, languages = imports+"\t\"m/"+pkg+"\"\n", languages+pkg+".Language, "
		lang, dumps := load(t, src), []string(nil)
		for _, input := range inputs {
			dumps = append(dumps, parse(t, lang, input).Dump())
		}
		texts, want = append(texts, inputs), append(want, dumps)
	}

	src := testenv.Read(t, "testdata/version1.holly")
	samples, lang, random := []string{testenv.Read(t, "testdata/version1.txt")}, load(t, src), rand.New(rand.NewPCG(1, 2))
	for range 100 {
		samples = append(samples, mutate(random, lang, samples[0]))
	}
	add(src, samples)
	for _, name := range dialects {
		src, sample := dialect(t, name)
		if slices.Contains(hardDialects, name) {
			pkg := fmt.Sprint("p", len(texts))
			write(t, filepath.Join(dir, pkg, "promises_test.go"), fmt.Sprintf(promises, pkg, sample))
			tested = append(tested, "./"+pkg)
		}
		samples, lang := []string{sample}, load(t, src)
		for range 20 {
			samples = append(samples, mutate(random, lang, sample))
		}
		add(src, samples)
	}
	add(withFuncs, []string{"a 1 2; b; 3 + 4 + 0; (a 1)", "a 1 2 3 (; 0"})
	add(awkwardNames, []string{"a, b; c; type func 1 x"})
	for g := range randomGrammars(testenv.Steps(t, 4)) {
		add(g.String(), inputs(3))
	}

	data, err := json.Marshal(texts)
	require.NoError(t, err)
	write(t, filepath.Join(dir, "inputs.json"), string(data))
	write(t, filepath.Join(dir, "main.go"), fmt.Sprintf(dumper, imports, languages))
	run(t, dir, nil, "go", "mod", "init", "m")
	run(t, dir, nil, "go", "work", "init", ".", testenv.Root())
	var got [][]string
	const quickly = "-gcflags=m/...=-N -l"
	require.NoError(t, json.Unmarshal([]byte(run(t, dir, nil, "go", "run", quickly, ".")), &got))
	require.Equal(t, want, got)
	run(t, dir, nil, "go", append([]string{"test", quickly, "-vet=off"}, tested...)...)
}

// The tutorial's blocks make one script. Those of sh are its commands, those of
// text are what it prints, and any other is the file that was named last.
func TestTutorial(t *testing.T) {
	var script, want strings.Builder
	for _, match := range regexp.MustCompile("(?s)(?:`([\\w.]+)`:\n\n)?```(\\w+)\n(.*?)```").FindAllStringSubmatch(read(t, "docs/tutorial.md"), -1) {
		switch file, language, text := match[1], match[2], match[3]; language {
		case "sh":
			script.WriteString(text)
		case "text":
			want.WriteString(text)
		default:
			require.NotEmpty(t, file, text)
			fmt.Fprintf(&script, "cat > %s <<'END'\n%sEND\n", file, text)
		}
	}
	bin := t.TempDir()
	env := []string{"HOLLY=" + testenv.Root(), "GOBIN=" + bin, "PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH")}
	require.Contains(t, want.String(), "TLS")
	assert.Equal(t, want.String(), run(t, t.TempDir(), env, "sh", "-ec", script.String()))
}
