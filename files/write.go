package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// A Change is a new text for a file, with the text that it was made from.
type Change struct {
	Path     string
	Old, New string
}

// The reasons for which Write refuses a file.
var (
	ErrChanged    = errors.New("the file changed since it was read")
	ErrReadOnly   = errors.New("the file is read-only")
	ErrNotRegular = errors.New("not a regular file")
	ErrTwoChanges = errors.New("two different changes lead to this file")
)

// Write makes all of the changes or none. It checks every file and writes every
// new text beside its file before it replaces the first, and if a replacement
// then fails it puts the earlier files back. The error is a *fs.PathError.
//
// A file keeps its mode and, where the system allows, its owner and its extended
// attributes, which on Linux include ACLs and SELinux labels. A symbolic link
// stays, and its target is replaced; other hard links keep the old text. A file
// whose text stays the same is not touched.
//
// A program that Ctrl-C may end should call [CleanUpOnInterrupt] first.
func Write(changes ...Change) error {
	return deferInterrupt(func() error { return write(changes, atomic.ReplaceFile) })
}

func write(changes []Change, rename func(from, to string) error) error {
	var drafts []*draft
	defer func() {
		for _, d := range drafts {
			d.discard()
		}
	}()
	texts := map[string]Change{} // by target
	for _, c := range changes {
		if c.Old == c.New {
			continue
		}
		d := &draft{Change: c}
		if err := d.check(); err != nil {
			return d.failure(err)
		}
		if other, ok := texts[d.target]; !ok {
			texts[d.target], drafts = c, append(drafts, d)
		} else if other.New != c.New {
			return d.failure(ErrTwoChanges)
		}
	}
	for _, d := range drafts {
		if err := d.stage(); err != nil {
			return d.failure(err)
		}
		if interrupted.Load() {
			return d.failure(errInterrupted)
		}
	}
	for i, d := range drafts {
		if err := d.publish(rename); err != nil {
			return d.failure(errors.Join(cause(err), restore(drafts[:i])))
		}
	}
	return nil
}

// restore undoes drafts that were published.
func restore(drafts []*draft) error {
	var errs []error
	for _, d := range drafts {
		d.Old, d.New = d.New, d.Old
		err := d.check()
		if err == nil {
			err = d.stage()
		}
		if err == nil {
			err = d.publish(atomic.ReplaceFile)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s could not be put back: %w", d.Path, cause(err)))
		}
	}
	return errors.Join(errs...)
}

// A draft is a change that is being written. Writing the copy and renaming it are
// separate steps, unlike in atomic.WriteFile, so that a full disk stops a change
// to several files before the first is replaced.
type draft struct {
	Change
	target string      // the file itself, behind any links
	info   fs.FileInfo // of the target, from before its text was compared
	temp   string      // the copy with the new text, while it exists
}

// check makes sure that the file may be written and still has the old text.
func (d *draft) check() (err error) {
	if d.info, err = os.Stat(d.Path); err != nil {
		return err
	}
	switch {
	case !d.info.Mode().IsRegular():
		return ErrNotRegular
	case d.info.Mode().Perm()&0o222 == 0:
		return ErrReadOnly
	case d.info.Size() != int64(len(d.Old)):
		return ErrChanged
	}
	if d.target, err = resolve(d.Path); err != nil {
		return err
	}
	// A rename needs no right to the file that it replaces, so ask for it.
	f, err := os.OpenFile(d.target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	text, err := os.ReadFile(d.target)
	if err == nil && string(text) != d.Old {
		return ErrChanged
	}
	return err
}

// resolve returns the absolute path of a file, with no symbolic link in it.
func resolve(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	// The working folder may be known by a link, from which ".." leads to another folder.
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil || filepath.VolumeName(path) != "" || os.IsPathSeparator(path[0]) {
		return filepath.Abs(path)
	}
	return filepath.Join(dir, path), nil
}

// stage writes the new text to a file beside the target.
func (d *draft) stage() error {
	f, err := os.CreateTemp(filepath.Dir(d.target), ".holly-*.tmp")
	if err != nil {
		return fmt.Errorf("cannot create a file in its folder: %w", cause(err))
	}
	d.temp = f.Name()
	keepOwner(f, d.info)
	_, err = f.WriteString(d.New)
	if err == nil {
		err = copyAttributes(d.target, d.temp)
	}
	if err == nil {
		err = f.Chmod(d.info.Mode())
	}
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return err
}

// publish puts the staged file in the target's place.
func (d *draft) publish(rename func(from, to string) error) error {
	now, err := os.Stat(d.target)
	if err != nil {
		return err
	}
	if !os.SameFile(now, d.info) || now.Size() != d.info.Size() || !now.ModTime().Equal(d.info.ModTime()) {
		return ErrChanged
	}
	if err := rename(d.temp, d.target); err != nil {
		return err
	}
	d.temp = ""
	return nil
}

func (d *draft) discard() {
	if d.temp != "" {
		_ = os.Remove(d.temp) // the error that led here matters more
	}
}

func (d *draft) failure(err error) error {
	return &fs.PathError{Op: "write", Path: d.Path, Err: cause(err)}
}

// cause strips the path from an error of package os, since it may be that of a
// staged file.
func cause(err error) error {
	switch err.(type) { //nolint:errorlint // only the outermost error is stripped
	case *fs.PathError, *os.LinkError:
		return errors.Unwrap(err)
	}
	return err
}
