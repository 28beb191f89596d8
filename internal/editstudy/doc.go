// Package editstudy holds only a test. It makes seeded edits to YAML and TOML files with package
// config, and compares each result with what an independent library makes of the same change.
package editstudy
