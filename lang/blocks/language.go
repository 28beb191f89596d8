package blocks

import (
	"cmp"
	"fmt"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// The presets. Each builds its lexer on first use.
var (
	C      = preset("c", c23, &cGrouping)              // C23
	Java   = preset("java", java, &javaGrouping)       // Java 25
	CSharp = preset("csharp", csharp, &csharpGrouping) // C# 14
	Rust   = preset("rust", rust, &rustGrouping)       // the 2024 edition
	SQL    = preset("sql", sql, &sqlGrouping)          // SQL:2023, with dollar-quoted strings
)

// New returns the language that c describes, or what is wrong with c.
func New(name string, c Config) (*parser.Language, error) {
	spec, err := c.spec()
	if err != nil {
		return nil, fmt.Errorf("language %s: %w", name, err)
	}
	lx, err := lexer.Compile(spec)
	if err != nil {
		return nil, fmt.Errorf("language %s: %w", name, err)
	}
	return language(name, cmp.Or(c.Grouping, commonGrouping(c.Fold)), func() *lexer.Lexer { return lx }), nil
}

func preset(name string, config func() Config, grouping *syntax.Grouping) *parser.Language {
	return language(name, grouping, func() *lexer.Lexer {
		lang, err := New(name, config())
		if err != nil {
			panic("blocks: " + err.Error())
		}
		return lang.Lexer()
	})
}

func language(name string, grouping *syntax.Grouping, lx func() *lexer.Lexer) *parser.Language {
	return parser.New(parser.Config{
		Description: &syntax.Description{Name: name, Kinds: kinds, Grouping: grouping},
		Lexer:       lx,
		Root:        KindFile,
		Parse:       items,
		Fragments:   []parser.Fragment{{Name: "items", Parse: items}},
	})
}

var grammar = parser.Blocks{List: KindItems, Nodes: map[syntax.Kind]syntax.Kind{
	KindLParen:            KindParens,
	KindLBracket:          KindBrackets,
	KindLBrace:            KindBraces,
	KindTemplateOpen:      KindTemplate,
	KindInterpolationOpen: KindInterpolation,
}}

func items(p *parser.Parser) { p.Blocks(&grammar) }
