package syntax

import "slices"

// A Symbol says what sort of thing a node declares, for an editor's outline.
// The zero value is for a node that declares nothing.
type Symbol uint8

// The sorts of symbol.
const (
	NoSymbol Symbol = iota
	ModuleSymbol
	TypeSymbol
	StructSymbol
	InterfaceSymbol
	EnumSymbol
	EnumMemberSymbol
	FunctionSymbol
	MethodSymbol
	FieldSymbol
	PropertySymbol
	VariableSymbol
	ConstantSymbol
	ClassSymbol
)

var symbolNames = []string{
	"", "module", "type", "struct", "interface", "enum", "enumMember",
	"function", "method", "field", "property", "variable", "constant", "class",
}

// String returns the sort's name, such as "function" or "enumMember".
func (s Symbol) String() string { return symbolNames[s] }

// LookupSymbol returns the sort with the given name, or NoSymbol.
func LookupSymbol(name string) Symbol { return Symbol(max(slices.Index(symbolNames, name), 0)) }
