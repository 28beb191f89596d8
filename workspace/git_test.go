package workspace_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/workspace"
)

// inRepository moves the test to a new repository with the given files. The user's
// home is ../home, and git reads no configuration beyond those two.
func inRepository(t *testing.T, files map[string]string) {
	t.Helper()
	testenv.InFolder(t, empty("home/.gitconfig repo/README"))
	home, err := filepath.Abs("home")
	require.NoError(t, err)
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home, "XDG_CONFIG_HOME": "",
		"GIT_CONFIG_GLOBAL": filepath.Join(home, ".gitconfig"), "GIT_CONFIG_NOSYSTEM": "1",
	} {
		t.Setenv(name, value)
	}
	t.Chdir("repo")
	git(t, "init", "-q")
	testenv.Write(t, files)
}

func git(t *testing.T, args ...string) string {
	t.Helper()
	args = append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)
	out, err := exec.Command(testenv.Program(t, "git"), args...).Output()
	require.NoError(t, err, args)
	return string(out)
}

// notIgnored returns the Go files that git would add in a folder, and in the
// repositories within it.
func notIgnored(t *testing.T, folder string) (paths []string) {
	t.Helper()
	for name := range strings.SplitSeq(git(t, "-C", folder, "ls-files", "-z", "--others", "--exclude-standard"), "\x00") {
		if strings.HasSuffix(name, "/") {
			paths = append(paths, notIgnored(t, path.Join(folder, name))...)
		} else if strings.HasSuffix(name, ".go") {
			paths = append(paths, path.Join(folder, name))
		}
	}
	return paths
}

// assertTakes checks both the walk and git against what is wanted.
func assertTakes(t *testing.T, folder, want string) {
	t.Helper()
	w := workspace.Workspace{Chosen: lang.Go}
	assert.ElementsMatch(t, strings.Fields(want), notIgnored(t, folder), "git")
	assert.ElementsMatch(t, strings.Fields(want), taken(t, w.Walk(folder)))
}

func TestGlobalExcludes(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"the default file": {map[string]string{}, "b.go c.go"},
		"the user's setting": {map[string]string{
			"../home/.gitconfig": "[core]\nexcludesFile = ~/mine", "../home/mine": "\ufeffb.go\r\n",
		}, "a.go c.go"},
		"a conditional include": {map[string]string{
			"../home/.gitconfig": "[includeIf \"gitdir:**/repo/\"]\npath = work",
			"../home/work":       "[core]\nexcludesfile = ~/mine", "../home/mine": "c.go",
		}, "a.go b.go"},
		"an empty setting":  {map[string]string{"../home/.gitconfig": "[core]\nexcludesFile ="}, "a.go b.go c.go"},
		"info/exclude wins": {map[string]string{".git/info/exclude": "!a.go\nb.go\nc.go", ".gitignore": "!c.go"}, "a.go c.go"},
	} {
		t.Run(name, func(t *testing.T) {
			inRepository(t, empty("a.go b.go c.go"))
			testenv.Write(t, map[string]string{"../home/.config/git/ignore": "a.go"})
			testenv.Write(t, c.files)
			assertTakes(t, ".", c.want)
		})
	}
}

func TestSettingsOfTheRepository(t *testing.T) {
	inRepository(t, map[string]string{"rules": "/Sub/A.go", "Sub/a.go": "", "Sub/b.go": "", "Sub/c.go": "", "Sub/.gitignore": "/C.go"})
	git(t, "config", "core.excludesFile", "rules")
	git(t, "config", "core.ignoreCase", "false")
	assertTakes(t, "Sub", "Sub/a.go Sub/b.go Sub/c.go")
	git(t, "config", "core.ignoreCase", "true")
	assertTakes(t, "Sub", "Sub/b.go")
}

func TestXDGConfigHome(t *testing.T) {
	inRepository(t, map[string]string{"a.go": "", "b.go": "", "../xdg/git/ignore": "a.go"})
	xdg, err := filepath.Abs("../xdg")
	require.NoError(t, err)
	t.Setenv("XDG_CONFIG_HOME", xdg)
	assertTakes(t, ".", "b.go")
}

