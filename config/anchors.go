package config

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/holly-syntax/holly/config/data"
)

// checkAnchors refuses a draft in which an alias has lost its target, or comes before it, or in
// which a merge has lost its map. Only a draft that may have done so is read whole.
func (d *draft) checkAnchors() error {
	if d.format.NoAnchors || !d.reordered && !slices.ContainsFunc(d.dropped, hasAnchor) && !d.mayBreakMerge() {
		return nil
	}
	c := anchorCheck{anchors: map[string]*data.Value{}, draft: d}
	return c.check(d.root)
}

// mayBreakMerge reports whether a change has left a "<<" no map, or lies in a list that an alias there may name.
func (d *draft) mayBreakMerge() bool {
	for v := range d.opened {
		if v.Kind == data.List && v.Anchor != "" || slices.ContainsFunc(v.Entries(), d.hasLostMap) {
			return true
		}
	}
	return false
}

// hasLostMap reports whether e is a merge that the draft has given something other than maps.
func (d *draft) hasLostMap(e *data.Entry) bool {
	maps, ok := e.Merged()
	if ok || !e.IsMerge {
		return false
	}
	whole := e.Value.Resolved()
	_, isOpened := d.opened[whole]
	return isOpened || d.replaced[whole] ||
		slices.ContainsFunc(maps, func(v *data.Value) bool { return v.Kind != data.Map && d.replaced[v] })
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
	if c.hasLostMap(e) {
		return fmt.Errorf("%w: %s merges a value that would be no map", ErrAlias, nameOf(c.steps))
	}
	if err := c.check(e.KeyValue); err != nil {
		return err
	}
	return c.check(e.Value)
}
