package lexer_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

var rounds = flag.Int("rounds", 1, "multiplies the number of random cases")

// A dice makes random specs and inputs over a small alphabet, so that rules
// overlap all the time.
type dice struct{ *rand.Rand }

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (d dice) pick(from ...string) string { return from[d.IntN(len(from))] }

func (d dice) word() string {
	var w string
	for range 1 + d.IntN(3) {
		w += d.pick("a", "a", "b", "k", "A", "+", " ", "é")
	}
	return w
}

func (d dice) pattern(depth int) string {
	if depth == 0 {
		return d.pick("a", "b", "k", "é", `\+`, " ", "ab", "[ab]", "[a-z]", "[^a]", `[^\n]`, ".", `\s`, `\w`,
			`\p{Lu}`, `[€-\x{10FFFF}]`, `\x{FFFD}`, `[^\x00-\x7F]`, "(?i:k)", "(?:)")
	}
	sub := func() string { return d.pattern(d.IntN(depth)) }
	switch d.IntN(5) {
	case 0:
		return "(" + sub() + "|" + sub() + ")"
	case 1, 2:
		return sub() + sub()
	default:
		return "(?:" + sub() + ")" + d.pick("*", "+", "+", "?", "{2}", "{1,3}")
	}
}

func (d dice) spec() lexer.Spec {
	spec := lexer.Spec{Transient: uint8(d.IntN(2)), Modes: []lexer.Mode{{Name: "x"}, {Name: "y", Include: []string{"x", lexer.Main}}}}
	stateful := d.IntN(2) == 0
	var patterns []string
	for i := range 1 + d.IntN(9) {
		r := lexer.Rule{Kind: syntax.FirstKind + syntax.Kind(i), Name: fmt.Sprint("r", i), Trivia: d.IntN(5) == 0, Fold: d.IntN(5) == 0}
		switch d.IntN(7) {
		case 0, 1:
			r.Literal = d.word()
		case 2, 3:
			r.Keyword = d.word()
		case 4:
			r.Pattern = d.pick(`\w+`, `[a-z]+`, `[^\n]+`, `\s+`, `a*b`, `\+[^+]*\+`)
		default:
			r.Pattern = d.pattern(1 + d.IntN(4))
		}
		if r.Pattern != "" {
			patterns = append(patterns, r.Name)
		} else if len(patterns) > 0 && d.IntN(5) == 0 {
			r.YieldsTo = []string{d.pick(patterns...)}
		}
		if d.IntN(12) == 0 {
			r.Error = "wrong"
		}
		if stateful {
			d.addState(&r)
		}
		spec.Rules = append(spec.Rules, r)
	}
	return spec
}

func (d dice) addState(r *lexer.Rule) {
	r.Modes = [][]string{nil, nil, {"x"}, {"y"}, {lexer.Main, "x"}}[d.IntN(5)]
	mode, flags := d.pick(lexer.Main, "x", "y"), uint8(1+d.IntN(3))
	switch d.IntN(12) {
	case 0:
		r.Push = mode
	case 1:
		r.Switch = mode
	case 2:
		r.Pop = true
	case 3, 4:
		r.Set = flags
	case 5:
		r.Clear = flags
	case 6:
		r.If = flags
	case 7:
		r.Unless = flags
	}
}

func (d dice) input() string {
	var text strings.Builder
	for range d.IntN(30) {
		part := d.pick("a", "a", "a", "b", "b", "k", "K", "A", "+", " ", "\n", "\r", "é", "É", "€", "\u212A", "😀", "\uFFFD", "\xE9", "\xE2\x82", "\x80", "\xF0\x9F\x98")
		if d.IntN(40) == 0 {
			part = strings.Repeat(part, d.IntN(200))
		}
		text.WriteString(part)
	}
	return text.String()
}

