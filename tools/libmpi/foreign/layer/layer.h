// What the layers over the standard ABI share. MPI_ names are those of the foreign
// ABI, and STD_ and Tandem_ names those of the standard one. X_in converts from the
// foreign ABI to the standard, and X_out converts back.
#ifndef TANDEM_LAYER_H
#define TANDEM_LAYER_H

#define _GNU_SOURCE
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "closure.h"
#include "mpi.h"
#include "widen.h"

typedef intptr_t word;    // any argument, and so any foreign handle
typedef uintptr_t handle; // a standard one; 0 is invalid

// The twin of abi.Status.
struct status {
	int source, tag, error, cancelled; // the last is 0 or 1
	uint32_t bytes_low, bytes_high;
	int spare[2];
};

#define PUBLIC __attribute__((visibility("default")))

// A short call is optimized, and has its conversions inlined but for the rare cases, which then
// cost it no saved registers. In all the others that would only slow the install.
#define SHORT __attribute__((flatten, optimize("O2")))
#define RARE __attribute__((cold, noinline))
#define USUALLY(condition) __builtin_expect(!!(condition), 1)

#include "abi.h"
#include "standard.h"

// TWIN(MPI_Send) names PMPI_Send a second time, weakly, so that a profiler can replace that name.
#define ALIAS(name, target) PUBLIC __typeof__(target) name __attribute__((weak, alias(#target)))
#define TWIN(name) ALIAS(name, P##name)

#pragma GCC visibility push(hidden)

// allocate returns zeroed memory, or ends the job.
void *allocate(size_t size);

// Handles

enum { PREDEFINED = 0x300, BUCKET_BITS = 10 };

struct predefined {
	word foreign;
	int standard; // 0 if that ABI has no such handle
	int fortran;
};

// named ends with zeros, and leaves out the null handles.
extern const struct predefined named[];
extern struct predefined buckets[1 << BUCKET_BITS];
extern const word predefined_out[PREDEFINED];

static inline size_t bucket_of(word h) { return (uint64_t)h * 0x9e3779b97f4a7c15 >> (64 - BUCKET_BITS); }

// find returns h's bucket, or a free one. It does not follow h, since an argument
// that MPI ignores may hold anything.
struct predefined *find(word h);
RARE handle search_in(word h);

static inline handle named_in(word h, word null, handle standard_null) {
	const struct predefined *p = &buckets[bucket_of(h)];
	return USUALLY(p->foreign == h && p->standard) ? (unsigned)p->standard : h == null ? standard_null : search_in(h);
}

// unusual_in converts a handle that is neither made nor in the standard ABI, or returns 0.
handle unusual_in(word h);

// stand_in returns *type, which it first makes from count of element.
handle stand_in(handle *type, const char *name, int count, handle element);
handle marker_in(word h);

static inline word handle_out(handle h) { return USUALLY(h >= PREDEFINED) ? made_out(h) : predefined_out[h]; }

// X_fromint is the library's, but inline for a live handle.
#define FROMINT(type, table) \
	static RARE __attribute__((unused)) handle ask_for_##type(int low) { return Tandem_##type##_fromint(low); } \
	static inline handle type##_fromint(int low) { \
		handle h = WIDENED(table, low); \
		return USUALLY(h) ? h : ask_for_##type(low); \
	}
FROMINT(Comm, comms)
FROMINT(Message, messages)
FROMINT(Op, ops)
FROMINT(Request, requests)
FROMINT(Type, datatypes)
FROMINT(Win, wins)

// For a type that has predefined handles besides the null one, named is 1.
#define HANDLE(type, null, fromint, named) \
	static inline handle type##_in(MPI_##type given) { \
		word h = (word)given; \
		return is_made(h) && !(STD_##null == STD_DATATYPE_NULL && is_pair(h)) ? made_in(h, fromint) : named ? named_in(h, (word)MPI_##null, STD_##null) : given == MPI_##null ? STD_##null : 0; \
	} \
	static inline MPI_##type type##_out(handle h) { return (MPI_##type)handle_out(h); }
