package named

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"strings"
)

// maxLayout keeps a description within a packet.
const maxLayout = maxPacket / 4

// describe returns a text that two types share if their values mean the same.
func describe(t reflect.Type) (string, error) {
	var text strings.Builder
	if culprit := writeLayout(&text, t); culprit != nil {
		return "", fmt.Errorf("named: %s holds a pointer (%s), which means nothing in another process; use numbers, and arrays and structs of them", t, culprit)
	}
	layout := text.String()
	if len(layout) > maxLayout {
		layout = fmt.Sprintf("%s... (SHA-256 %x)", layout[:maxLayout], sha256.Sum256([]byte(layout)))
	}
	return fmt.Sprintf("%s (%d bytes each)", layout, t.Size()), nil
}

// writeLayout returns the first part of t that holds a pointer, if any.
func writeLayout(text *strings.Builder, t reflect.Type) (culprit reflect.Type) {
	switch kind := t.Kind(); {
	case kind <= reflect.Complex128:
		text.WriteString(kind.String())
	case kind == reflect.Array:
		fmt.Fprintf(text, "[%d]", t.Len())
		return writeLayout(text, t.Elem())
	case kind == reflect.Struct:
		text.WriteString("struct{")
		for field := range t.Fields() {
			fmt.Fprintf(text, " %s@%d ", field.Name, field.Offset)
			if culprit := writeLayout(text, field.Type); culprit != nil {
				return culprit
			}
		}
		text.WriteString(" }")
	default:
		return t
	}
	return nil
}
