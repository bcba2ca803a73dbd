// What the C and Go halves of the library share.
#ifndef TANDEM_BRIDGE_H
#define TANDEM_BRIDGE_H

#include <stdint.h>

// Any argument fits into a word.
typedef intptr_t word;

enum { STAGE_INITIALIZED = 1, STAGE_FINALIZED };
enum { BUFFER_AUTO = -1 }; // beside the modes of setvbuf

#pragma GCC visibility push(hidden)
extern int tandem_stage;
int tandem_call(word function, word a, word b, word c, word d, word e, word f);
void tandem_raise(word handler, word handle, int code);
void tandem_at_exit(int id);
void tandem_flush(void);
void tandem_buffer(int mode);
#pragma GCC visibility pop

int tandemEnter(int id, word *args);
word tandemWelcome(int threads); // returns the thread's goroutine

#endif
