package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/internal/ascii"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// treeFormats are the ways to print a tree. They leave the errors of w for its
// Flush to return.
var treeFormats = map[string]func(w *bufio.Writer, root red.Node){
	"tree": func(w *bufio.Writer, root red.Node) { _ = root.WriteDump(w) },
	"text": func(w *bufio.Writer, root red.Node) { _, _ = root.WriteTo(w) },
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
			write(a.stdout.Writer, root)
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
func writeTreeJSON(w *bufio.Writer, root red.Node) {
	fmt.Fprint(w, `{"root":`)
	depth, isFirst := 0, true
	for c := root.Cursor(); c.Next(); {
		out := w.AvailableBuffer()
		for ; depth > c.Depth(); depth-- {
			out, isFirst = append(out, "]}"...), false
		}
		if !isFirst {
			out = append(out, ',')
		}
		n := c.Node()
		isFirst = !n.IsToken()
		if isFirst {
			depth++
		}
		if _, err := w.Write(appendNodeJSON(w, out, n)); err != nil {
			return
		}
	}
	fmt.Fprint(w, strings.Repeat("]}", depth), `,"diagnostics":[`)
	for i, d := range root.Diagnostics() {
		if i > 0 {
			fmt.Fprint(w, ",")
		}
		fmt.Fprintf(w, "{%s}", appendMember(appendSpanJSON(nil, d.Span), `,"message":`, d.Message))
	}
	fmt.Fprintln(w, "]}")
}

// appendNodeJSON appends a token, or the start of a branch up to its first child.
func appendNodeJSON(w *bufio.Writer, out []byte, n red.Node) []byte {
	span := n.Span()
	out = appendKindJSON(out, n.KindName(), span)
	if field := n.FieldName(); field != "" {
		out = appendMember(out, `,"field":`, field)
	}
	if !n.IsToken() {
		return append(out, `,"children":[`...)
	}
	out = appendMember(out, `,"text":`, n.Text())
	out = appendTriviaJSON(w, out, `,"leading":[`, n, syntax.Span{Start: n.FullSpan().Start, End: span.Start})
	out = appendTriviaJSON(w, out, `,"trailing":[`, n, syntax.Span{Start: span.End, End: n.FullSpan().End})
	return append(out, '}')
}

// appendTriviaJSON writes what it has gathered when that outgrows the buffer: a token may have millions of pieces.
func appendTriviaJSON(w *bufio.Writer, out []byte, opening string, token red.Node, side syntax.Span) []byte {
	if side.Len() == 0 {
		return out
	}
	for piece := range token.TriviaIn(side) {
		out = appendKindJSON(append(out, opening...), token.Description().KindName(piece.Kind), piece.Span)
		out, opening = append(appendMember(out, `,"text":`, piece.Text), '}'), ","
		if len(out) > w.Available() {
			_, _ = w.Write(out) // the next Write returns the error again
			out = w.AvailableBuffer()
		}
	}
	return append(out, ']')
}

// appendKindJSON opens the object of a node or a piece of trivia.
func appendKindJSON(out []byte, kind string, span syntax.Span) []byte {
	return appendSpanJSON(append(appendMember(out, `{"kind":`, kind), ','), span)
}

func appendSpanJSON(out []byte, s syntax.Span) []byte {
	out = strconv.AppendInt(append(out, `"start":`...), int64(s.Start), 10)
	return strconv.AppendInt(append(out, `,"end":`...), int64(s.End), 10)
}

// appendMember appends some JSON as it is, and then text as a string.
func appendMember(out []byte, before, text string) []byte {
	out, ok := ascii.AppendPlain(append(out, before...), text)
	if !ok {
		quoted, _ := json.Marshal(text) // every string can be encoded
		out = append(out, quoted...)
	}
	return out
}

func writeTreeDot(w *bufio.Writer, root red.Node) {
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
