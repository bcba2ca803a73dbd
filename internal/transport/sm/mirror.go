package sm

import "reflect"

// Mirrored returns the types through which the C library uses the boxes by itself.
// tools/libmpi/quick_boxes.h changes with the format of their records.
func Mirrored() []reflect.Type {
	return []reflect.Type{reflect.TypeFor[module](), reflect.TypeFor[endpoint](), reflect.TypeFor[fragment]()}
}
