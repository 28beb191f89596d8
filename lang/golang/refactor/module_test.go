package refactor_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/refactor"
)

// A moduleCase is a rule for the file p/a.go of a module, whose head is left out.
type moduleCase struct{ rule, given, src, want, skipped string }

func checkInModule(t *testing.T, files map[string]string, cases []moduleCase) {
	for _, c := range cases {
		t.Run(c.rule, func(t *testing.T) {
			const head = "package p\n\n"
			testenv.InFolder(t, map[string]string{"go.mod": "module m\n\ngo 1.26\n", "p/a.go": head + c.src})
			testenv.Write(t, files)
			pattern, template, _ := strings.Cut(c.rule+" ", " -> ")
			r := apply(t, "p/a.go", pattern, template, head+c.src, strings.Fields(c.given)...)
			assert.Equal(t, head+cmp.Or(c.want, c.src), r.Root.FullText(), "skipped: %v", r.Skipped)
			assert.Equal(t, c.skipped == "", r.Skipped == nil, "skipped: %v", r.Skipped)
			assert.Contains(t, fmt.Sprint(r.Skipped), c.skipped)
		})
	}
}

func TestGivenImports(t *testing.T) {
	const move, both = "old.Intn($N) -> rand.IntN($N)", "old=math/rand math/rand/v2"
	checkInModule(t, nil, []moduleCase{
		{"rand.Read($B) -> read($B)", "math/rand", "import \"crypto/rand\"\n\nvar _ = rand.Read(b)\n", "", ""},
		{move, both, "import r \"math/rand\"\n\nvar _ = r.Intn(1)\n", "import \"math/rand/v2\"\n\nvar _ = rand.IntN(1)\n",
			""},
		{move, both, "import \"math/rand\"\n\nvar _ = rand.Intn(rand.Int())\n", "",
			`rand is the name of the import "math/rand"`},
		{"rand.Intn($N) -> v2.IntN($N)", "v2=math/rand/v2", "import \"math/rand\"\n\nvar _ = rand.Intn(rand.Int())\n",
			"import \"math/rand\"\nimport v2 \"math/rand/v2\"\n\nvar _ = v2.IntN(rand.Int())\n", ""},
		{"rand.Intn($N) -> rand.Intn($N + 1)", "math/rand", "import r \"math/rand\"\n\nvar _ = r.Intn(1)\n",
			"import r \"math/rand\"\n\nvar _ = r.Intn(1 + 1)\n", ""},
	})
	for _, bad := range []string{"", "a b", "=fmt", "f=", "1=fmt", "_=fmt", "a=b=c"} {
		_, err := refactor.NewPattern("f()", bad)
		assert.Error(t, err, bad)
	}
}

func TestPackagesAreReadFromTheirSource(t *testing.T) {
	checkInModule(t, map[string]string{
		"go.mod":               "module m\n\ngo 1.26\n\nrequire a.test/b v1.0.0\n\nreplace a.test/b => ./local\n",
		"odd/a.go":             "package even\n\nfunc A() {}\n",
		"odd/a_test.go":        "package even\n\nfunc InTest() {}\n",
		"local/a.go":           "package replaced\n\nfunc A() {}\n",
		"vendor/a.test/c/a.go": "package vendored\n\nfunc A() {}\n",
		"p/other.go":           "package p\n\nvar logger T\n\nfunc Own() {}\n",
		"p/external_test.go":   "package p_test\n\nvar outside T\n",
	}, []moduleCase{
		{"even.A() -> g()", "", "import \"m/odd\"\n\nvar _ = even.A()\n", "var _ = g()\n", ""},
		{"replaced.A() -> g()", "", "import \"a.test/b\"\n\nvar _ = replaced.A()\n", "var _ = g()\n", ""},
		{"vendored.A() -> g()", "", "import \"a.test/c\"\n\nvar _ = vendored.A()\n", "var _ = g()\n", ""},
		{"g() -> even.A()", "m/odd", "var _ = g()\n", "import even \"m/odd\"\n\nvar _ = even.A()\n", ""},
		{"g() -> even.B()", "m/odd", "var _ = g()\n", "", `"m/odd" has no B`},
		{"g() -> even.InTest()", "m/odd", "var _ = g()\n", "", `"m/odd" has no InTest`},
		{"g() -> strings.Nothing()", "", "var _ = g()\n", "", `"strings" has no Nothing`},
		{"ioutil.$F -> os.$F", "", "import \"io/ioutil\"\n\nvar _ = ioutil.ReadAll\n", "", `"os" has no ReadAll`},
		{"g() -> far.B()", "b.test/far", "var _ = g()\n", "import \"b.test/far\"\n\nvar _ = far.B()\n", ""},
		{"g() -> p.Own()", "m/p", "var _ = g()\n", "", `"m/p" would import itself`},
		{"g() -> logger.Print()", "", "var _ = g()\n", "var _ = logger.Print()\n", ""},
		{"g() -> outside.Print()", "", "var _ = g()\n", "", "outside is neither declared nor imported"},
		{"g() -> url.Hostname()", "", "func f(url T) { g() }\n", "func f(url T) { url.Hostname() }\n", ""},
	})
}

