package incremental_test

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/internal/traces"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

var whole = flag.Bool("whole", false, "replay all of each recording, and not only its start")

// The last three recordings are prose, and so badly broken code.
func TestRecordedEditing(t *testing.T) {
	for name, lang := range map[string]*parser.Language{
		"rustcode":            blocks.Rust,
		"sveltecomponent":     blocks.Java,
		"json-crdt-blog-post": blocks.Java,
		"json-crdt-patch":     blocks.Java,
		"seph-blog1":          blocks.Rust,
	} {
		t.Run(name, func(t *testing.T) {
			trace, err := traces.Read(testenv.Corpus(t, "editing-traces", name+".json.gz"))
			require.NoError(t, err)
			if !*whole {
				shorten(t, trace, 2000)
			}
			replay(t, open(t, lang, trace.Start), trace)
		})
	}
}

func shorten(t *testing.T, trace *traces.Trace, steps int) {
	trace.Steps, trace.End = trace.Steps[:steps], trace.Start
	for _, step := range trace.Steps {
		for _, e := range step {
			var err error
			trace.End, err = syntax.Apply(trace.End, e)
			require.NoError(t, err)
		}
	}
}

func replay(t *testing.T, doc *incremental.Document, trace *traces.Trace) {
	every := max(len(trace.Steps)/100, 1)
	samples := map[incremental.Version]string{}
	for i, step := range trace.Steps {
		_, err := doc.Transact(func() error {
			for _, e := range step {
				replace(t, doc, e.Span.Start, e.Span.End, e.Text)
			}
			return nil
		})
		require.NoError(t, err)
		if i%every == 0 || i == len(trace.Steps)-1 {
			samples[doc.Version()] = doc.Root().FullText()
			fresh, err := doc.Language().Parse(samples[doc.Version()])
			require.NoError(t, err)
			require.True(t, fresh.Equal(doc.Root()), "step %d differs from a fresh parse", i)
		}
	}
	require.Equal(t, trace.End, doc.Root().FullText())

	rewind := func(move func() (incremental.Change, bool)) string {
		for _, ok := move(); ok; _, ok = move() {
			if want, sampled := samples[doc.Version()]; sampled {
				require.Equal(t, want, doc.Root().FullText())
			}
		}
		return doc.Root().FullText()
	}
	require.Equal(t, trace.Start, rewind(doc.Undo))
	require.Equal(t, trace.End, rewind(doc.Redo))
}
