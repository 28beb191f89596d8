// Package jsonedit reads and changes JSON, JSONC and JSON5 by JSON Pointer
// (RFC 6901), and leaves the rest of the text as it is.
//
// Keys compare by value, however they are spelled, and of duplicates the last
// counts. A key with half of a surrogate pair, such as "\udc00", equals only
// itself, and no pointer can name it.
//
// A tree with syntax errors is refused with [rewrite.ErrBroken], since a pointer
// may lead elsewhere once they are fixed. A tree of another language, or of
// another dialect than the one given, is refused with [rewrite.ErrInvalid].
package jsonedit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// The errors of this package, besides those of a rewrite.Batch.
var (
	ErrPointer    = errors.New("malformed pointer")
	ErrValue      = errors.New("malformed value")
	ErrNotFound   = errors.New("not found")
	ErrOutOfRange = errors.New("out of range")
)

// end is the step past the last element of an array.
const end = "-"

var unescape = strings.NewReplacer("~1", "/", "~0", "~")

// Get returns the value that pointer leads to.
func Get(root red.Node, pointer string) (red.Node, error) {
	if err := checkJSON(root); err != nil {
		return red.Node{}, err
	}
	if root.Description().SlotIndex(root.Kind(), "value") < 0 {
		return red.Node{}, notADocument(root)
	}
	t, err := follow(root, pointer)
	if err == nil {
		err = t.missing()
	}
	if err != nil {
		return red.Node{}, err
	}
	return t.value, nil
}

// A trail is how far a pointer leads.
type trail struct {
	value red.Node // the last on the way that exists
	done  []string // the steps to it, as they were written
	rest  []string // the steps that are left, likewise

	// holders are the element that is the value, or all members with its key.
	holders []red.Node
}

// follow goes along a pointer until it ends, or leads to where a value could be
// added.
func follow(root red.Node, pointer string) (*trail, error) {
	switch {
	case pointer != "" && pointer[0] != '/':
		return nil, fmt.Errorf(`%w %q: it must be empty or start with "/"`, ErrPointer, pointer)
	case strings.Count(pointer, "~") != strings.Count(pointer, "~0")+strings.Count(pointer, "~1"):
		return nil, fmt.Errorf(`%w %q: write "~" as "~0", and "/" in a key as "~1"`, ErrPointer, pointer)
	case !utf8.ValidString(pointer):
		return nil, fmt.Errorf("%w %q: it is not UTF-8", ErrPointer, pointer)
	case root.HasErrors():
		return nil, fmt.Errorf("%w: %w", rewrite.ErrBroken, root.Diagnostics()[0])
	}
	t := &trail{value: root.Field("value"), rest: strings.Split(pointer, "/")[1:]}
	for len(t.rest) > 0 {
		var holders []red.Node
		switch step := t.rest[0]; t.value.Kind() {
		case json.KindObject:
			if holders = membersNamed(t.value, unescape.Replace(step)); holders == nil {
				return t, nil
			}
			t.value = holders[len(holders)-1].Field("value")
		case json.KindArray:
			if step == end {
				return t, nil
			}
			element, err := t.element(step)
			if err != nil {
				return nil, err
			}
			t.value, holders = element, []red.Node{element}
		default:
			return nil, fmt.Errorf("%w: %s is %.40s, not an object or an array", ErrNotFound, t.name(), t.value.Text())
		}
		t.done, t.rest, t.holders = append(t.done, t.rest[0]), t.rest[1:], holders
	}
	return t, nil
}

func membersNamed(object red.Node, key string) (members []red.Node) {
	for member := range object.Field("members").Elements() {
		if name, err := json.UnquoteExact(member.Field("key").Text()); err == nil && name == key {
			members = append(members, member)
		}
	}
	return members
}

// element returns an element of the array that the trail has reached.
func (t *trail) element(step string) (red.Node, error) {
	if step == "" || strings.Trim(step, "0123456789") != "" || step[0] == '0' && step != "0" {
		return red.Node{}, fmt.Errorf("%w: %s is an array, and %q is not an index", ErrNotFound, t.name(), step)
	}
	elements := slices.Collect(t.value.Field("elements").Elements())
	index, err := strconv.Atoi(step)
	if err != nil || index >= len(elements) {
		return red.Node{}, fmt.Errorf("index %s is %w: %s has length %d", step, ErrOutOfRange, t.name(), len(elements))
	}
	return elements[index], nil
}

// missing returns the error for a pointer that leads to no value, or nil.
func (t *trail) missing() error {
	switch {
	case len(t.rest) == 0:
		return nil
	case t.value.Kind() == json.KindArray:
		return fmt.Errorf("index %s is %w: it stands for the place after the last element of %s", end, ErrOutOfRange, t.name())
	default:
		return fmt.Errorf("%w: %s has no member %q", ErrNotFound, t.name(), unescape.Replace(t.rest[0]))
	}
}

// name returns what messages call the value that the trail has reached.
func (t *trail) name() string {
	if len(t.done) == 0 {
		return "the document"
	}
	return "/" + strings.Join(t.done, "/")
}
