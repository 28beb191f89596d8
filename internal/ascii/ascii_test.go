package ascii_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/ascii"
)

func TestSkipStopsAtEveryOffset(t *testing.T) {
	for size := range 200 {
		plain := strings.Repeat("\x7f", size)
		assert.Empty(t, ascii.Skip(plain))
		assert.Equal(t, "\x80"+plain, ascii.Skip(plain+"\x80"+plain))
	}
}
