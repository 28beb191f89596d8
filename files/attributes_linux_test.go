package files

import (
	"encoding/binary"
	"os"
	"testing"

	"github.com/pkg/xattr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

func attributes(t *testing.T, path string) map[string]string {
	names, err := xattr.List(path)
	require.NoError(t, err)
	all := map[string]string{}
	for _, name := range names {
		value, err := xattr.Get(path, name)
		require.NoError(t, err)
		all[name] = string(value)
	}
	return all
}

func setAttribute(t *testing.T, path, name string, value []byte) {
	if err := xattr.Set(path, name, value); err != nil {
		testenv.Lacks(t, "a file system with extended attributes: "+err.Error())
	}
}

// aclFor returns, as Linux stores it, an ACL that lets one more user read and write.
func aclFor(t *testing.T, user uint32) []byte {
	const (
		version                                  = 2
		owner, namedUser, group, mask, everybody = 0x01, 0x02, 0x04, 0x10, 0x20
	)
	type entry struct {
		Tag, Permissions uint16
		ID               uint32
	}
	acl, err := binary.Append([]byte{version, 0, 0, 0}, binary.LittleEndian,
		[]entry{{owner, 6, 0}, {namedUser, 6, user}, {group, 4, 0}, {mask, 6, 0}, {everybody, 0, 0}})
	require.NoError(t, err)
	return acl
}

func TestWriteKeepsExtendedAttributes(t *testing.T) {
	inFolder(t, "a")
	require.NoError(t, os.Symlink("a", "link"))
	setAttribute(t, "a", "user.origin", []byte("here\x00\xff"))
	setAttribute(t, "a", "user.empty", nil)
	want := attributes(t, "a")

	require.NoError(t, Write(renew("link")))

	assert.Equal(t, "new", testenv.Read(t, "a"))
	assert.Equal(t, want, attributes(t, "a"))
}

func TestWriteKeepsAnACLAndInheritsNone(t *testing.T) {
	inFolder(t, "shared", "plain")
	setAttribute(t, "shared", "system.posix_acl_access", aclFor(t, uint32(os.Getuid())))
	setAttribute(t, ".", "system.posix_acl_default", aclFor(t, uint32(os.Getuid())))
	for _, name := range []string{"shared", "plain"} {
		want := attributes(t, name)
		before, err := os.Stat(name)
		require.NoError(t, err)

		require.NoError(t, Write(renew(name)))

		assert.Equal(t, want, attributes(t, name), name)
		after, err := os.Stat(name)
		require.NoError(t, err)
		assert.Equal(t, before.Mode(), after.Mode(), name)
	}
}
