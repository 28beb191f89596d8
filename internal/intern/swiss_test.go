//go:build !(386 || arm || mips || mipsle || wasm)

package intern

import (
	"testing"

	"github.com/dolthub/maphash"
	"github.com/stretchr/testify/assert"
)

// swiss gets its hash function by reading the runtime's layout of a map, and
// picks a key's group by the hash's upper bits. If a new Go breaks either, keys
// crowd together and the cache crawls, though every answer stays right.
func TestSwissStillGetsAGoodHash(t *testing.T) {
	hasher := maphash.NewHasher[uint64]()
	groups := map[uint64]bool{}
	for key := range uint64(10_000) {
		hash := hasher.Hash(key)
		assert.Equal(t, hash, hasher.Hash(key))
		groups[hash>>31&0xff] = true
	}
	assert.Len(t, groups, 256)
}
