//go:build cgo

package binding_test

// With cgo linked, threads come from pthread_create and the runtime no longer
// runs system calls on all of them. BindProcess must work all the same.
import _ "runtime/cgo"
