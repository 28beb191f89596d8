package byteset

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSpanAtEveryLengthAndAlignment(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 16 {
		// From no range up to more than the word path takes, and the complements.
		var has [256]bool
		for range round * round / 16 {
			first := random.IntN(160) - 16
			for b := max(first, 0); b < min(first+1+random.IntN(20), 128); b++ {
				has[b] = true
			}
		}
		var in, out []byte
		for b := range has {
			has[b] = has[b] != (round%2 == 1)
			if has[b] {
				in = append(in, byte(b))
			} else {
				out = append(out, byte(b))
			}
		}
		set := New(func(b byte) bool { return has[b] })
		check := func(text string) {
			want := 0
			for want < len(text) && has[text[want]] {
				want++
			}
			if got, portable := set.Span(text), set.spanPortable(text); got != want || portable != want {
				require.Failf(t, "wrong span", "%q in set %q: want %d, got %d, portable %d", text, in, want, got, portable)
			}
		}

		buf := make([]byte, 104)
		for stop := range buf {
			for i := range buf {
				buf[i] = byte(random.Uint32())
				if i < stop && len(in) > 0 {
					buf[i] = in[random.IntN(len(in))]
				} else if i == stop && len(out) > 0 {
					buf[i] = out[random.IntN(len(out))]
				}
			}
			text := string(buf)
			for start := range 33 {
				for end := start; end <= len(text); end++ {
					check(text[start:end])
				}
			}
		}
		for b := range 256 {
			buf[0] = byte(b)
			check(string(buf))
		}
	}
}