func TestOtherFilesOfThePackage(t *testing.T) {
	checkInModule(t, map[string]string{"p/b.go": "package p\n\nfunc clear() { helper(); old() }\n"}, []moduleCase{
		{"wipe($M) -> clear($M)", "", "var _ = wipe(m)\n", "", "clear is not the builtin here"},
		{"func $_() {} -> ", "", "func helper() {}\n\nfunc unused() {}\n", "func helper() {}\n",
			"helper would refer to nothing in b.go"},
		{"old -> renamed", "", "func old() {}\n", "func renamed() {}\n", ""},
		{"wipe -> clear", "", "func wipe() {}\n", "", "another file of the package declares clear"},
	})
}

func TestTheVersionOfGo(t *testing.T) {
	checkInModule(t, map[string]string{"go.mod": "module m\n\ngo 1.20\n"}, []moduleCase{
		{"least($A) -> min($A, 0)", "", "var _ = least(a)\n", "", "min needs go1.21, and this file is for go1.20"},
		{"interface{} -> any", "", "var _ interface{}\n", "var _ any\n", ""},
		{"has($A) -> slices.Contains($A, 0)", "", "var _ = has(a)\n", "", "slices.Contains needs go1.21"},
		{"strings.Split($A) -> strings.SplitSeq($A)", "", "import \"strings\"\n\nvar _ = strings.Split(a)\n", "", "go1.24"},
	})
	for line, want := range map[string]int{"go1.21": 1, "go1.21 && linux": 1, "go1.21 || linux": 0, "!go1.21": 0} {
		testenv.InFolder(t, map[string]string{"go.mod": "module m\n\ngo 1.20\n"})
		src := "//go:build " + line + "\n\npackage p\n\nvar _ = least(a)\n"
		assert.Len(t, apply(t, "a.go", "least($A)", "min($A, 0)", src).Rewritten, want, line)
	}
}

func TestDeclarationsInGroups(t *testing.T) {
	checkInModule(t, nil, []moduleCase{
		{"var $N = g($V) -> var $N T = $V", "", "var a = g(1)\n\nvar (\n\tb  = g(2)\n\tcc = 3\n)\n",
			"var a T = 1\n\nvar (\n\tb  T = 2\n\tcc   = 3\n)\n", ""},
		{"var $N = 1 -> const $N = 1", "", "var a = 1\n\nvar (\n\tb = 1\n)\n", "const a = 1\n\nvar (\n\tb = 1\n)\n",
			"in a group"},
		{"var $_ = 1 -> ", "", "var (\n\ta = 1\n\tb = 2\n)\n\nconst (\n\tc = 1\n)\n",
			"var (\n\tb = 2\n)\n\nconst (\n\tc = 1\n)\n", ""},
		{"type $T = int -> type $T int", "", "type (\n\tA = int\n)\n", "type (\n\tA int\n)\n", ""},
		{"const $N = 1 -> const $N = 2", "", "const (\n\ta = 1\n\tb\n)\n", "", "b repeats this value"},
		{"const $_ = 1 -> ", "", "const (\n\ta = 1\n\tb = iota\n)\n", "", "b would be at iota 0, and not at iota 1"},
		{`import "a.test/x" -> import "b.test/x"`, "",
			"import (\n\t\"a.test/x\"\n\t\"a.test/y\"\n)\n\nvar _ = x.A(y.B, \"a.test/x\")\n",
			"import (\n\t\"a.test/y\"\n\t\"b.test/x\"\n)\n\nvar _ = x.A(y.B, \"a.test/x\")\n", ""},
		{`import "os" -> `, "", "import (\n\t\"os\"\n)\n\nvar _ = os.A\n", "", "os would refer to nothing"},
	})
}

