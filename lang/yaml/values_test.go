package yaml_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
)

func TestANoBreakSpaceIsNamed(t *testing.T) {
	for _, src := range []string{"a:\u00a01\nb: 2\n", "b: 2\na:\u00a01\n", "b:\n  a:\u00a01\n  c: 1\n"} {
		_, err := yaml.Decode(parse(t, src))
		assert.ErrorContains(t, err, `"a:\u00a01" has a no-break space`)
	}
	assert.Empty(t, yaml.Check(parse(t, "a: note:\u00a0x\n")))
}

func TestAHugeIntegerIsNotConvertedToDecimal(t *testing.T) {
	for _, base := range []string{"0x", "0o"} {
		assert.Equal(t, data.Int, yaml.Resolve(base+strings.Repeat("7", 4094)).Kind)
		assert.Equal(t, data.String, yaml.Resolve(base+strings.Repeat("7", 4095)).Kind)
	}
}
