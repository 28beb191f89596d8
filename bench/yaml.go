package main

import (
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	goyaml "go.yaml.in/yaml/v3"

	"github.com/holly-syntax/holly/lang/yaml"
)

func init() {
	suites["yaml-parse"] = yamlParse
	suites["yaml-set"] = yamlSet
}

func largeYAML() string {
	return corpus("yaml-real", "argoproj-argo-helm", "charts__argo-workflows__files__crds__full__argoproj.io_workflowtemplates.yaml")
}

func yamlParse() {
	small := slices.Concat(filesIn(corpus("yaml-real"), ".yaml"), filesIn(corpus("yaml-real"), ".yml"))
	small = slices.DeleteFunc(small, func(path string) bool { return path == largeYAML() })
	for _, c := range []struct {
		name  string
		paths []string
		goal  float64
	}{
		{"Argo's 2.5 MB of YAML", []string{largeYAML()}, 3},
		{"the other files of yaml-real", small, 3},
		{"citm_catalog.json as YAML", []string{corpus("json-bench", "citm_catalog.json")}, 0},
	} {
		texts := readAll(c.paths)
		row{"parse " + c.name, "go.yaml.in/yaml/v3, into a `Node`", c.goal}.faster(parsing(yaml.Language, texts...), func() {
			for _, text := range texts {
				decodeNodes(text)
			}
		})
	}
}

func decodeNodes(text string) {
	for decoder := goyaml.NewDecoder(strings.NewReader(text)); ; {
		err := decoder.Decode(new(goyaml.Node))
		if errors.Is(err, io.EOF) {
			return
		}
		check(err)
	}
}

func yamlSet() {
	output(exec.Command("micromamba", "create", "-qy", "-p", scratch("yq"), "-c", "conda-forge", "go-yq=4.53.2"))
	yq := filepath.Join(scratch("yq"), "bin", "yq")
	for _, c := range []struct {
		name, path, pointer, expression string
		goal                            float64
	}{
		{"the 2.5 MB", largeYAML(), "/spec/versions/0/name", ".spec.versions[0].name", 5},
		{"a chart's values (43 KB)", corpus("yaml-real", "argoproj-argo-helm", "charts__argo-workflows__values.yaml"), "/images/tag", ".images.tag", 0},
	} {
		row{"set a value in " + c.name + ", whole process", "yq", c.goal}.fasterOnAllCores(
			func() { output(exec.Command(hollyCommand(), "yaml", "set", c.pointer, `"v2"`, c.path)) },
			func() { output(exec.Command(yq, c.expression+` = "v2"`, c.path)) })
	}
}
