package config

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/config/data"
)

// end is the step past the last element of a list.
const end = "-"

var (
	escape   = strings.NewReplacer("/", "~1", "~", "~0")
	unescape = strings.NewReplacer("~1", "/", "~0", "~")
)

// A trail is how far a pointer leads.
type trail struct {
	steps  []string      // as they were written
	values []*data.Value // the document, and what each step has led to
	last   *data.Entry   // that holds the last value

	// shared is how many steps lead to the first value that is written elsewhere, through an alias
	// or a merge, or 0 if none does. via says which.
	shared int
	via    string
}

// follow goes along a pointer until it ends, or leads to a value that lacks the next step.
func follow(root *data.Value, pointer string) (*trail, error) {
	switch {
	case pointer != "" && pointer[0] != '/':
		return nil, fmt.Errorf(`%w %q: it must be empty or start with "/"`, ErrPointer, pointer)
	case strings.Count(pointer, "~") != strings.Count(pointer, "~0")+strings.Count(pointer, "~1"):
		return nil, fmt.Errorf(`%w %q: write "~" as "~0", and "/" in a key as "~1"`, ErrPointer, pointer)
	case !utf8.ValidString(pointer):
		return nil, fmt.Errorf("%w %q: it is not UTF-8", ErrPointer, pointer)
	}
	t := &trail{steps: strings.Split(pointer, "/")[1:], values: []*data.Value{root}}
	for _, step := range t.steps {
		if v := t.value(); v.Kind == data.Alias {
			t.share("the alias *" + v.Text)
		}
		e, err := t.entry(step)
		if e == nil {
			return t, err
		}
		t.values, t.last = append(t.values, e.Value), e
	}
	return t, nil
}

// value returns the last value on the way that exists.
func (t *trail) value() *data.Value { return t.values[len(t.values)-1] }

// rest returns the steps that are left.
func (t *trail) rest() []string { return t.steps[len(t.values)-1:] }

// share notes that the next step leads to what is written elsewhere.
func (t *trail) share(via string) {
	if t.shared == 0 {
		t.shared, t.via = len(t.values), via
	}
}

// entry returns the one that a step names in the value that the trail has reached, or nil.
func (t *trail) entry(step string) (*data.Entry, error) {
	switch v, key := t.value().Resolved(), unescape.Replace(step); {
	case v.Kind == data.List && step != end:
		return t.element(v, step)
	case v.Kind != data.Map:
		return nil, nil
	default:
		e := v.Member(key)
		if e != nil && v.Own(key) == nil {
			t.share(viaMerge)
		}
		return e, nil
	}
}

const viaMerge = `the merge "<<"`

func (t *trail) element(list *data.Value, step string) (*data.Entry, error) {
	if step == "" || strings.Trim(step, "0123456789") != "" || step[0] == '0' && step != "0" {
		return nil, fmt.Errorf("%w: %s is a list, and %q is not an index", ErrNotFound, t.name(), step)
	}
	index, err := strconv.Atoi(step)
	if length := len(list.Entries()); err != nil || index >= length {
		return nil, fmt.Errorf("index %s is %w: %s has length %d", step, ErrOutOfRange, t.name(), length)
	}
	return list.Entries()[index], nil
}

// missing returns the error for a pointer that leads to no value, or nil.
func (t *trail) missing() error {
	switch v := t.value().Resolved(); {
	case v.Kind == data.Absent:
		return fmt.Errorf("%w: the file holds no value", ErrNotFound)
	case len(t.rest()) == 0:
		return nil
	case v.Kind == data.List:
		return fmt.Errorf("index %s is %w: it stands for the place after the last element of %s",
			end, ErrOutOfRange, t.name())
	case v.Kind == data.Map:
		return fmt.Errorf("%w: %s has no member %q", ErrNotFound, t.name(), unescape.Replace(t.rest()[0]))
	default:
		return fmt.Errorf("%w: %s is %v, not a map or a list", ErrNotFound, t.name(), v.Kind)
	}
}

// name returns what messages call the value that the trail has reached.
func (t *trail) name() string { return nameOf(t.steps[:len(t.values)-1]) }

func nameOf(steps []string) string {
	if len(steps) == 0 {
		return "the document"
	}
	return "/" + strings.Join(steps, "/")
}