func TestDirectivesKeepTheirImport(t *testing.T) {
	checkInModule(t, nil, []moduleCase{
		{"embed.FS -> string", "", "import e \"embed\"\n\n//go:embed a\nvar a e.FS\n",
			"import _ \"embed\"\n\n//go:embed a\nvar a string\n", ""},
		{"unsafe.Pointer -> uintptr", "", "import \"unsafe\"\n\n//go:linkname a\nvar a unsafe.Pointer\n",
			"import _ \"unsafe\"\n\n//go:linkname a\nvar a uintptr\n", ""},
		{"embed.FS -> string", "", "import \"embed\"\n\nvar a embed.FS\n", "var a string\n", ""},
	})
}

func TestOnlyAFormattedFileIsFormatted(t *testing.T) {
	const aligned = "var a = long // a\nvar b = 1    // b\n"
	checkInModule(t, nil, []moduleCase{
		{"long -> x", "", aligned, "var a = x // a\nvar b = 1 // b\n", ""},
		{"long -> x", "", aligned + "\nvar  c = 1\n", "var a = x // a\nvar b = 1    // b\n\nvar  c = 1\n", ""},
		{"var $_ = long -> ", "", "var a = 1 // a\nvar c = long\nvar bb = 1 // b\n", "var a = 1  // a\nvar bb = 1 // b\n",
			""},
		{"func g() {} -> ", "", "func f() {}\n\nfunc g() {}\n", "func f() {}\n", ""},
		{"sq($X) -> $X * $X", "", "var _ = 1 + sq(2)\n", "var _ = 1 + 2*2\n", ""},
	})
}

func TestADeclarationThatDeclaresNothingIsSkipped(t *testing.T) {
	checkInModule(t, nil, []moduleCase{{
		"must($X) -> err := $X; check(err)", "", "func f() {\n\tmust(a)\n\tmust(b)\n}\n",
		"func f() {\n\terr := a\n\tcheck(err)\n\tmust(b)\n}\n", "err is declared in this block already",
	}})
}

func TestLookAlikesAreNamed(t *testing.T) {
	p, err := refactor.NewPattern("errors.New($X)")
	require.NoError(t, err)
	for src, want := range map[string]string{
		`import "m/errors"; var _ = errors.New(a)`:       "--import m/errors takes it",
		`import errors "m/other"; var _ = errors.New(a)`: "--import errors=m/other takes it",
		`import . "errors"; var _ = New(a)`:              `"errors" is imported with a dot`,
		`func f(errors T) { errors.New(a) }`:             "--where 'Q=^errors$' takes it",
		`import "m/errors"; var _ = errors.New(a, b)`:    "",
		`import . "errors"; var _ = Is(a)`:               "",
	} {
		root, _ := golang.Language.Parse("package p; " + src)
		matches, notes, err := p.FindIn("", root)
		require.NoError(t, err)
		assert.Empty(t, matches)
		assert.Len(t, notes, min(len(want), 1), src)
		assert.Contains(t, strings.Join(notes, ""), want)
	}
}

// inFunc returns cases whose sources are the body of one function.
func inFunc(cases []moduleCase) []moduleCase {
	for i, c := range cases {
		const format = "func f() (err error) { %s }\n"
		cases[i].src, cases[i].want = fmt.Sprintf(format, c.src), fmt.Sprintf(format, cmp.Or(c.want, c.src))
	}
	return cases
}

func TestJumpsStayAllowed(t *testing.T) {
	const declare = "use($X) -> v := $X; _ = v"
	checkInModule(t, nil, inFunc([]moduleCase{
		{"for $C { $$$B } -> if true { for $C { $$$B } }", "", "L: for c { continue L }", "", "L would not label"},
		{"for $C { $$$B } -> if $C { $$$B }", "", "L: for c { break L }", "", "L would not label"},
		{"for $C { $$$B } -> for $C && d { $$$B }", "", "L: for c { break L }", "L: for c && d { break L }", ""},
		{declare, "", "goto L; use(1); L: g()", "", "goto L would jump over a variable"},
		{declare, "", "L: g(); use(1); goto L", "L: g(); v := 1; _ = v; goto L", ""},
		{"a(); $$$B; b() -> { $$$B }", "", "goto L; a(); L: g(); b()", "", "goto L would jump into a block"},
		{"case 1: $$$B -> case 1: if c { $$$B }", "", "switch x { case 1: g(); fallthrough; case 2: }", "",
			"fallthrough would not end a case"},
		{"g() -> h()", "", "switch x { case 1: g(); fallthrough; case 2: }",
			"switch x { case 1: h(); fallthrough; case 2: }", ""},
		{"if $X := $V; $C { $$$B } -> $X := $V; if $C { $$$B }", "", "{ if err := g(); err != nil { h() }; return }", "",
			"return would not see the outer err"},
		{"for $C { if $A { $$$B } } -> for $C { switch { case $A: $$$B } }", "", "for c { if a { break } }", "",
			"break would refer to something else"},
		{"err = $X; if err != nil { $$$B } -> if err := $X; err != nil { $$$B }", "",
			"err = g(); if err != nil { h() }; return err", "", "err would be declared anew"},
	}))
}

