#include <stdio.h>
#include <stdio_ext.h>

#include "bridge.h"

void tandem_flush(void) { fflush(NULL); }

// Once glibc has written through a buffer, only another makes the new mode hold for putc too.
static void set_mode(FILE *stream, int mode, char *buffer) {
	fflush(stream);
	setvbuf(stream, mode == _IONBF ? NULL : buffer, mode, BUFSIZ);
}

// By default a line appears when it is printed, so none dies with a rank.
void tandem_buffer(int mode) {
	static char out[BUFSIZ], err[BUFSIZ];
	if (mode != BUFFER_AUTO) {
		set_mode(stdout, mode, out);
		set_mode(stderr, mode, err);
	} else if (__fbufsize(stdout) != 1) { // which means unbuffered
		set_mode(stdout, _IOLBF, out);
	}
}
