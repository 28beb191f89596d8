package model

import (
	"slices"
	"strings"
)

// This file has the attributes by which one grammar serves several languages.

// A Dialect is a language that has some of a grammar's features.
type Dialect struct {
	Name  string // of its variable in Go; in lower case, its own
	Flags uint16 // those of the features that it lacks

	features []string
}

func features(a attribute) { a.own.features = append(a.own.features, a.names()...) }

func dialect(a attribute) {
	names := a.names()
	isTaken := func(d Dialect) bool { return strings.EqualFold(d.Name, names[0]) }
	if names[0] != Capitalize(names[0]) || isTaken(Dialect{Name: a.Name}) || slices.ContainsFunc(a.Dialects, isTaken) {
		a.Addf(a.args[0].Span(), "a dialect needs a name of its own, which starts with a capital letter")
	}
	a.Dialects = append(a.Dialects, Dialect{Name: names[0], features: names[1:]})
}

// feature gives a node or a part the flag that is set in the dialects which lack it.
func feature(a attribute) {
	name := a.args[0].Text()
	if a.Features[name] == 0 {
		a.Features[name] = a.newFlag(a.span)
		a.spreadFeature(name)
	}
	switch {
	case a.place == onPart:
		a.part.inner().Feature = a.Features[name]
	case a.rule.Shape != Node:
		a.Addf(a.span, "%s is a union or a list: put @feature on the part that uses it", a.rule.Name)
	default:
		a.rule.Flag = a.Features[name]
	}
}

// spreadFeature tells each dialect whether it has a new feature.
func (a attribute) spreadFeature(name string) {
	flag, owners := a.Features[name], []string{}
	tell := func(d *Dialect, label string) {
		if slices.Contains(d.features, name) {
			owners = append(owners, label)
		} else {
			d.Flags |= flag
		}
	}
	tell(&a.own, a.Name)
	a.Flags = a.own.Flags
	for i := range a.Dialects {
		tell(&a.Dialects[i], a.Dialects[i].Name)
	}
	if len(owners) == 0 {
		a.Addf(a.args[0].Span(), "no dialect has the feature %s: name it in @features or @dialect", name)
	}
	a.owners[flag] = Listed(owners, "or")
}

// Forbidden returns the message for something that a flag forbids.
func (g *Grammar) Forbidden(label string, flag uint16) string {
	if owners, isFeature := g.owners[flag]; isFeature {
		return label + " needs " + owners
	}
	return label + " is not allowed here"
}
