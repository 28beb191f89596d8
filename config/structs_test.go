package config_test

import (
	"math"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/config"
)

type job struct {
	Name    string `json:"name"    yaml:"name"    toml:"name"`
	Retries int    `json:"retries" yaml:"retries" toml:"retries"`
}

type limits struct {
	Ratio float32 `json:"ratio" yaml:"load-ratio" toml:"load_ratio"`
}

type settings struct {
	limits  `yaml:",inline"`
	Port    int            // matches in any case of letters
	Debug   bool           `json:"debug,omitempty"`
	Since   time.Time      `json:"since"`
	Timeout time.Duration  `json:"timeout"`
	Host    netip.Addr     `json:"host"`
	Extra   map[string]any `json:"extra"`
	Jobs    []job          `json:"jobs"`
	Unset   *int           `json:"unset"`
	Secret  string         `json:"-"`
}

var settingsFiles = map[*config.Format]string{
	jsonc: `{
  "port": 80, // http
  "unknown": 1,
  "ratio": 0.10,
  "debug": false,
  "since": "2024-01-15",
  "timeout": "90s",
  "host": "10.0.0.1",
  "extra": {"big": 12345678901234567890, "f": 1.0},
  "jobs": [
    {"name": "a", "retries": 3, "note": "A"},
    {"name": "b", "retries": 4, "note": "B"}
  ]
}
`,
	yaml: `defaults: &d
  retries: 3
port: 80 # http
load-ratio: 0.10
debug: false
since: 2024-01-15
timeout: 90s
host: 10.0.0.1
extra: {big: 0xFF, f: 1.0, same: *d, far: .inf}
jobs:
  - {<<: *d, name: a, note: A}
  - {name: b, retries: 4, note: B}
`,
	toml: `port = 80 # http
load_ratio = 0.10
debug = false
since = 2024-01-15
timeout = "90s"
host = "10.0.0.1"
extra = { big = 1_000, f = 1.0, at = 07:32:00, far = inf }
jobs = [
  { name = "a", retries = 3, note = "A" },
  { name = "b", retries = 4, note = "B" },
]
`,
}

func setBack[T any](t *testing.T, format *config.Format, src string, change func(*T)) string {
	t.Helper()
	v, err := open(t, format, src).Get("")
	require.NoError(t, err)
	var s T
	require.NoError(t, v.Decode(&s))
	change(&s)
	return edited(t, format, src, config.Set("", s))
}

func TestAStructThatIsSetBackChangesOnlyWhatDiffers(t *testing.T) {
	for _, c := range []struct {
		old, now string
		change   func(*settings)
	}{
		{"", "", func(s *settings) { s.Secret = "x" }},
		{"80", "8080", func(s *settings) { s.Port = 8080 }},
		{"0.10", "2.0", func(s *settings) { s.Ratio = 2 }},
		{"false", "true", func(s *settings) { s.Debug = true }},
		{"01-15", "01-16", func(s *settings) { s.Since = s.Since.AddDate(0, 0, 1) }},
		{"90s", "3m0s", func(s *settings) { s.Timeout *= 2 }},
		{"0.0.1", "0.0.2", func(s *settings) { s.Host = s.Host.Next() }},
		{"1.0", "3.0", func(s *settings) { s.Extra["f"] = 3 }},
		{"4, note", "5, note", func(s *settings) { s.Jobs[1].Retries++ }},
	} {
		for format, src := range settingsFiles {
			want := strings.Replace(src, c.old, c.now, 1)
			if format == jsonc && c.old == "4, note" {
				want = strings.Replace(src, ": 4", ": 5", 1)
			}
			assert.Equal(t, want, setBack(t, format, src, c.change))
		}
	}
}

func TestUnknownMembersStayWithTheirElement(t *testing.T) {
	for format, src := range settingsFiles {
		got := setBack(t, format, src, func(s *settings) {
			s.Jobs = slices.Delete(s.Jobs, 0, 1)
			s.Jobs[0].Retries = 9
		})
		v, err := open(t, format, got).Get("/jobs")
		require.NoError(t, err)
		text, err := v.MarshalJSON()
		require.NoError(t, err)
		assert.JSONEq(t, `[{"name": "b", "retries": 9, "note": "B"}]`, string(text))
	}
}