func TestLinkedWorktree(t *testing.T) {
	inRepository(t, map[string]string{".git/info/exclude": "a.go"})
	git(t, "commit", "-q", "--allow-empty", "-m", "Start")
	git(t, "worktree", "add", "-q", "../linked")
	testenv.Write(t, empty("../linked/sub/a.go ../linked/sub/b.go"))
	assertTakes(t, "../linked", "../linked/sub/b.go")
	t.Chdir("../linked/sub")
	assertTakes(t, ".", "b.go")
}

func TestNestedRepositories(t *testing.T) {
	inRepository(t, empty("a.go b.go inner/a.go inner/b.go inner/c.go inner/g.go module/a.go module/b.go ignored/b.go z/a.go z/b.go"))
	git(t, "init", "-q", "inner")
	git(t, "init", "-q", "ignored")
	git(t, "init", "-q", "--separate-git-dir", ".git/module", "module")
	testenv.Write(t, map[string]string{
		".gitignore": "a.go\nignored/", ".git/info/exclude": "c.go", "../home/.config/git/ignore": "g.go",
		"inner/.git/info/exclude": "b.go", ".git/module/info/exclude": "b.go",
	})
	assertTakes(t, ".", "b.go inner/a.go inner/c.go module/a.go z/b.go")
	assertTakes(t, "ignored", "ignored/b.go")
}

func TestRandomRulesAgreeWithGit(t *testing.T) {
	folders := strings.Fields(". a a/a a/b a/b/é b b/a b/a/b")
	rules := strings.Fields(`a a/ /a b/ /b/ a/b a/* a/** **/b **/a/x.go b/**/y.go * */ *.go x.go /x.go y.* [xy].go [!x].go ?.go é \x.go #x.go`)
	var names []string
	for _, folder := range folders {
		names = append(names, folder+"/x.go", folder+"/y.go")
	}
	inRepository(t, empty(strings.Join(names, " ")))
	w := workspace.Workspace{Chosen: lang.Go}
	random, sizes := rand.New(rand.NewPCG(1, 2)), map[int]bool{}
	for range testenv.Steps(t, 150) {
		files := empty(".git/info/exclude ../home/.config/git/ignore")
		for _, folder := range folders {
			files[folder+"/.gitignore"] = ""
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			for range random.IntN(3) {
				pick := func(from ...string) string { return from[random.IntN(len(from))] }
				files[name] += fmt.Sprint(pick("", "!"), pick(rules...), pick("\n", "\r\n", " \n"))
			}
		}
		testenv.Write(t, files)
		want := notIgnored(t, ".")
		require.ElementsMatch(t, want, taken(t, w.Walk(".")), "%q", files)
		sizes[len(want)] = true
	}
	assert.Greater(t, len(sizes), min(testenv.Steps(t, 150)/20, 7))
}

func TestWithoutGitTheFilesOfRulesStillHold(t *testing.T) {
	inRepository(t, map[string]string{"a.go": "", "b.go": "", "c.go": "", ".git/info/exclude": "a.go", "../home/.config/git/ignore": "b.go"})
	t.Setenv("PATH", "")
	assert.Equal(t, []string{"c.go"}, taken(t, (&workspace.Workspace{Chosen: lang.Go}).Walk(".")))
}

func TestACopiedSubmoduleNeedsNoRepository(t *testing.T) {
	inRepository(t, map[string]string{"m/.git": "gitdir: ../gone\n", "m/.gitignore": "a.go", "m/a.go": "", "m/b.go": ""})
	assert.Equal(t, []string{"m/b.go"}, taken(t, (&workspace.Workspace{Chosen: lang.Go}).Walk(".")))
}

func TestABrokenGitConfigurationIsReported(t *testing.T) {
	inRepository(t, empty("a.go"))
	require.NoError(t, os.WriteFile("../home/.gitconfig", []byte("[core"), 0o644))
	var errs []error
	for _, err := range workspace.Map((&workspace.Workspace{Chosen: lang.Go}).Walk("."), pathOf) {
		errs = append(errs, err)
	}
	require.Len(t, errs, 1)
	assert.ErrorContains(t, errs[0], ".: git cannot read core.excludesFile: ")
	assert.ErrorContains(t, errs[0], ".gitconfig")
}
