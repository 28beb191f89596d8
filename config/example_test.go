package config_test

import (
	"fmt"
	"log"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/lang/toml/tomledit"
	"github.com/holly-syntax/holly/lang/yaml/yamledit"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleDocument_Edit() {
	root, err := tomledit.Format.Language.Parse(`[package]
version = "1.4.0" # bumped by the bot
legacy = true
`)
	check(err)
	doc, err := config.Open(tomledit.Format, root)
	check(err)
	result, err := doc.Edit(
		config.Set("/package/version", "1.5.0"),
		config.Remove("/package/legacy"),
		config.Set("/package/keywords", []string{"syntax"}),
		config.Set("/package/keywords/-", "tree"),
	)
	check(err)
	fmt.Print(result.Root.FullText())
	// Output:
	// [package]
	// version = "1.5.0" # bumped by the bot
	// keywords = ["syntax", "tree"]
}

// A program changes one of its settings, and the file keeps its comments and what the program does not know.
func Example_settings() {
	root, err := yamledit.Format.Language.Parse(`theme: dark
window-width: 800 # pixels
zoom: 1.50
`)
	check(err)
	doc, err := config.Open(yamledit.Format, root)
	check(err)

	var settings struct {
		Width int     `yaml:"window-width"`
		Zoom  float64 `yaml:"zoom"`
	}
	value, err := doc.Get("")
	check(err)
	check(value.Decode(&settings))

	settings.Width = 1024
	result, err := doc.Edit(config.Set("", settings))
	check(err)
	fmt.Print(result.Root.FullText())
	// Output:
	// theme: dark
	// window-width: 1024 # pixels
	// zoom: 1.50
}
