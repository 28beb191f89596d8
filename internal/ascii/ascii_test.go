package ascii_test

import (
	"encoding/json"
	"strconv"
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

func TestAPlainStringIsOneOfGoAndOfJSON(t *testing.T) {
	for b := range 256 {
		text := "a" + string([]byte{byte(b)}) + "b"
		assert.Equal(t, "x"+strconv.Quote(text), string(ascii.AppendQuote([]byte("x"), text)))
		if quoted, ok := ascii.AppendPlain(nil, text); ok {
			var decoded string
			assert.NoError(t, json.Unmarshal(quoted, &decoded))
			assert.Equal(t, text, decoded)
		}
	}
}

func TestIsPrintableSeesEveryByteAtEveryOffset(t *testing.T) {
	for b := range 256 {
		for at := range 20 {
			text := strings.Repeat("~", at) + string([]byte{byte(b)}) + strings.Repeat(" ", 20-at)
			assert.Equal(t, ' ' <= b && b <= '~', ascii.IsPrintable(text), "%q", text)
		}
	}
}
