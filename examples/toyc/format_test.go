package main

import (
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
)

const everything = `int a=1;real b;int f(int x,real y){while(x<1)x=x+1*2-(3/ - y);while(1){}{f(a,b)();}return 1+2+3;}int g(){}`

func TestFormat(t *testing.T) {
	assert.Equal(t, `int a = 1;
real b;

int f(int x, real y) {
  while (x < 1)
    x = x +
      1 * 2 -
      (3 / -y);
  while (1) {}
  {
    f(a, b)();
  }
  return 1 + 2 + 3;
}

int g() {}
`, hollytest.Format(t, formatter, everything, format.Options{Width: 24}))

	var out strings.Builder
	sample := testenv.Read(t, "sample.tc")
	require.NoError(t, printFormatted(sample, &out))
	assert.Equal(t, sample, out.String())
	assert.Equal(t, sample, hollytest.Format(t, format.FromHints(Language), sample, format.Options{}))
}

func TestFormatWithComments(t *testing.T) {
	checked := hollytest.FormatWithComments(t, formatter, everything, "// c", "/* c */", "/*\n * c\n */")
	assert.Greater(t, checked, 500)
	assert.Greater(t, hollytest.FormatWithComments(t, format.FromHints(Language), everything, "// c", "/* c */"), 300)
}

func FuzzFormatFromHints(f *testing.F) {
	f.Add(everything, uint8(24))
	f.Add("int /* c */ f( // d\n) {\r\n\n\n a = - - 1; }", uint8(0))
	hints := format.FromHints(Language)
	f.Fuzz(func(t *testing.T, src string, width uint8) {
		if !hollytest.RoundTrip(t, Language, src).HasErrors() {
			hollytest.Format(t, hints, src, format.Options{Width: int(width)})
		}
	})
}

func TestFormatDeepTrees(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(64 << 20))
	nest := func(open string, n int) string { return strings.Repeat(open, n) + "0" + strings.Repeat(")", n) }
	for name, c := range map[string]struct{ expr, refusal string }{
		"nested calls":      {nest("g(", 5000), "nesting is so deep"},
		"past the limit":    {nest("(", 100_000), ""},
		"a chain":           {strings.Repeat("1+", 50_000) + "1", ""},
		"a chain of calls":  {"f" + strings.Repeat("()", 50_000), ""},
		"prefixes":          {strings.Repeat("-", 9000) + "1", ""},
		"a commented chain": {strings.Repeat("1 // c\n+", 10_000) + "1", ""},
	} {
		for _, f := range []*format.Formatter{formatter, format.FromHints(Language)} {
			root, err := Language.Parse("int x = " + c.expr + ";")
			require.NoError(t, err)
			if _, err = f.Text(root, format.Options{}); c.refusal == "" {
				assert.NoError(t, err, name)
			} else {
				assert.ErrorContains(t, err, c.refusal, name)
			}
		}
	}
}
