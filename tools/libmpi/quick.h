// The quick paths: calls that end in C, because entering Go would take longer than
// they do. Each quick_ function does all of a call and returns true, or returns false
// and leaves it to Go. It reports no error: whatever is wrong or unusual is Go's.
//
//   quick_objects.h      handles, and the accessors of objects and statuses
//   quick_messages.h     sends, receives and probes, through quick_boxes.h
//   quick_requests.h     starting and completing requests
//   quick_collectives.h  collectives of a few bytes, through quick_lanes.h
//   quick_access.h       one-sided operations and flushes
//   quick_epochs.h       locks, fences, post and start
//   quick_words.h        the operators of those collectives and operations
//
// They work on the engines' own structs, through the mirrors in layout_gen.h, and keep
// no state beside those. So C and Go can take turns at any call. Where a comment names
// a Go function, the two do the same and change together. internal/abi/quick.go lists
// the mirrored fields; if the compiler has laid them out otherwise, no path is taken.
// Nor is one while the switch in internal/sys/cpaths is off.
//
// Exclusion. C takes the mutex of the engine, a channel or a window only as its bias owner, in the
// name of this thread's goroutine, and keeps it for some microseconds at most. Any other
// thread, and the progress goroutine, revoke the bias as they would from Go. Without
// the bias, which only amd64 has, a call enters Go and earns it there.
//
// The collector. Go's heap does not move. C follows only pointers that a mutex or a live
// handle keeps in place. It stores and overwrites only pointers to what Go also reaches
// by a pointer that C leaves alone, or to C's memory, so it needs no write barrier.
#ifndef TANDEM_QUICK_H
#define TANDEM_QUICK_H

#include <limits.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "enter.h"
#include "layout_gen.h"

extern __attribute__((visibility("hidden"))) struct abi_Quick tandem_quick;

// HOT is for the few functions whose call would be much of their time. More would slow the build.
#define HOT static inline __attribute__((always_inline))

// As in Go, these are sequentially consistent, but for RELEASE.
#define LOAD(p) __atomic_load_n(p, __ATOMIC_SEQ_CST)
#define STORE(p, v) __atomic_store_n(p, v, __ATOMIC_SEQ_CST)
#define RELEASE(p, v) __atomic_store_n(p, v, __ATOMIC_RELEASE)
#define ADD(p, v) __atomic_add_fetch(p, v, __ATOMIC_SEQ_CST)
#define SWAP(p, v) __atomic_exchange_n(p, v, __ATOMIC_SEQ_CST)
#define CAS(p, old, v) __sync_bool_compare_and_swap(p, old, v)

static inline bool is_open(void) {
	const int32_t *suspensions = LOAD(&tandem_quick.suspensions);
	if (!suspensions) return false;
	int32_t count = LOAD(suspensions);
	if (__builtin_expect(!count, 1)) return true;
	uintptr_t retrying = LOAD(&tandem_quick.retrying); // see record.c, whose suspension this is
	return retrying && retrying == (uintptr_t)tandem_goroutine && count == 1;
}

#define LOOP (&tandem_quick.engine->Loop)

// given is false for a null pointer, and for MPI's special addresses.
static inline bool given(const void *p) { return (uintptr_t)p >= abi_firstPage; }

static inline void relax(void) {
#ifdef __x86_64__
	__builtin_ia32_pause();
#endif
}

static inline void prefetch_for_write(const void *p) {
#ifdef __x86_64__
	__asm__("prefetchw (%0)" : : "r"(p));
#endif
}

static inline void copy(void *to, const void *from, size_t size) {
	if (size == 8)
		memmove(to, from, 8);
	else if (size)
		memmove(to, from, size);
}

// lock is biased.lock, but gives up where that goes on slowly. It runs no errand.
static inline struct biased_owner *lock(struct biased_Mutex *m) {
	struct biased_owner *owner = LOAD(&m->owner);
	if (!owner || owner->goroutine != (uintptr_t)tandem_goroutine || owner->inside) return NULL;
	RELEASE(&owner->inside, 1);
	__atomic_signal_fence(__ATOMIC_SEQ_CST); // whoever revokes the bias brings the barrier
	if (LOAD(&m->owner) == owner) return owner;
	RELEASE(&owner->inside, 0);
	return NULL;
}

// unlock returns its caller's result.
static inline bool unlock(struct biased_owner *owner, bool result) {
	RELEASE(&owner->inside, 0);
	return result;
}

// is_wanted reports whether somebody waits for a mutex that this thread holds.
static inline bool is_wanted(struct biased_Mutex *m) { return !LOAD(&m->owner); }

// Bell.wake
__attribute__((cold)) static void wake(const struct transport_Bell *b) {
	enum { WAKE = 1 }; // musl comes without the kernel's headers
	uint32_t sleeper = SWAP(b->armed, 0);
	if (sleeper == transport_Waiter)
		syscall(SYS_futex, b->armed, WAKE, INT_MAX);
	else if (sleeper == transport_Background && !SWAP(b->woken, 1))
		syscall(SYS_futex, b->woken, WAKE, INT_MAX);
}

// Bell.Ring
static inline void ring(const struct transport_Bell *b) {
	if (LOAD(b->armed)) wake(b);
}

// List.Push and List.Remove, for any member.
#define PUSH(list, l) \
	((l)->prev = (list)->tail, (l)->next = NULL, *((list)->tail ? &(list)->tail->next : &(list)->head) = (l), (list)->tail = (l))
#define REMOVE(list, l) \
	(*((l)->prev ? &(l)->prev->next : &(list)->head) = (l)->next, *((l)->next ? &(l)->next->prev : &(list)->tail) = (l)->prev)

#endif
