// Package private lets a public type offer methods to the rest of holly that users
// can neither see nor call.
//
// The type embeds a [Field] through an unexported alias, and puts in it a value that
// has those methods. [Get] takes the value out again, with its type checked by the
// compiler. No other module can import Get.
package private

// A Field holds a value that only Get returns.
type Field[T any] struct{ value T }

// NewField returns a field that holds value.
func NewField[T any](value T) Field[T] { return Field[T]{value} }

func (f Field[T]) get() T { return f.value }

// Get returns the value of the Field that owner embeds.
func Get[T any](owner interface{ get() T }) T { return owner.get() }
