package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/listhole"
	"github.com/holly-syntax/holly/internal/private"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
	"github.com/holly-syntax/holly/syntax"
)

// maxTokens bounds a pattern, whose parsing and alignment are not linear.
const maxTokens = 1000

// ErrEmpty is the error for a text with no token.
var ErrEmpty = errors.New("it is empty")

// Parse returns the readings of text, of which there is at least one, in the
// order of the language's fragments.
func Parse(lang *parser.Language, text string) ([]*Reading, error) {
	if lang.Config().Offside || lang.Config().Edits.Aligned != nil {
		text = dedent(lang, text)
	}
	count := 0
	for range lang.Tokenizer(maskRuns(lang, text)).SkipTrivia().All() {
		count++
	}
	if count == 0 {
		return nil, ErrEmpty
	} else if count > maxTokens {
		return nil, fmt.Errorf("it is longer than the limit of %d tokens", maxTokens)
	}
	r := readAll(lang, findHoles(lang, text), count)
	if r.readings == nil {
		return nil, r.explain()
	}
	if err := r.checkDialects(); err != nil {
		return nil, err
	}
	return r.readings, nil
}

// readAll reads a text of count tokens in every way.
func readAll(lang *parser.Language, text textWithHoles, count int) *reader {
	r := &reader{lang: lang, textWithHoles: text, placeholders: placeholdersOf(lang)}
	r.best.reach = -1
	if RulesOf(lang).IsFlat() {
		r.grouping = flatlist.NewTable(lang.Description().Grouping)
	}
	config := lang.Config()
	for _, f := range config.Fragments {
		r.read(f)
	}
	if r.readings == nil {
		r.read(parser.Fragment{Parse: config.Parse})
		for i := 0; r.readings != nil && config.Edits.Terminated != nil && i < len(config.Fragments); i++ {
			r.readRow(config.Fragments[i], count) // members may look like statements
		}
	}
	if r.readings == nil {
		failure := r.best
		for _, r.separator = range separatorsOf(config) {
			for _, f := range config.Fragments {
				r.readRow(f, count)
			}
		}
		r.best = failure
	}
	return r
}

// dedent takes the indentation of the first line of code off every line that starts between tokens.
// In a language with aligned lists, the lines within tokens move too.
func dedent(lang *parser.Language, text string) string {
	start := lang.Tokenizer(text).SkipTrivia().Peek().Offset
	margin := text[strings.LastIndexAny(text[:start], "\r\n")+1 : start]
	if margin == "" || layout.Indentation(margin) != margin {
		return text
	}
	var out strings.Builder
	for t := range lang.Tokenizer(text).All() {
		if t.Trivia && lang.Description().Info(t.Kind).Role.Has(syntax.Whitespace) || lang.Config().Edits.Aligned != nil {
			t.Text = strings.ReplaceAll(t.Text, "\n"+margin, "\n")
		}
		out.WriteString(t.Text)
	}
	return strings.TrimPrefix(out.String(), margin)
}

// A reader gathers the readings of a text.
type reader struct {
	lang *parser.Language
	textWithHoles
	placeholders []placeholder
	separator    syntax.Kind // between fragments in a row
	list         syntax.Kind // as Reading.List
	grouping     *flatlist.Table
	readings     []*Reading
	best         attempt            // the failure that got furthest
	attempts     map[string]attempt // the failures of the fragment that is being read, by their choice

	first          parser.Fragment // that of the first reading
	firstSeparator syntax.Kind
}

// An attempt is one parse, with a placeholder for each hole.
type attempt struct {
	choice []int
	source string
	spans  []syntax.Span // of the holes in source
	tree   red.Node

	reading *Reading // nil for a failure
	reach   int      // of a failure, as an offset in the pattern's text
	message string
}

// starts holds the placeholders that are tried first, for a variable of one node
// and for a run. A variable may be meant for a whole element or for the name that
// one starts with, as in "func($A, b int)", so each start can give a reading.
var starts = []struct{ one, run int }{
	{asToken, asElement}, {asToken, asToken}, {asElement, asElement}, {asToken, asEagerElement},
}

// read adds the readings of the text as the fragment.
func (r *reader) read(f parser.Fragment) {
	var tried [][]int
	r.attempts = map[string]attempt{}
	for _, start := range starts {
		choice := make([]int, len(r.holes))
		for i, h := range r.holes {
			choice[i] = start.one
			if h.Run && !r.isTerminated(h) {
				choice[i] = start.run
			}
		}
		if slices.ContainsFunc(tried, func(old []int) bool { return slices.Equal(old, choice) }) {
			continue
		}
		tried = append(tried, choice)
		switch a := r.improve(f, r.tryOnce(f, choice)); {
		case a.reading == nil && a.reach > r.best.reach:
			r.best = a
		case a.reading != nil && r.isNew(a.reading):
			if r.readings == nil {
				r.first, r.firstSeparator = f, r.separator
			}
			r.readings = append(r.readings, a.reading)
		}
	}
}

// isTerminated reports whether a semicolon follows a hole, in a language where that belongs to a
// statement. It is then the hole's own, and no empty statement.
func (r *reader) isTerminated(h *Hole) bool {
	rest := strings.TrimLeft(r.text[h.span.End:], " \t")
	return r.lang.Config().Edits.Terminated != nil && strings.HasPrefix(rest, Semicolon)
}

