package workspace

import (
	"errors"
	"fmt"
	"io/fs"
)

// A kindError has a message of its own, and errors.Is finds its kind.
type kindError struct {
	kind    error
	message string
}

func (e kindError) Error() string { return e.message }
func (e kindError) Unwrap() error { return e.kind }

// fileError puts the file's name first, in place of the system call's.
func fileError(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
