package main

import (
	"io"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/red"
)

// formatter formats Toy C. Nothing here deals with comments or broken code.
var formatter = &format.Formatter{Language: Language, Layout: layout}

// printFormatted writes a program in its standard layout.
func printFormatted(src string, out io.Writer) error {
	root, err := Language.Parse(src)
	if err != nil {
		return err
	}
	text, err := formatter.Text(root, format.Options{})
	if err == nil {
		_, err = io.WriteString(out, text)
	}
	return err
}

func layout(b *format.Builder, n red.Node) format.Doc {
	switch n.Kind() {
	case KindDeclList:
		return declarations(b, n)
	case KindFunction:
		return function(b, Function{n})
	case KindBlock:
		return block(b, Block{n})
	case KindWhile:
		return while(b, While{n})
	case KindVarDecl:
		v := VarDecl{n}
		return b.Concat(b.Node(v.Type().Node), format.Space, b.Node(v.Name()),
			b.Prefixed(format.Space, v.Init().Node), b.Node(v.Semicolon()))
	case KindReturn:
		r := Return{n}
		return b.Concat(b.Node(r.ReturnKeyword()), format.Space, b.Node(r.Value().Node), b.Node(r.Semicolon()))
	case KindBinary:
		return binary(b, Binary{n})
	case KindCall:
		c := Call{n}
		return b.Concat(b.Node(c.Callee().Node), parentheses(b, c.Open(), c.Args().Node, c.Close()))
	case KindParen:
		p := Paren{n}
		return parentheses(b, p.Open(), p.Expr().Node, p.Close())
	case KindParamList, KindExprList:
		return b.Join(n, format.Line)
	case KindParam, KindInitializer, KindAssign:
		return b.Join(n, format.Space)
	default:
		return b.Join(n, format.Nothing)
	}
}

// declarations sets each function off by blank lines. Between variables, the
// author decides.
func declarations(b *format.Builder, list red.Node) format.Doc {
	var (
		parts []format.Doc
		last  red.Node
	)
	for decl := range list.Children() {
		switch {
		case !last.Exists():
		case last.Kind() == KindFunction || decl.Kind() == KindFunction:
			parts = append(parts, format.BlankLine)
		default:
			parts = append(parts, format.HardLine, format.KeepBlank)
		}
		parts, last = append(parts, b.Node(decl)), decl
	}
	return b.Concat(parts...)
}

func function(b *format.Builder, f Function) format.Doc {
	return b.Concat(
		b.Node(f.Type().Node), format.Space, b.Node(f.Name()),
		parentheses(b, f.Open(), f.Params().Node, f.Close()),
		format.Tie, b.Node(f.Body().Node),
	)
}

func block(b *format.Builder, n Block) format.Doc {
	if !n.Stmts().FirstChild().Exists() {
		return b.Join(n.Node, format.Nothing)
	}
	statements := b.Join(n.Stmts().Node, b.Concat(format.HardLine, format.KeepBlank))
	return b.Enclose(n.Open(), format.HardLine, statements, n.Close())
}

// while keeps a short body on the line of the condition.
func while(b *format.Builder, w While) format.Doc {
	head := b.Concat(b.Node(w.WhileKeyword()), format.Space, parentheses(b, w.Open(), w.Condition().Node, w.Close()))
	if w.Body().Kind() == KindBlock {
		return b.Concat(head, format.Tie, b.Node(w.Body().Node))
	}
	return b.Concat(head, b.Group(b.Indent(format.Line, b.Node(w.Body().Node))))
}

// binary makes one group of a chain such as a + b - c, so that it breaks after
// all of its operators or none. The chain leans left: only its top node groups.
func binary(b *format.Builder, n Binary) format.Doc {
	doc := b.Concat(b.Node(n.Left().Node), format.Space, b.Node(n.Operator()), b.Indent(format.Line, b.Node(n.Right().Node)))
	if parent := (Binary{n.Parent()}); parent.Kind() == KindBinary && parent.Operator().Info().Infix == n.Operator().Info().Infix {
		return doc
	}
	return b.Group(doc)
}

func parentheses(b *format.Builder, open, inside, end red.Node) format.Doc {
	if !inside.FirstToken().Exists() {
		return b.Concat(b.Node(open), b.Node(end))
	}
	return b.Enclose(open, format.SoftLine, b.Node(inside), end)
}
