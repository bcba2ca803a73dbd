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

// call_back calls a function or a closure with six arguments. On amd64 and arm64 Linux, one variadic call
// suits every callback of MPI: all of their arguments travel in integer registers, and spare ones are ignored.
static inline int call_back(intptr_t callback, const intptr_t *a) {
	struct closure *c = (struct closure *)-callback;
	return callback < 0 ? c->call(c, a) : ((int (*)(intptr_t, ...))callback)(a[0], a[1], a[2], a[3], a[4], a[5]);
}

#endif