func TestAChangeToWhatAnAliasSharesStaysInItsPlace(t *testing.T) {
	type file struct{ Base, Copy, More struct{ Sub struct{ X int } } }
	const src = "base: &b\n  sub: {x: 1, y: 2}\ncopy: *b\nmore:\n  <<: *b\n"
	for want, change := range map[string]func(*file){
		`{"base":{"sub":{"x":1,"y":2}},"copy":{"sub":{"x":5,"y":2}},"more":{"sub":{"x":1,"y":2}}}`: func(f *file) { f.Copy.Sub.X = 5 },
		`{"base":{"sub":{"x":1,"y":2}},"copy":{"sub":{"x":1,"y":2}},"more":{"sub":{"x":5,"y":2}}}`: func(f *file) { f.More.Sub.X = 5 },
		`{"base":{"sub":{"x":5,"y":2}},"copy":{"sub":{"x":1,"y":2}},"more":{"sub":{"x":1,"y":2}}}`: func(f *file) { f.Base.Sub.X = 5 },
	} {
		v, err := open(t, yaml, setBack(t, yaml, src, change)).Get("")
		require.NoError(t, err)
		text, err := v.MarshalJSON()
		require.NoError(t, err)
		assert.JSONEq(t, want, string(text))
	}
}

func TestEachFormatHasItsOwnTags(t *testing.T) {
	type tagged struct {
		Z    int            `yaml:"z-z"           toml:"z_z"`
		A    float64        `yaml:"a"             toml:"a"`
		Skip string         `yaml:"-"             toml:"skip,omitempty"`
		Nil  *int           `yaml:"nil,omitempty" toml:"nil"`
		Rest map[string]int `yaml:",inline"       toml:",inline"`
	}
	value := tagged{Z: 1, A: math.Inf(-1), Rest: map[string]int{"r": 2}}
	for format, want := range map[*config.Format]string{
		yaml: "z-z: 1\na: -.inf\nr: 2\n", toml: "z_z = 1\na = -inf\nr = 2\n",
	} {
		assert.Equal(t, want, edited(t, format, "", config.Set("", value)))
		v, err := open(t, format, want).Get("")
		require.NoError(t, err)
		var back tagged
		require.NoError(t, v.Decode(&back))
		assert.Equal(t, value, back)
	}
}

func TestDecodeSaysWhereAValueDoesNotFit(t *testing.T) {
	for src, want := range map[string]string{
		`{"jobs": [{"retries": "x"}]}`: `/jobs/0/retries: "x" is a string, which does not fit in Go's int`,
		`{"port": 1.5}`:                `/port: 1.5 is a float, which does not fit in Go's int`,
		`{"extra": {"a": "\ud800"}}`:   `/extra/a: "\ud800" has half of a surrogate pair`,
	} {
		v, err := open(t, jsonc, src).Get("")
		require.NoError(t, err)
		assert.EqualError(t, v.Decode(new(settings)), want)
	}
}

func TestAZeroReplacesANull(t *testing.T) {
	type plain struct{ A int }
	type pointed struct{ A *int }
	for _, c := range []struct {
		pointer string
		value   any
		want    string
	}{
		{"/a", 0, `{"a": 0}`},
		{"/a", false, `{"a": false}`},
		{"/a", "", `{"a": ""}`},
		{"/a", new(0.0), `{"a": 0}`},
		{"/a", plain{}, `{"a": {"A": 0}}`},
		{"", map[string]any{"a": 0}, `{"a": 0}`},
		{"", pointed{new(0)}, `{"a": 0}`},
		{"", pointed{}, `{"a": null}`},
		{"", plain{}, `{"a": null}`}, // it may have been read from the null
		{"/a", []int(nil), `{"a": null}`},
	} {
		for _, format := range []*config.Format{jsonc, yaml} {
			result, err := open(t, format, `{"a": null}`).Edit(config.Set(c.pointer, c.value))
			require.NoError(t, err)
			written, err := open(t, format, result.Root.FullText()).Get("")
			require.NoError(t, err)
			got, err := written.MarshalJSON()
			require.NoError(t, err)
			assert.JSONEq(t, c.want, string(got), "%#v", c.value)
		}
	}
}
