// A layer over this library must convert the arguments of the program's callbacks,
// and MPI gives an operator or an error handler no state to say which function is
// meant. So wherever the library takes a callback, it also takes a closure.
#ifndef TANDEM_CLOSURE_H
#define TANDEM_CLOSURE_H

#include <stdint.h>

// A closure is the first member of its owner's state, and outlives its use as a callback.
struct closure {
	int (*call)(struct closure *self, const intptr_t *arguments);
};

// as_callback negates the address, which no function then has.
static inline void *as_callback(struct closure *c) { return (void *)-(intptr_t)c; }

static inline struct closure *closure_of(intptr_t callback) { return callback < 0 ? (struct closure *)-callback : 0; }

#endif
