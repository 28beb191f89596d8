package files

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pkg/xattr"
)

// contentAttributes vouch for a file's bytes, so Linux drops or recomputes them
// when the bytes change.
var contentAttributes = []string{"security.capability", "security.evm", "security.ima"}

// copyAttributes gives the file at to the extended attributes of the one at
// from, as far as the user and the file system may. It removes any others, such
// as an ACL that a new file inherits from its folder.
func copyAttributes(from, to string) error {
	wanted, err := xattr.List(from)
	if err != nil {
		return attributeError(err)
	}
	inherited, err := xattr.List(to)
	if err != nil {
		return attributeError(err)
	}
	for _, name := range slices.Concat(wanted, inherited) {
		switch {
		case slices.Contains(contentAttributes, name):
			continue
		case slices.Contains(wanted, name):
			err = copyAttribute(from, to, name)
		default:
			err = xattr.Remove(to, name)
		}
		if err := attributeError(err); err != nil {
			return err
		}
	}
	return nil
}

func copyAttribute(from, to, name string) error {
	value, err := xattr.Get(from, name)
	if err != nil {
		return err
	}
	return xattr.Set(to, name, value)
}

// attributeError returns nil for what the user or the file system may not do,
// and any other error without the path of the temporary file.
func attributeError(err error) error {
	if err == nil || errors.Is(err, fs.ErrPermission) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return fmt.Errorf("cannot keep its extended attributes: %w", errors.Unwrap(err))
}
