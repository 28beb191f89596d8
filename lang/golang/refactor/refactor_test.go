package refactor_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/refactor"
	"github.com/holly-syntax/holly/rewrite"
)

func apply(t *testing.T, path, pattern, template, src string, imports ...string) rewrite.Outcome {
	t.Helper()
	p, err := refactor.NewPatternIn(path, pattern, imports...)
	require.NoError(t, err)
	filler, err := p.Template(template)
	require.NoError(t, err)
	root, _ := golang.Language.Parse(src)
	matches, _, err := p.FindIn(path, root)
	require.NoError(t, err)
	require.True(t, len(matches) == 0 || p.MayMatch(src))
	r, err := filler.Apply(path, root, matches)
	require.NoError(t, err)
	return r
}

// In these files, log.P(0) is to be left alone and log.P(1) is to match.
func TestLocalNamesHidePackages(t *testing.T) {
	p, err := refactor.NewPattern("log.Print($X)")
	require.NoError(t, err)
	for _, src := range []string{
		"func f() { log.P(1); log := log.P(1); log.P(0) }; func g() { log.P(1) }",
		"func f() { { var log = log.P(1); log.P(0) }; log.P(1) }",
		"func f() { const log = 1; log.P(0) }",
		"func f() { type log struct{}; log.P(0) }",
		"func f(a, log [log.P(1)]T) { log.P(0) }",
		"func f() (log T) { log.P(0) }",
		"func (log T) f() { log.P(0) }",
		"func (t *T[K, log]) f() { log.P(0) }",
		"func f[log any]() { log.P(0) }",
		"var _ func(log T) = func() { log.P(1); _ = func(log T) { log.P(0) }; log.P(1) }",
		"func f() { if log := 1; a { log.P(0) } else { log.P(0) }; log.P(1) }",
		"func f() { for log := 1; ; log.P(0) {}; for _, log := range log.P(1) { log.P(0) }; for log = range a { log.P(1) } }",
		"func f() { switch log := log.P(1).(type) { case T: log.P(0) }; log.P(1) }",
		"func f() { switch { case a: log := 1; log.P(0); case b: log.P(1) } }",
		"func f() { select { case log := <-c: log.P(0); default: log.P(1) } }",
		"func f() { L: log := 1; log.P(0) }",
		"type T struct{ log U }; func (T) log() { log: log.P(1); _ = T{log: log.P(1)}; a[log].log.P(0) }",
	} {
		root, _ := golang.Language.Parse(`package p; import "log"; ` + strings.ReplaceAll(src, ".P(", ".Print("))
		require.Empty(t, root.Diagnostics(), src)
		matches, err := p.Find(root)
		require.NoError(t, err)
		var got string
		for _, m := range matches {
			got += m.Get("X").Text()
		}
		assert.Equal(t, strings.Repeat("1", strings.Count(src, "P(1)")), got, src)
	}
}