HANDLE(Comm, COMM_NULL, Comm_fromint, 1)
HANDLE(Datatype, DATATYPE_NULL, Type_fromint, 1)
HANDLE(Errhandler, ERRHANDLER_NULL, Tandem_Errhandler_fromint, 1)
HANDLE(File, FILE_NULL, Tandem_File_fromint, 0)
HANDLE(Group, GROUP_NULL, Tandem_Group_fromint, 1)
HANDLE(Info, INFO_NULL, Tandem_Info_fromint, 1)
HANDLE(Message, MESSAGE_NULL, Message_fromint, 1)
HANDLE(Op, OP_NULL, Op_fromint, 1)
HANDLE(Request, REQUEST_NULL, Request_fromint, 0)
HANDLE(Session, SESSION_NULL, Tandem_Session_fromint, 0)
HANDLE(Win, WIN_NULL, Win_fromint, 0)

// Error codes

RARE word nonzero_code_in(word code), nonzero_code_out(word code);
static inline int code_in(int code) { return code ? nonzero_code_in(code) : 0; }
static inline int code_out(int code) { return code ? nonzero_code_out(code) : 0; }

// unsupported raises the error of an extension that Tandem lacks.
int unsupported(const char *name);

// Statuses

// MPI leaves some statuses alone, and the error code of most. A field that still
// holds UNSET after a call is not handed back.
enum { UNSET = INT_MIN };

static inline int is_status(const MPI_Status *s) { return s && s != MPI_STATUS_IGNORE; }

static inline struct status *status_unset(struct status *s, const MPI_Status *given) {
	s->source = s->tag = s->error = UNSET;
	return is_status(given) ? s : NULL;
}

static inline void envelope_out(const struct status *s, MPI_Status *to) {
	to->MPI_SOURCE = rank_out(s->source);
	to->MPI_TAG = tag_out(s->tag);
	set_private(to, s->bytes_low, s->bytes_high, s->cancelled);
}

static inline void status_out(const struct status *s, MPI_Status *to) {
	if (USUALLY((s->source | s->tag) >= 0)) // ranks and tags proper stay as they are
		to->MPI_SOURCE = s->source, to->MPI_TAG = s->tag, set_private(to, s->bytes_low, s->bytes_high, s->cancelled);
	else if (s->source != UNSET)
		envelope_out(s, to);
	if (s->error != UNSET) to->MPI_ERROR = code_out(s->error);
}

// status_in returns s, or null if there is no status.
struct status *status_in(struct status *s, const MPI_Status *given);
void whole_status_out(const struct status *s, MPI_Status *to);
int copy_status(const void *from, void *to);

// Arrays

// A room holds a converted array until its function returns, or an exception passes.
struct room {
	struct block *block; // if local is too small
	word local[192];
};

RARE void *borrow_block(struct room *r, size_t size);
RARE void return_block(struct block *b);

static inline void *enter_room(struct room *r, size_t size) {
	r->block = NULL;
	return size <= sizeof r->local ? r->local : borrow_block(r, size);
}

static inline void leave_room(struct room *r) {
	if (r->block) return_block(r->block);
}

// ARRAY declares the array x_ and its length x_n, which is 0 unless the program has given one.
#define ARRAY(type, name, given, length) \
	word name##n = (given) ? (length) : 0; \
	if (name##n < 0) name##n = 0; \
	struct room name##room __attribute__((cleanup(leave_room))); \
	type *name = enter_room(&name##room, name##n * sizeof(type))

// The lengths of arrays that no argument gives. Each is 0 where the call will fail.
int peers(MPI_Comm comm);
int sources(MPI_Comm comm);
int destinations(MPI_Comm comm);
int at_root(int root, MPI_Comm comm, int count, const int *lengths);

// text_out copies as much of a string as fits into size bytes. length may be null.
void text_out(const char *text, char *to, size_t size, int *length);

// Callbacks

typedef int adapter(struct closure *self, const word *arguments);

// A callback is a function of the program, and the adapter that converts its arguments.
struct callback {
	struct closure closure;
	word function, state;
	word proxy; // through which a C++ library wants the function called
};

adapter call_operator, call_handler, call_copier, call_deleter, call_query, call_plainly, call_extent, call_conversion;
adapter call_event, call_event_freed, call_event_dropped;

// adapted returns what stands for function in the standard ABI.
void *adapted(adapter *call, word function, word state);

// latest returns this thread's last callback with that adapter, if it is one of its last two.
struct callback *latest(adapter *call);

// disown keeps adapted from giving c out again.
void disown(struct callback *c);

// The handler that stands for MPI::ERRORS_THROW_EXCEPTIONS. Its state is a site.
enum site { COMM_SITE, FILE_SITE, WIN_SITE, SITES };
adapter throw_exception;

#pragma GCC visibility pop

#endif
