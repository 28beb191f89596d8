package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// repositoryAbove returns the top of the working tree that holds a folder, or "".
func repositoryAbove(folder string) string {
	for {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
		if filepath.Dir(folder) == folder {
			return ""
		}
		folder = filepath.Dir(folder)
	}
}

// repositoryIgnores returns the rules of a working tree that stand in no
// .gitignore: the user's global ones, and then those of info/exclude.
func repositoryIgnores(top string) (ignores, error) {
	gitDir := followPointer(filepath.Join(top, ".git"), "gitdir: ", filepath.Join(top, ".git"))
	shared := followPointer(filepath.Join(gitDir, "commondir"), "", gitDir) // by linked worktrees
	global, err := gitConfig(gitDir, "core.excludesFile", "path", defaultExcludesFile())
	if err != nil {
		return ignores{}, err
	}
	ignoreCase, err := gitConfig(gitDir, "core.ignoreCase", "bool", "false")
	if err != nil {
		return ignores{}, err
	}
	rules := ignores{top: top, ignoreCase: ignoreCase == "true"}
	for _, file := range []string{relativeTo(top, global), filepath.Join(shared, "info", "exclude")} {
		if rules, err = rules.withFile(os.Stat, file, top); err != nil {
			return ignores{}, err
		}
	}
	return rules, nil
}

// followPointer returns the path that a file holds after a prefix, as .git does in
// a submodule or a linked worktree. Where there is no such file, it returns absent.
func followPointer(file, prefix, absent string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return absent
	}
	text, err := os.ReadFile(file)
	target, ok := strings.CutPrefix(strings.TrimRight(string(text), "\r\n"), prefix)
	if err != nil || !ok {
		return absent
	}
	return relativeTo(filepath.Dir(file), target)
}

func relativeTo(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// gitConfig asks git for a setting, since only git knows all of its files, with
// their includes and conditions. Where git is not installed, nothing is set.
func gitConfig(gitDir, name, valueType, unset string) (string, error) {
	const notSet = 1 // git's exit code
	out, err := exec.Command("git", "--git-dir", gitDir, "config", "--null", "--type", valueType, "--get", name).Output()
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return strings.TrimSuffix(string(out), "\x00"), nil
	case errors.Is(err, exec.ErrNotFound), ran && exit.ExitCode() == notSet:
		return unset, nil
	case ran:
		return "", fmt.Errorf("git cannot read %s: %s", name, Printable(strings.TrimSpace(string(exit.Stderr))))
	default:
		return "", fmt.Errorf("git cannot read %s: %w", name, err)
	}
}

func defaultExcludesFile() string {
	home, _ := os.UserHomeDir() // with none, the file does not exist
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "ignore")
}