func TestNamesThatDependOnTheirPlace(t *testing.T) {
	checkInModule(t, nil, inFunc([]moduleCase{
		{"try($X) -> func() { _ = $X }()", "", "try(recover())", "", "recover would be at function depth 2"},
		{"defer func() { $F() }() -> defer $F()", "", "defer func() { recover() }()", "", "recover would be"},
		{"try($X) -> _ = $X", "", "try(recover())", "_ = recover()", ""},
		{"const $N = $V -> var $N = $V", "", "const a = iota; g(a)", "", "iota would be outside a constant"},
		{"const ($$$A); const ($$$B) -> const ($$$A; $$$B)", "", "const (a = iota; b); const (c = iota; d)", "",
			"c would be at iota 2, and not at iota 0"},
		{"const ($$$A); const ($$$B) -> const ($$$A; $$$B)", "", "const (a = iota; b); const (c = 7; d)",
			"const (a = iota; b; c = 7; d)", ""},
	}))
}

func TestImportsAndNewNamesSuitThePackage(t *testing.T) {
	checkInModule(t, map[string]string{
		"p/other.go":          "package p\n\nimport \"strings\"\n\nvar _ = min(strings.ToUpper)\n\nfunc max() {}\n",
		"p/0.go":              "package p\n\nvar _ = twice(1)\n",
		"user/a.go":           "package user\n\nimport _ \"m/middle\"\n\nfunc A() {}\n",
		"middle/a.go":         "package middle\n\nimport _ \"m/p\"\n",
		"q/internal/own/a.go": "package own\n\nfunc A() {}\n",
	}, []moduleCase{
		{"g() -> user.A()", "m/user", "var _ = g()\n", "", `"m/user" imports this package`},
		{"g() -> own.A()", "m/q/internal/own", "var _ = g()\n", "", `is internal to "m/q"`},
		{`import "a.test/p" -> import "m/p"`, "", "import \"a.test/p\"\n\nvar _ = p.A\n", "", "would import itself"},
		{`import "math/rand" -> import "math/rand/v2"`, "", "import \"math/rand\"\n\nvar _ = rand.Intn\n", "",
			"has no Intn"},
		{`import "math/rand" -> import "math/rand/v2"`, "", "import \"math/rand\"\n\nvar _ = rand.Int\n",
			"import \"math/rand/v2\"\n\nvar _ = rand.Int\n", ""},
		{"rand.Read($B) -> rand.Intn($B)", "", "import \"crypto/rand\"\n\nvar _ = rand.Read(b)\n", "",
			`"crypto/rand" has no Intn`},
		{"func old() {} -> func min() {}", "", "func old() {}\n", "", "min means something else in other.go"},
		{"func old() {} -> func strings() {}", "", "func old() {}\n", "", "strings means something else in other.go"},
		{"var _ = twice($X) -> var once = $X", "", "var _ = twice(2)\n", "", "would also declare once in 0.go"},
		{"sq($X) -> $X * $X", "", "var _ = sq(max(1))\n", "", "$X holds max(1)"},
		{"Abs($X) -> $X", "", "import . \"math\"\n\nvar _ = Abs(1)\n", "var _ = 1\n", ""},
		{"Abs($X) -> $X", "", "import . \"math\"\n\nvar _ = Abs(Pi)\n", "import . \"math\"\n\nvar _ = Pi\n", ""},
		{"url.String() -> url.Redacted()", "", "import \"net/url\"\n\nfunc f(url *url.URL) { url.String() }\n",
			"import \"net/url\"\n\nfunc f(url *url.URL) { url.Redacted() }\n", ""},
	})
}

func TestAWalkSeesDotImports(t *testing.T) {
	p, err := refactor.NewPattern("strings.ToUpper($X)")
	require.NoError(t, err)
	assert.True(t, p.MayMatch(`import . "strings"; var _ = ToUpper("")`))
	assert.False(t, p.MayMatch(`import "strings"; var _ = ToUpper("")`))
}
