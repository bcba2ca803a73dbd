#include <stdio.h>
#include <stdio_ext.h>

#include "bridge.h"

#ifdef __GLIBC__
extern FILE *_IO_list_all;
void _IO_list_lock(void), _IO_list_unlock(void);

// fflush(NULL) would wait for a thread that is blocked in reading a stream.
void tandem_flush(void) {
	_IO_list_lock();
	for (FILE *stream = _IO_list_all; stream; stream = stream->_chain) {
		if (ftrylockfile(stream)) continue;
		if (__fpending(stream)) fflush(stream);
		funlockfile(stream);
	}
	_IO_list_unlock();
}
#else
void tandem_flush(void) { fflush(NULL); }
#endif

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