func TestImports(t *testing.T) {
	const toSlog, toErrors = "log.Print($X) -> slog.Info($X)", "fmt.Errorf($X) -> errors.New($X)"
	for _, c := range []struct{ name, rule, given, src, want, skipped string }{
		{"case R4", toSlog, "",
			"import \"log\"\n\nfunc f() {\n\tlog.Print(v)\n\t_ = \"log.Print(v)\" // log.Print(v)\n}\n",
			"import \"log/slog\"\n\nfunc f() {\n\tslog.Info(v)\n\t_ = \"log.Print(v)\" // log.Print(v)\n}\n", ""},
		{"other names", toSlog, "",
			"import (\n\tl \"log\"\n\ts \"log/slog\"\n)\n\nvar _ = l.Print(s.X)\n",
			"import (\n\ts \"log/slog\"\n)\n\nvar _ = s.Info(s.X)\n", ""},
		{"a name that is kept", "log.Print($X) -> log.Println($X)", "", "import l \"log\"\n\nvar _ = l.Print(1)\n", "import l \"log\"\n\nvar _ = l.Println(1)\n", ""},
		{"another package of the name", toSlog, "", "import \"example.com/log\"\n\nvar _ = log.Print(1)\n", "", ""},
		{"no import", toSlog, "", "var _ = log.Print(1)\n", "", ""},
		{"a name that the standard package lacks", "errors.Wrap($E, $M) -> fmt.Errorf($M+\": %w\", $E)", "",
			"import (\n\t\"os\"\n\n\t\"example.com/errors\"\n)\n\nvar _ = errors.Wrap(os.E, a)\n",
			"import (\n\t\"fmt\"\n\t\"os\"\n)\n\nvar _ = fmt.Errorf(a+\": %w\", os.E)\n", ""},
		{"a variable", "url.Host -> url.Hostname()", "", "func f(url T) { _ = url.Host }\n", "func f(url T) { _ = url.Hostname() }\n", ""},
		{"sorted into its block", toErrors, "",
			"import (\n\t\"bytes\" // b\n\t// about fmt\n\t\"fmt\"\n\n\t\"a.com/x\"\n)\n\nvar _, _ = fmt.Errorf(a), fmt.X\n",
			"import (\n\t\"bytes\" // b\n\t\"errors\"\n\t// about fmt\n\t\"fmt\"\n\n\t\"a.com/x\"\n)\n\nvar _, _ = errors.New(a), fmt.X\n", ""},
		{"above a comment", toErrors, "",
			"import (\n\t// about fmt\n\t\"fmt\"\n)\n\nvar _, _ = fmt.Errorf(a), fmt.X\n",
			"import (\n\t\"errors\"\n\t// about fmt\n\t\"fmt\"\n)\n\nvar _, _ = errors.New(a), fmt.X\n", ""},
		{"beside a single import", toErrors, "",
			"import \"fmt\"\n\nvar _, _ = fmt.Errorf(a), fmt.X\n", "import \"errors\"\nimport \"fmt\"\n\nvar _, _ = errors.New(a), fmt.X\n", ""},
		{"on one line", toErrors, "",
			"import (\"bytes\"; \"fmt\")\n\nvar _ = fmt.Errorf(a)\n", "import (\"bytes\"; \"errors\")\n\nvar _ = errors.New(a)\n", ""},
		{"a block of its own", "f($X) -> yaml.Marshal($X)", "a.com/yaml.v3",
			"import (\n\t\"os\"\n)\n\nvar _ = f(os.X)\n", "import (\n\t\"os\"\n\n\t\"a.com/yaml.v3\"\n)\n\nvar _ = yaml.Marshal(os.X)\n", ""},
		{"the first import", "f($X) -> errors.New($X)", "", "// c\nvar _ = f(a)\n", "import \"errors\"\n\n// c\nvar _ = errors.New(a)\n", ""},
		{"cgo", "f($X) -> errors.New($X)", "",
			"// #include <a.h>\nimport \"C\"\n\nvar _ = f(C.a)\n", "import \"errors\"\n\n// #include <a.h>\nimport \"C\"\n\nvar _ = errors.New(C.a)\n", ""},
		{"the last import", "log.Print($X) -> println($X)", "", "import (\n\t\"log\"\n)\n\nvar _ = log.Print(a)\n", "var _ = println(a)\n", ""},
		{"comments stay", "log.Print($X) -> println($X)", "",
			"import (\n\t// above\n\t\"log\" // beside\n\t\"os\"\n)\n\nvar _ = log.Print(os.X)\n", "import (\n\t// above\n\t// beside\n\t\"os\"\n)\n\nvar _ = println(os.X)\n", ""},
		{"comments do not become C", "log.Print($X) -> println($X)", "",
			"// above\nimport \"log\"\nimport \"C\"\n\nvar _ = log.Print(a)\n", "// above\n\nimport \"C\"\n\nvar _ = println(a)\n", ""},
		{"nor in a group", "log.Print($X) -> println($X)", "",
			"import (\n\t\"log\" // beside\n\t// int a;\n\t\"C\"\n)\n\nvar _ = log.Print(a)\n", "import (\n\t// beside\n\n\t// int a;\n\t\"C\"\n)\n\nvar _ = println(a)\n", ""},
		{"nor that of the group", "log.Print($X) -> println($X)", "", "// above\nimport (\n\t\"C\"\n\t\"log\"\n)\n\nvar _ = log.Print(a)\n", "", `import "C"`},
		{"comments do not become documentation", "log.Print($X) -> println($X)", "",
			"import \"log\" // beside\nvar _ = log.Print(a)\n", "// beside\n\nvar _ = println(a)\n", ""},
		{"dropped with a capture", "f($_) -> f()", "", "import \"os\"\nimport \"io\"\n\nvar _ = f(os.X)\n", "import \"io\"\n\nvar _ = f()\n", ""},
		{"a package of the same name", "rand.Intn($N) -> rand.IntN($N)", "",
			"import (\n\t\"math/rand\"\n)\n\nvar _ = rand.Intn(1)\n", "import (\n\t\"math/rand/v2\"\n)\n\nvar _ = rand.IntN(1)\n", ""},
		{"a name that is taken", "rand.Intn($N) -> rand.IntN($N)", "",
			"import \"math/rand\"\n\nvar _ = rand.Intn(rand.Int())\n", "", `rand is the name of the import "math/rand"`},
		{"hidden", toErrors, "",
			"import \"fmt\"\n\nfunc f(errors T) { fmt.Errorf(a) }\nfunc g() { fmt.Errorf(a) }\n",
			"import \"errors\"\nimport \"fmt\"\n\nfunc f(errors T) { fmt.Errorf(a) }\nfunc g() { errors.New(a) }\n", "a local name hides errors"},
		{"declared", toErrors, "", "import \"fmt\"\n\nvar errors = fmt.Errorf(a)\n", "", "this package declares errors"},
		{"doubt", "f() -> template.New(a)", "", "var _ = f()\n", "", "html/template or text/template"},
		{"no doubt", "f() -> template.New(a)", "text/template", "var _ = f()\n", "import \"text/template\"\n\nvar _ = template.New(a)\n", ""},
		{"declared by the template", "f() -> func(bytes T) { bytes.Equal() }", "", "var _ = f()\n", "var _ = func(bytes T) { bytes.Equal() }\n", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, newline := range []string{"\n", "\r\n"} {
				saved := func(body string) string { return strings.ReplaceAll("package p\n\n"+body, "\n", newline) }
				pattern, template, _ := strings.Cut(c.rule, " -> ")
				r := apply(t, "", pattern, template, saved(c.src), strings.Fields(c.given)...)
				require.Equal(t, saved(cmp.Or(c.want, c.src)), r.Root.FullText(), "skipped: %v", r.Skipped)
				require.Equal(t, c.skipped == "", r.Skipped == nil, "skipped: %v", r.Skipped)
				require.Contains(t, fmt.Sprint(r.Skipped), c.skipped)
			}
		})
	}
}

func TestAnImportDoesNotClashWithAnotherFile(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "b.go"), []byte("package p\n\nvar errors []error\n"), 0o600))
	r := apply(t, filepath.Join(dir, "a.go"), "f($X)", "errors.New($X)", "package p\n\nvar _ = f(a)\n")
	require.Len(t, r.Skipped, 1)
	assert.ErrorIs(t, r.Skipped[0], refactor.ErrPackage)
	r = apply(t, filepath.Join(dir, "a_test.go"), "f($X)", "errors.New($X)", "package p_test\n\nvar _ = f(a)\n")
	assert.Len(t, r.Rewritten, 1)
}

func TestWhereNarrowsAPatternWithAPackage(t *testing.T) {
	p, err := refactor.NewPattern("log.Print($X)")
	require.NoError(t, err)
	assert.Equal(t, []string{"X"}, p.Variables())
	root, _ := golang.Language.Parse(`package p; import l "log"; func f() { l.Print(1); l.Print("a") }`)
	matches, err := p.Where("X", func(c rewrite.Capture) bool { return c.Node().Kind() == golang.KindStringLit }).Find(root)
	require.NoError(t, err)
	require.Len(t, matches, 1)
	assert.Equal(t, `l.Print("a")`, matches[0].Node().Text())
}
