#include "bridge.h"

#include <stdio.h>

#include "closure.h"

struct place tandem_places[PLACES];
struct type_size tandem_type_sizes[TYPE_SIZES];

// On amd64 and arm64 Linux, one variadic call suits every callback of MPI: all of
// their arguments travel in integer registers, and spare ones are ignored.
int tandem_call(word function, word a, word b, word c, word d, word e, word f) {
	struct closure *closure = closure_of(function);
	if (closure) return closure->call(closure, (word[]){a, b, c, d, e, f});
	return ((int (*)(word, ...))function)(a, b, c, d, e, f);
}

void tandem_flush(void) { fflush(NULL); }

void tandem_buffer(int mode) {
	tandem_flush();
	setvbuf(stdout, NULL, mode, BUFSIZ);
	setvbuf(stderr, NULL, mode, BUFSIZ);
}
