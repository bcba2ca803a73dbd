// The program's callbacks, which take foreign handles and return foreign error codes.
#include "layer.h"

#include <search.h>

// Nothing says when the library has used a callback for the last time, so each is
// kept, and serves every object with the same function. Each thread has its own,
// because C++ libraries change the one that they have just made.
static __thread void *known;
static __thread struct callback *recent[2];

static int compare(const void *a, const void *b) { return memcmp(a, b, offsetof(struct callback, proxy)); }

void *adapted(adapter *call, word function, word state) {
	recent[1] = recent[0];
	recent[0] = NULL;
	if (function == 0 || function == (word)MPI_COMM_DUP_FN) return (void *)function;
	struct callback wanted = {{call}, function, state, 0}, **found = tfind(&wanted, &known, compare);
	if (found) {
		recent[0] = *found;
	} else {
		recent[0] = memcpy(allocate(sizeof wanted), &wanted, sizeof wanted);
		tsearch(recent[0], &known, compare);
	}
	return as_callback(&recent[0]->closure);
}

struct callback *latest(adapter *call) {
	for (int i = 0; i < 2; i++)
		if (recent[i] && recent[i]->closure.call == call) return recent[i];
	return NULL;
}

void disown(struct callback *c) { tdelete(c, &known, compare); }

// RUN calls self's function, which is a closure again if Fortran has given it.
#define RUN(...) call_back(((struct callback *)self)->function, (word[6]){__VA_ARGS__})

// Both CPUs are little-endian, so a word serves as a handle of either width.
int call_operator(struct closure *self, const word *a) {
	word type = handle_out(*(handle *)a[3]);
	return RUN(a[0], a[1], a[2], (word)&type);
}

int call_handler(struct closure *self, const word *a) {
	word site = handle_out(*(handle *)a[0]);
	int code = code_out(*(int *)a[1]);
	return RUN((word)&site, (word)&code, (word) ""); // Open MPI passes a message
}

int call_copier(struct closure *self, const word *a) { return code_in(RUN(handle_out(a[0]), a[1], a[2], a[3], a[4], a[5])); }
int call_deleter(struct closure *self, const word *a) { return code_in(RUN(handle_out(a[0]), a[1], a[2], a[3])); }
int call_plainly(struct closure *self, const word *a) { return code_in(RUN(a[0], a[1])); }
int call_extent(struct closure *self, const word *a) { return code_in(RUN(handle_out(a[0]), a[1], a[2])); }
int call_conversion(struct closure *self, const word *a) { return code_in(RUN(a[0], handle_out(a[1]), a[2], a[3], a[4], a[5])); }
int call_event(struct closure *self, const word *a) { return RUN(a[0], a[1], cb_safety_out(a[2]), a[3]); }
int call_event_freed(struct closure *self, const word *a) { return RUN(a[0], cb_safety_out(a[1]), a[2]); }
int call_event_dropped(struct closure *self, const word *a) { return RUN(a[0], a[1], a[2], cb_safety_out(a[3]), a[4]); }

int call_query(struct closure *self, const word *a) {
	MPI_Status status;
	whole_status_out((struct status *)a[1], &status);
	int result = RUN(a[0], (word)&status);
	status_in((struct status *)a[1], &status);
	return code_in(result);
}
