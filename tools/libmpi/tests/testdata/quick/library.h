// The library as this program sees it. Without LIBRARY it is linked as usual. With it, the
// program has its own copy of the exports, which a sanitizer can instrument, and which
// counts its entries into Go. AT_QUICK and AT_ENTER are where two symbols lie in LIBRARY.
#ifdef LIBRARY
#include <dlfcn.h>

#define tandem_quick (*quick)
#include "exports.c"

struct abi_Quick *quick;
bool tandem_forked;
THREAD_LOCAL word tandem_goroutine;

static _Thread_local long entries;
static int (*enter)(int, word *);
static word (*welcome)(int);

int tandem_enter(int id, word *args) {
	entries++;
	int result = enter(id, args);
	if (!tandem_goroutine) tandem_goroutine = welcome(0);
	return result;
}

__attribute__((constructor)) static void load(void) {
	Dl_info info;
	dladdr(welcome = dlsym(dlopen(LIBRARY, RTLD_NOW), "tandemWelcome"), &info);
	quick = (void *)((char *)info.dli_fbase + AT_QUICK);
	enter = (void *)((char *)info.dli_fbase + AT_ENTER);
}

// The thread sanitizer takes the mapping of Go's heap for a write, and cannot see what Go orders.
const char *__tsan_default_suppressions(void) { return "race:x_cgo_mmap"; }

static void suspend(int change) { ADD(quick->suspensions, change); }
#else
#include <mpi.h>

static _Thread_local long entries;
static void suspend(int change) {}
#endif

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

static int rank, size;
static uint64_t seed;

#define CHECK(condition) \
	do { \
		if (!(condition)) { \
			printf("%s:%d: rank %d, seed %d: %s\n", __FILE__, __LINE__, rank, (int)seed, #condition); \
			exit(1); \
		} \
	} while (0)

// mix has a twin in quick_test.go, so that all ranks know what each will send.
static uint64_t mix(uint64_t a, uint64_t b) {
	uint64_t x = (a ^ b * 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
	return (x ^ x >> 29) * 0x94d049bb133111eb >> 8;
}

// choose makes the choices that only this rank knows of.
static int choose(int n) {
	static _Thread_local uint64_t calls;
	return mix(mix(seed, rank), ++calls) % n;
}

// EITHER leaves a call to Go now and then, so that each side takes over from the other.
#define EITHER(call) \
	do { \
		int in_go = choose(24) == 0; \
		suspend(in_go); \
		CHECK(call == MPI_SUCCESS); \
		suspend(-in_go); \
	} while (0)
