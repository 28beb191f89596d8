package config

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/holly-syntax/holly/config/data"
)

// checkAnchors refuses a draft in which an alias has lost its target, or comes before it, or in
// which a merge has lost its map. Only a draft that has dropped an anchor or changed an order is read whole.
func (d *draft) checkAnchors() error {
	if d.format.NoAnchors || !d.reordered && !slices.ContainsFunc(d.dropped, hasAnchor) {
		return nil
	}
	c := anchorCheck{anchors: map[string]*data.Value{}, draft: d}
	return c.check(d.root)
}

func hasAnchor(v *data.Value) bool {
	if v == nil || v.Anchor != "" {
		return v != nil
	}
	for _, e := range v.Entries() {
		if hasAnchor(e.KeyValue) || hasAnchor(e.Value) {
			return true
		}
	}
	return false
}

// An anchorCheck reads a draft in order, as a parser would read its text.
type anchorCheck struct {
	*draft
	anchors map[string]*data.Value
	steps   []string // to the value that is being read
}

func (c *anchorCheck) check(v *data.Value) error {
	switch {
	case v == nil:
		return nil
	case v.Kind == data.Alias && c.anchors[v.Text] != v.Target:
		return fmt.Errorf("%w: %s uses the anchor &%s, which would no longer come before it",
			ErrAlias, nameOf(c.steps), v.Text)
	case v.Anchor != "":
		c.anchors[v.Anchor] = v
	}
	for i, e := range v.Entries() {
		step := escape.Replace(e.Key)
		if v.Kind == data.List {
			step = strconv.Itoa(i)
		}
		c.steps = append(c.steps, step)
		if err := c.checkEntry(e); err != nil {
			return err
		}
		c.steps = c.steps[:len(c.steps)-1]
	}
	return nil
}

func (c *anchorCheck) checkEntry(e *data.Entry) error {
	if maps, ok := e.Merged(); !ok {
		for _, v := range maps {
			if v.Kind != data.Map && c.replaced[v] {
				return fmt.Errorf("%w: %s merges a value that would be no map", ErrAlias, nameOf(c.steps))
			}
		}
	}
	if err := c.check(e.KeyValue); err != nil {
		return err
	}
	return c.check(e.Value)
}
