// Package codec carries a Go value whole from one process to another, or refuses
// it by the name of the field at fault. encoding/gob does the serializing.
//
// Alone, gob drops unexported fields, turns a pointer to zero into nil, confuses
// nil with empty, skips fields that the receiver lacks, and follows a cycle until
// the stack overflows. So the sender first walks the value (check.go). It refuses
// what cannot travel, and lists repairs for what gob will bend, which the receiver
// makes after decoding (repair.go). The receiver also compares the shape of the
// sender's type with its own (shape.go).
//
// A message is one gob stream of:
//
//  1. the shape;
//  2. the value, unless it is a nil pointer;
//  3. the repairs, if there are any;
//  4. the keys and the elements of each map that the repairs rebuild.
//
// It is no stored format: both ends run the same release.
//
// Where both ends are even the same executable, a [Stream] copies most types as they
// lie in memory (direct.go), and keeps those messages for the rest.
package codec