// A lexed is a piece with all that is known of it.
type lexed struct {
	Start, End int
	Kind       syntax.Kind
	Trivia     bool
	Bad        bool
	State      syntax.LexState // after it
}

// A reference lexes by trying every rule with package regexp.
type reference struct {
	lexer.Spec
	regexps []*regexp.Regexp
}

func newReference(spec lexer.Spec) reference {
	ref := reference{Spec: spec}
	for _, r := range spec.Rules {
		pattern := regexp.QuoteMeta(r.Literal+r.Keyword) + r.Pattern
		if r.Fold {
			if r.Pattern == "" {
				pattern = strings.ReplaceAll(pattern, "k", "(?-i:[kK])")
			}
			pattern = "(?i)" + pattern
		}
		re := regexp.MustCompile("^(?:" + pattern + ")")
		re.Longest()
		ref.regexps = append(ref.regexps, re)
	}
	return ref
}

var modeNames = []string{lexer.Main, "x", "y"}

func (ref reference) winner(state syntax.LexState, text string) (rule, size int) {
	sizes := map[string]int{}
	for i, r := range ref.Rules {
		inMode := state.Mode == 2 || slices.Contains(r.Modes, modeNames[state.Mode]) || r.Modes == nil && state.Mode == 0
		if inMode && state.Flags&r.If == r.If && state.Flags&r.Unless == 0 {
			sizes[r.Name] = len(ref.regexps[i].FindString(text))
		}
	}
	rule = -1
	for i, r := range ref.Rules {
		n := sizes[r.Name]
		if n > 0 && r.YieldsTo != nil && sizes[r.YieldsTo[0]] > 0 {
			continue
		}
		if n > size || n > 0 && n == size && r.Pattern == "" && ref.Rules[rule].Pattern != "" {
			rule, size = i, n
		}
	}
	return rule, size
}

func (ref reference) lex(text string) []lexed {
	var all []lexed
	var state syntax.LexState
	for at := 0; at < len(text); at = all[len(all)-1].End {
		i, size := ref.winner(state, text[at:])
		r := lexer.Rule{Kind: syntax.Unknown, Error: "unknown"}
		if i >= 0 {
			r = ref.Rules[i]
		} else {
			_, size = utf8.DecodeRuneInString(text[at:])
		}
		bad := r.Error != ""
		if !r.Trivia {
			state.Flags &^= ref.Transient
		}
		state.Flags = state.Flags&^r.Clear | r.Set
		if top, below, ok := state.Stack.Pop(); r.Pop && ok {
			state.Mode, state.Stack = top.Mode, below
		} else if r.Pop {
			bad = true
		}
		if r.Push != "" {
			state.Stack = state.Stack.Push(syntax.Frame{Mode: state.Mode})
		}
		if mode := r.Push + r.Switch; mode != "" {
			state.Mode = uint8(slices.Index(modeNames, mode))
		}
		all = append(all, lexed{at, at + size, r.Kind, r.Trivia, bad, state})
	}
	return all
}

// scan returns the pieces up to the end, and the reach that each promises.
func scan(s *lexer.Scanner, at, batch int) (all []lexed, reaches []int) {
	buf := make([]lexer.Piece, batch)
	for {
		state := s.State()
		for _, p := range buf[:s.Scan(buf)] {
			if p.Kind() == syntax.EOF {
				return all, reaches
			}
			piece, reach := lexed{at, p.End(), p.Kind(), p.Flags()&lexer.Trivia != 0, false, state}, p.End()+lexer.Near
			if p.Flags()&lexer.Notable != 0 {
				_, piece.Bad = s.Diagnostic()
				piece.State, reach = s.State(), s.Reach()
			}
			all, reaches, at = append(all, piece), append(reaches, reach), piece.End
		}
	}
}

func scanText(l *lexer.Lexer, text string, batch int) ([]lexed, []int) {
	var s lexer.Scanner
	s.Init(l, text, true)
	return scan(&s, 0, batch)
}