// isNew reports whether a reading adds to the earlier ones. One that takes an
// operator of the first for something else does not: "a * b" is not meant as a
// field of pointer type, nor "f(x)" as the declaration of a method.
func (r *reader) isNew(reading *Reading) bool {
	if r.readings == nil {
		return true
	}
	if isWord := len(reading.Leaves) == 1; isWord && reading.Root.Parts == nil && r.readings[0].Root.Ends {
		return false // "return" is not meant as the name of a field
	}
	if kind := r.readings[0].assignment(); r.lang.Config().Offside && kind != syntax.None && kind != reading.assignment() {
		return false // "a = b" is not meant as a keyword argument
	}
	desc := r.lang.Description()
	return !slices.ContainsFunc(r.readings, func(old *Reading) bool { return old.Root.equal(reading.Root) }) &&
		reading.operators(desc) >= r.readings[0].operators(desc)
}

// separatorsOf returns what stands between the elements of the language's lists.
// That may be nothing, unless line breaks separate.
func separatorsOf(config parser.Config) (kinds []syntax.Kind) {
	for _, info := range config.Description.Kinds {
		if info.Role.Has(syntax.List) && (info.Separator != syntax.None || config.Terminator == syntax.None) {
			kinds = append(kinds, info.Separator)
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// several returns the fragment that is f in a row, at most so many times.
func several(f parser.Fragment, separator syntax.Kind, most int) parser.Fragment {
	return parser.Fragment{Parse: func(p *parser.Parser) {
		for range most {
			if !p.At(syntax.Hole) {
				f.Parse(p)
			} else {
				p.Bump()
			}
			if separator != syntax.None && !p.Eat(separator) || p.At(syntax.EOF) {
				return
			}
		}
	}}
}

// improve changes the placeholders of the holes near the first mistake, one at a
// time, for as long as that moves the mistake further on.
func (r *reader) improve(f parser.Fragment, a attempt) attempt {
	const near = 3
	plain := a // the last that takes no hole for an operator, whose mistake is the user's own
	for a.reading == nil {
		next, _ := slices.BinarySearchFunc(r.holes, a.reach+1, func(h *Hole, at int) int {
			return cmp.Compare(h.span.Start, at)
		})
		best := a
		for i := min(next, len(r.holes)-1); i >= max(next-near, 0); i-- {
			if a.reach == 0 && r.holes[i].span.Start > 0 && r.readings != nil {
				continue // a further reading is not worth it, where the first token is wrong
			}
			for g := range r.placeholders {
				choice := slices.Clone(a.choice)
				choice[i] = g
				b := r.tryOnce(f, choice)
				if b.reading != nil {
					return b
				}
				if b.reach > best.reach {
					best = b
				}
			}
		}
		if best.reach == a.reach {
			break
		}
		a = best
		if !slices.ContainsFunc(a.choice, func(g int) bool { return r.placeholders[g].isOperator }) {
			plain = a
		}
	}
	return plain
}

// tryOnce remembers failures, which the several starts and turns of improve meet again and again.
func (r *reader) tryOnce(f parser.Fragment, choice []int) attempt {
	key := make([]rune, len(choice))
	for i, g := range choice {
		key[i] = rune(g)
	}
	a, isKnown := r.attempts[string(key)]
	if !isKnown {
		a = r.try(f, choice)
	}
	if !isKnown && a.reading == nil {
		r.attempts[string(key)] = a
	}
	return a
}

func (r *reader) try(f parser.Fragment, choice []int) attempt {
	var (
		a        = attempt{choice: choice}
		source   strings.Builder
		elements []listhole.Token
		done     int
	)
	for i, h := range r.holes {
		g := r.placeholders[choice[i]]
		source.WriteString(r.text[done:h.span.Start])
		if g.hole != nil {
			elements = append(elements, listhole.Token{Offset: source.Len() + g.hole.Offset, Eager: g.hole.Eager})
		}
		a.spans = append(a.spans, syntax.Span{End: len(g.text)}.Shift(source.Len()))
		source.WriteString(g.text)
		done = h.span.End
	}
	a.source = source.String() + r.text[done:]

	tree, err := private.Get(r.lang).ParseHoles(f, a.source, elements)
	a.tree = tree
	if err != nil {
		a.message = err.Error()
	} else if a.tree.HasErrors() {
		d := a.tree.Diagnostics()[0]
		a.reach, a.message = r.offsetInText(&a, d.Span.Start), d.Message
	} else if reading, lost := r.build(&a); lost != nil {
		a.reach, a.message = lost.span.Start, "no whole part of the code can stand here"
	} else if stray := r.strayLeaf(reading); stray != nil {
		a.reach, a.message = r.offsetInText(&a, stray.Span.Start), "expected an operator or a separator"
	} else {
		a.reading, reading.List, reading.repeated = reading, r.list, repeatedName(r.holes)
	}
	return a
}

func (r *reader) offsetInText(a *attempt, offset int) int {
	for i, span := range slices.Backward(a.spans) {
		if offset >= span.End {
			return r.holes[i].span.End + offset - span.End
		} else if offset >= span.Start {
			return r.holes[i].span.Start
		}
	}
	return offset
}

// explain returns the error for a text with no reading. It mentions no placeholder.
func (r *reader) explain() error {
	message, rest := r.best.message, r.text[r.best.reach:]
	for _, h := range r.holes {
		if before, _, ok := strings.Cut(message, ", found "); ok && h.span.Start == r.best.reach {
			message = before + ", found " + h.String()
		}
	}
	if lowerCase.MatchString(rest) {
		message += " (a variable is written in capitals, as in $X)"
	}
	before := r.text[:r.best.reach]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return fmt.Errorf("%v: %s", syntax.Position{Line: strings.Count(before, "\n"), Column: column}, message)
}

var lowerCase = regexp.MustCompile(`^\$+\w*[a-z]`)
