package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// treeFormats are the ways to print a tree. They leave the errors of w for its
// Flush to return.
var treeFormats = map[string]func(w io.Writer, root red.Node){
	"tree": func(w io.Writer, root red.Node) { _ = root.WriteDump(w) },
	"text": func(w io.Writer, root red.Node) { _, _ = root.WriteTo(w) },
	"json": writeTreeJSON,
	"dot":  writeTreeDot,
}

func (a *app) parseCommand() *cobra.Command {
	var (
		format string
		names  = slices.Sorted(maps.Keys(treeFormats))
	)
	cmd := &cobra.Command{
		Use:   "parse FILE",
		Short: "Print the syntax tree of a file",
		Args:  withUsage(cobra.ExactArgs(1)),
		RunE: func(_ *cobra.Command, args []string) error {
			write := treeFormats[format]
			if write == nil {
				return fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(names, ", "))
			}
			f, err := a.workspace.Open(args[0])
			if err != nil {
				return err
			}
			root := f.StrictRoot()
			write(a.stdout, root)
			a.reportErrors(workspace.NewDiagnostics(f.Name(), root, root.Diagnostics()))
			return nil
		},
	}
	cmd.Flags().StringVar(&format, "format", "tree",
		"tree, json, dot (for Graphviz), or text (the source, printed from the tree)")
	// the flag exists
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	a.addLanguageFlags(cmd)
	return cmd
}

// writeTreeJSON writes {"root": node, "diagnostics": [...]}. It streams, since a
// tree can be deeper than encoding/json allows.
func writeTreeJSON(w io.Writer, root red.Node) {
	fmt.Fprint(w, `{"root":`)
	depth, comma := 0, ""
	for c := root.Cursor(); c.Next(); {
		for ; depth > c.Depth(); depth-- {
			fmt.Fprint(w, "]}")
			comma = ","
		}
		n := c.Node()
		fmt.Fprintf(w, `%s{"kind":%s,%s`, comma, jsonString(n.KindName()), jsonSpan(n.Span()))
		if field := n.FieldName(); field != "" {
			fmt.Fprintf(w, `,"field":%s`, jsonString(field))
		}
		if !n.IsToken() {
			fmt.Fprint(w, `,"children":[`)
			depth, comma = depth+1, ""
			continue
		}
		fmt.Fprintf(w, `,"text":%s`, jsonString(n.Text()))
		writeTriviaJSON(w, "leading", n, slices.Collect(n.LeadingTrivia()))
		writeTriviaJSON(w, "trailing", n, slices.Collect(n.TrailingTrivia()))
		fmt.Fprint(w, "}")
		comma = ","
	}
	fmt.Fprint(w, strings.Repeat("]}", depth))
	writeArray(w, "diagnostics", root.Diagnostics(), func(d syntax.Diagnostic) string {
		return fmt.Sprintf(`{%s,"message":%s}`, jsonSpan(d.Span), jsonString(d.Message))
	})
	fmt.Fprintln(w, "}")
}

func writeTriviaJSON(w io.Writer, side string, token red.Node, pieces []red.Trivia) {
	if len(pieces) > 0 {
		writeArray(w, side, pieces, func(t red.Trivia) string {
			return fmt.Sprintf(`{"kind":%s,%s,"text":%s}`, jsonString(token.Description().KindName(t.Kind)), jsonSpan(t.Span),
				jsonString(t.Text))
		})
	}
}

// writeArray writes a further member of an object.
func writeArray[T any](w io.Writer, key string, items []T, encode func(T) string) {
	fmt.Fprintf(w, `,%q:[`, key)
	comma := ""
	for _, item := range items {
		fmt.Fprint(w, comma, encode(item))
		comma = ","
	}
	fmt.Fprint(w, "]")
}

func jsonSpan(s syntax.Span) string { return fmt.Sprintf(`"start":%d,"end":%d`, s.Start, s.End) }

func jsonString(s string) []byte {
	out, _ := json.Marshal(s) // every string can be encoded
	return out
}

func writeTreeDot(w io.Writer, root red.Node) {
	fmt.Fprintln(w, "digraph tree {\n\tordering=out;")
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	var ancestors []int
	for id, c := 0, root.Cursor(); c.Next(); id++ {
		n := c.Node()
		if n.IsToken() {
			fmt.Fprintf(w, "\tn%d [shape=box, label=\"%s\\n%s\"];\n", id, n.KindName(), escape.Replace(strconv.Quote(n.Text())))
		} else {
			fmt.Fprintf(w, "\tn%d [label=%q];\n", id, n.KindName())
		}
		if ancestors = append(ancestors[:c.Depth()], id); c.Depth() > 0 {
			fmt.Fprintf(w, "\tn%d -> n%d [label=%q];\n", ancestors[c.Depth()-1], id, n.FieldName())
		}
	}
	fmt.Fprintln(w, "}")
}
