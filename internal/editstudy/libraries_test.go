package editstudy

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	gotoml "github.com/pelletier/go-toml/v2"
	goyaml "go.yaml.in/yaml/v3"

	"github.com/holly-syntax/holly/syntax"
)

// A library returns the documents of a text, with a change made if there is one.
type library func(src string, c *change) ([]any, error)

func readTOML(src string, c *change) ([]any, error) {
	document := map[string]any{}
	err := gotoml.Unmarshal([]byte(strings.TrimPrefix(src, syntax.ByteOrderMark)), &document)
	if err == nil && c != nil {
		c.applyTo(document, 0)
	}
	return []any{document}, err
}

// readYAML changes the library's nodes and not its values, so that aliases and merges follow.
func readYAML(src string, c *change) (documents []any, err error) {
	for decoder := goyaml.NewDecoder(strings.NewReader(src)); ; {
		var (
			node  goyaml.Node
			value any
		)
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err == nil && c != nil && c.document == len(documents) {
			c.applyToNode(node.Content[0], 0)
		}
		if err == nil {
			err = node.Decode(&value)
		}
		if err != nil {
			return nil, err
		}
		documents = append(documents, value)
	}
}

// unsteady matches a tab on an empty line, which the library takes only after a plain scalar, and a last
// line of blanks with no line break.
var unsteady = regexp.MustCompile(`(?m)^ *\t[ \t]*$|\n +\z`)

// readsAsTheSuiteDoes reports whether the library, which is for YAML 1.1, can be trusted with a case. Its
// values are JSON within a string, or null.
func readsAsTheSuiteDoes(src string, values json.RawMessage) bool {
	documents, err := readYAML(src, nil)
	var text string
	if err != nil || unsteady.MatchString(src) || json.Unmarshal(values, &text) != nil {
		return false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	return !slices.ContainsFunc(documents, func(document any) bool {
		var want, got any
		encoded, err := json.Marshal(document)
		return err != nil || json.Unmarshal(encoded, &got) != nil || decoder.Decode(&want) != nil || describe(want) != describe(got)
	})
}

func nodeOf(value any) *goyaml.Node {
	text, _ := json.Marshal(value) // the values of a change all have a form
	var document goyaml.Node
	_ = goyaml.Unmarshal(text, &document) // that is YAML
	return document.Content[0]
}

func (c change) applyToNode(n *goyaml.Node, from int) {
	if from == len(c.path) {
		*n = *nodeOf(c.value)
		return
	}
	start, size := len(n.Content), 2
	if index, isIndex := c.path[from].(int); isIndex {
		start, size = index, 1
	}
	for i := 0; size == 2 && i < len(n.Content); i += 2 {
		if key := n.Content[i]; key.Value == c.path[from] && key.Alias == nil || key.Alias != nil && key.Alias.Value == c.path[from] {
			start = i
		}
	}
	switch {
	case start == len(n.Content):
		n.Content = append(n.Content, []*goyaml.Node{nodeOf(c.path[from]), nodeOf(c.value)}[2-size:]...)
	case from == len(c.path)-1 && c.sort == removing:
		n.Content = slices.Delete(n.Content, start, start+size)
	default:
		c.applyToNode(n.Content[start+size-1], from+1)
	}
}

// editWithYq has yq spell a new value in its own style. Keys and values go through the environment,
// which needs no escapes.
func editWithYq(program, format, src string, c change) (string, error) {
	value, _ := json.Marshal(c.value)
	path, env := ".", []string{"V=" + string(value)}
	for i, step := range c.path {
		if key, isKey := step.(string); isKey {
			step, env = fmt.Sprintf("strenv(K%d)", i), append(env, fmt.Sprintf("K%d=%s", i, key))
		}
		path += fmt.Sprintf("[%v]", step)
	}
	target := fmt.Sprintf("(select(di == %d) | %s)", c.document, path)
	expression := target + ` = (env(V) | ... style="")`
	if c.sort == removing {
		expression = "del" + target
	}
	cmd := exec.Command(program, "-p", format, "-o", format, "--unwrapScalar=false", "--string-interpolation=false", expression)
	cmd.Stdin, cmd.Env = strings.NewReader(src), env
	out, err := cmd.Output()
	return string(out), err
}
