package parser

import (
	"sync"
	"sync/atomic"

	"github.com/holly-syntax/holly/cache"
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/intern"
	"github.com/holly-syntax/holly/internal/private"
	"github.com/holly-syntax/holly/internal/region"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Config says what a language is. The first four fields are required.
type Config struct {
	Description *syntax.Description

	// Lexer is called once, on first use, so that a program pays nothing for
	// a language that it links but does not use.
	Lexer func() *lexer.Lexer

	// Root is the kind of a whole file, and Parse fills its slots. The parser
	// adds one more, for the EOF token.
	Root  syntax.Kind
	Parse func(*Parser)

	// Fragments are the parts of a file that can be parsed on their own, such
	// as an expression, in the order in which a pattern should try them.
	Fragments []Fragment

	// Terminator, if set, is a token that a line break or the end of the text
	// implies after any of TerminatorAfter. Rules see it like any token, but
	// it adds no text: its slot stays empty. For patterns, TerminatorAfter
	// should hold syntax.Hole.
	Terminator      syntax.Kind
	TerminatorAfter syntax.KindSet

	// TerminatorNeedsLF says that only a line feed implies a terminator, and a
	// carriage return on its own does not.
	TerminatorNeedsLF bool

	// Anchor, if set, reports whether the parser stands at the sure start of
	// a new top-level part, such as "func" at the start of a line.
	// Recovery skips no further, however deep it is. Anchor must decide by the
	// tokens alone, not by the flags.
	Anchor func(*Parser) bool

	// UnicodeLines makes U+2028 and U+2029 end a line for SharesLine, though positions do not count them.
	UnicodeLines bool

	// Offside makes indentation matter. Outside the brackets of Open and Close, every line break
	// implies the Terminator, and a List that is Indented is a block. It needs Statements.
	Offside bool

	// Continuation is the kind of trivia, if any, that joins two lines into one.
	Continuation syntax.Kind

	// Statements, if set, is the list that a file is, and makes recovery go by lines and their
	// indentation. Closing brackets must then be taken with Close. It implies QuietUntilResume.
	Statements *List

	// Flags are those with which a parse starts.
	Flags uint16

	// Features holds, by name, the flag that is set in the dialects which lack a feature.
	Features map[string]uint16

	// Reserved holds the flags under which a contextual keyword is no name for BumpName.
	Reserved map[syntax.Kind]uint16

	// QuietUntilResume makes the parser report no more mistakes, after one, until
	// a rule calls Resume. Otherwise it reports again after three tokens, a
	// separator or an element without a mistake.
	QuietUntilResume bool

	// Rereads must be set if a rule calls Reread. The parser then measures what a node
	// depends on in bytes, which also keeps more nodes reusable around long attempts.
	Rereads bool

	// Names is for what the Description cannot say about scopes.
	Names NameHooks

	// Edits is for what it cannot say about patterns and edits.
	Edits EditRules
}

// A Fragment is a part of a file that can be parsed on its own.
type Fragment struct {
	Name  string
	Parse func(*Parser)
}

// A Language parses one language. It is safe for concurrent use.
type Language struct {
	*grammar
	dialect
	cache *intern.Shared // nil unless WithCache gave one
	hidden
}

// A dialect is what languages with one grammar differ in.
type dialect struct {
	description *syntax.Description
	flags       uint16
}

// internals has the methods of a Language that serve only holly's own packages, which
// call them on private.Get(lang).
type internals struct{ lang *Language }

// hidden gives the embedded field a name that is not exported.
type hidden = private.Field[internals]

func newLanguage(g *grammar, d dialect, shared *intern.Shared) *Language {
	l := &Language{grammar: g, dialect: d, cache: shared}
	l.hidden = private.NewField(internals{l})
	return l
}

// grammar is what a Language and its copies with other caches share.
type grammar struct {
	config  Config
	lexer   func() *lexer.Lexer
	slots   []int // by kind: the number of slots, or 0 if any number will do
	openers syntax.KindSet
	closers syntax.KindSet
	near    int // how far a step may look ahead, and still share a leaf with others

	looksBack atomic.Bool // a rule has called Touches, so a node may depend on the token before it

	skip   skippers
	orphan Rule

	bindings  atomic.Pointer[[]*binding]  // by number
	observers []atomic.Pointer[observers] // by kind

	mu    sync.Mutex
	units map[*unit]*binding
}

// New returns the language that c defines. It panics if c lacks a required
// field.
func New(c Config) *Language {
	if c.Description == nil || c.Lexer == nil || c.Root == syntax.None || c.Parse == nil {
		panic("parser: a Config needs Description, Lexer, Root and Parse")
	}
	g := &grammar{config: c, lexer: sync.OnceValue(c.Lexer), units: map[*unit]*binding{}}
	g.bindings.Store(new([]*binding))
	g.skip.init()
	g.orphan.Parse = (*Parser).orphan
	g.config.QuietUntilResume = c.QuietUntilResume || c.Statements != nil
	g.observers = make([]atomic.Pointer[observers], max(len(c.Description.Kinds), int(syntax.FirstKind)))
	g.near = 3
	if c.Rereads {
		g.near = 63
	}
	for kind, info := range c.Description.Kinds {
		g.slots = append(g.slots, len(info.Slots))
		if info.Role.Has(syntax.Open) {
			g.openers = g.openers.With(syntax.Kind(kind))
		}
		if info.Role.Has(syntax.Close) {
			g.closers = g.closers.With(syntax.Kind(kind))
		}
	}
	return newLanguage(g, dialect{c.Description, c.Flags}, nil)
}

// Dialect returns the language under another name, and with other Config.Flags. The two have
// the same kinds.
func (l *Language) Dialect(name string, flags uint16) *Language {
	desc := *l.config.Description
	desc.Name, desc.DialectOf = name, l.config.Description
	return newLanguage(l.grammar, dialect{&desc, flags}, l.cache)
}

// Name returns the name in the language's description.
func (l *Language) Name() string { return l.description.Name }

// Description returns what the language's kinds are.
func (l *Language) Description() *syntax.Description { return l.description }

// Config returns what the language was made from, for making a variant of it.
func (l *Language) Config() Config {
	c := l.config
	c.Description, c.Flags = l.description, l.flags
	return c
}

// Lexer returns the language's lexer.
func (l *Language) Lexer() *lexer.Lexer { return l.lexer() }

// Tokenizer returns a tokenizer at the start of src.
func (l *Language) Tokenizer(src string) *lexer.Tokenizer { return l.lexer().Tokenizer(src) }

// WithCache returns the same language, but with its nodes interned in c, which
// any number of parses and languages may share.
func (l *Language) WithCache(c *cache.Cache) *Language {
	return newLanguage(l.grammar, l.dialect, (*intern.Shared)(c))
}

// Parse returns the tree of src, which prints back as src whatever that holds.
// Mistakes are the tree's diagnostics. The only error is syntax.ErrTooLarge.
func (l *Language) Parse(src string) (red.Node, error) {
	return l.parse(src, l.config.Root, l.config.Parse)
}

// ParseFragment is Parse for a part of a file. The root has the kind
// syntax.Fragment, and holds what f parsed and the EOF token.
func (l *Language) ParseFragment(f Fragment, src string) (red.Node, error) {
	return l.parse(src, syntax.Fragment, f.Parse)
}

// These save a parse the cost of new buffers, which for a small file is
// more than the parse itself.
var (
	parsers        = sync.Pool{New: func() any { return &Parser{nodes: intern.Interner{OnlyRegions: true}} }}
	sharingParsers = sync.Pool{New: func() any { return new(Parser) }} // for nodes that outlive a parse's region
)

func (l *Language) parse(src string, kind syntax.Kind, rule func(*Parser)) (red.Node, error) {
	if len(src) > syntax.MaxSize {
		return red.Node{}, syntax.ErrTooLarge
	}
	pool := &parsers
	if l.cache != nil {
		pool = &sharingParsers
	}
	p := pool.Get().(*Parser)
	p.prepare(src, l.cache)
	root := p.run(l, src, nil, kind, rule)
	p.nodes.Reset(0, nil)
	pool.Put(p)
	return l.rootOf(root), nil
}

func (l *Language) rootOf(n *stored.Node) red.Node {
	return red.NewRoot((*green.Node)(n), l.description)
}

// prepare gets the parser's cache ready for a full parse of src. The
// nodes of a shared cache own their memory. Any others come
// from one region, which is sound because the cache starts empty and a full parse
// reuses no node.
func (p *Parser) prepare(src string, shared *intern.Shared) {
	p.nodes.Reset(len(src), shared)
	if shared == nil {
		p.nodes.Arena = stored.ArenaIn(region.New(src))
	}
}
