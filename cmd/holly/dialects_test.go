package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/testenv"
)

func TestADialectThatCannotReadARuleStopsNoOther(t *testing.T) {
	testenv.InFolder(t, map[string]string{"a.js": "f(a)\n", "b.ts": "f(b)\n", "c.tsx": "f(<c/>)\n"})

	got := holly("", "rewrite", "-w", "f($A)", "f($A as T)", ".")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stderr, "a.js")
	assert.Equal(t, "f(a)\n", testenv.Read(t, "a.js"))
	assert.Equal(t, "f(b as T)\n", testenv.Read(t, "b.ts"))

	got = holly("", "rewrite", "-w", "$A as T", "$A", ".")
	assert.Equal(t, 0, got.code, got.stderr)
	assert.Equal(t, "f(<c/>)\n", testenv.Read(t, "c.tsx"))
}
