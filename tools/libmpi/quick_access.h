// One-sided operations on mapped memory, and flushes, as in internal/rma/fast.go,
// word.go, accumulate.go and flush.go. But for the first after a fence, they need no mutex of the window's.
#ifndef TANDEM_QUICK_ACCESS_H
#define TANDEM_QUICK_ACCESS_H

#include "quick_requests.h"

// The longest copy that is done in C. Beside a longer one the entry into Go is nothing.
enum { MAX_COPIED = 64 << 10 };

static inline struct rma_Window *window_of(MPI_Win h) {
	const struct abi_shortcut *s = &tandem_quick.shortcuts[(uintptr_t)h % abi_shortcuts];
	if (!is_open() || tandem_forked) return NULL;
	if (s->handle == (uintptr_t)h) return s->window;
	const struct abi_Win *win = FIND(wins, h);
	return win ? win->Window->Window : NULL;
}

static inline struct rma_target *target_of(const struct rma_Window *w, int rank) {
	return w && (uint64_t)rank < (uint64_t)w->targets.len ? &w->targets.at[rank] : NULL;
}

// Window.rights
static inline uint32_t rights(struct rma_Window *w, struct rma_target *t) { return LOAD(&w->open) | LOAD(&t->open); }

// Window.enter
static inline struct biased_owner *lock_window(struct rma_Window *w) {
	struct biased_owner *owner = w ? lock(&w->mu) : NULL;
	return owner && w->epochs.closed.type ? unlock(owner, false), NULL : owner;
}

// Window.useFence
static inline bool use_fence(struct rma_Window *w) {
	struct biased_owner *owner = lock_window(w);
	if (!owner) return false;
	if (w->epochs.access != rma_fenced) return unlock(owner, false);
	w->epochs.access = rma_fenceUsed;
	RELEASE(&w->open, rma_mayAccess);
	return unlock(owner, true);
}

// Window.direct
static inline void *direct(struct rma_Window *w, struct rma_target *t, MPI_Aint disp, int64_t size) {
	if (!t || size <= 0 || (uint64_t)disp > (uint64_t)t->lastDisp || size > t->mem.len - disp * t->unit) return NULL;
	return rights(w, t) & rma_mayAccess || use_fence(w) ? t->mem.at + disp * t->unit : NULL;
}

// count_read is Window.pollSometimes, before the call. The one that polls is left to Go.
static inline bool count_read(struct rma_Window *w) {
	uint32_t reads = __atomic_load_n(&w->reads, __ATOMIC_RELAXED) + 1;
	return reads & w->pollMask && (__atomic_store_n(&w->reads, reads, __ATOMIC_RELAXED), true);
}

// Window.order
static inline void order(void) {
#ifndef __x86_64__
	__atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

// tick is the same for Window.tick.
static inline bool tick(struct rma_Window *w) { return (LOAD(&w->ticks) + 1) & w->pollMask && (order(), ADD(&w->ticks, 1), true); }

// The parameters that name the memory at a target, and that one run of bytes fills.
#define THERE int rank, MPI_Aint disp, MPI_Count target_count, MPI_Datatype target_type
#define SAME(count, type) ((count) == target_count && (type) == target_type)

HOT bool quick_Put(const void *buf, MPI_Count count, MPI_Datatype type, THERE, MPI_Win win) {
	struct rma_Window *w = window_of(win);
	int64_t size = w && SAME(count, type) ? run_size(buf, count, type) : -1;
	void *mem = size <= MAX_COPIED ? direct(w, target_of(w, rank), disp, size) : NULL;
	return mem && (copy(mem, buf, size), true);
}

HOT bool quick_Get(void *buf, MPI_Count count, MPI_Datatype type, THERE, MPI_Win win) {
	struct rma_Window *w = window_of(win);
	int64_t size = w && SAME(count, type) ? run_size(buf, count, type) : -1;
	void *mem = size <= MAX_COPIED ? direct(w, target_of(w, rank), disp, size) : NULL;
	return mem && count_read(w) && (copy(buf, mem, size), true);
}

// update is Window.combineWord, or with compare Window.swapWord. The result may be null.
static inline bool update(const void *origin, const void *compare, void *result, MPI_Datatype type, int rank, MPI_Aint disp, MPI_Op h, MPI_Win win) {
	struct rma_Window *w = window_of(win);
	struct rma_target *t = target_of(w, rank);
	const struct datatype_Type *elem = type_of(type);
	const struct abi_Op *o = t && elem ? FIND(ops, h) : NULL;
	if (!o || elem->element != elem) return false;
	int op = o->Op->id, kind = elem->kind, size = elem->size;
	if (!combines(op, kind) || (compare && !is_integer(kind))) return false;
	if (op != reduce_NoOp && !given(origin)) return false;
	void *mem = direct(w, t, disp, size);
	if (!mem || (uintptr_t)mem & (size - 1)) return false;
	uint64_t operand = op == reduce_NoOp ? 0 : load_word(origin, size), expected = compare ? load_word(compare, size) : 0, old, next;

	// Window.flag
	uint32_t *shut = &t->control->gate.shut;
	if (LOAD(shut) || (result && !count_read(w)) || !CAS(w->inside, 0, t->mark)) return false;
	if (LOAD(shut)) return RELEASE(w->inside, 0), false;
	if (op == reduce_Sum && is_integer(kind)) {
		old = (size == 8 ? ADD((uint64_t *)mem, operand) : ADD((uint32_t *)mem, operand)) - operand;
	} else do {
		old = size == 8 ? LOAD((uint64_t *)mem) : LOAD((uint32_t *)mem);
		next = compare && old != expected ? old : combine(op, kind, old, operand);
	} while (next != old && !(size == 8 ? CAS((uint64_t *)mem, old, next) : CAS((uint32_t *)mem, old, next)));
	RELEASE(w->inside, 0);
	if (result) store_word(result, size, old);
	return true;
}

// The most elements that C combines one by one, and the most doubles that it adds. Beyond, Go's kernels repay the entry.
enum { MAX_COMBINED = 16, MAX_ADDED = 2048 };

static inline bool are_apart(const void *a, const void *b, int64_t size) { return (word)a - (word)b >= size || (word)b - (word)a >= size; }

// update_run is Window.combine for several elements, once Go has shut the gate. The result may be null.
static bool update_run(const void *origin, void *result, MPI_Count count, MPI_Datatype type, int rank, MPI_Aint disp, MPI_Op h, MPI_Win win) {
	struct rma_Window *w = window_of(win);
	struct rma_target *t = target_of(w, rank);
	const struct datatype_Type *elem = type_of(type);
	const struct abi_Op *o = t && elem ? FIND(ops, h) : NULL;
	if (!o || elem->element != elem || !given(origin)) return false;
	int op = o->Op->id, kind = elem->kind, size = elem->size;
	bool adds = op == reduce_Sum && kind == datatype_Float64 && has_vectors();
	if (!combines(op, kind) || op == reduce_NoOp || count < 2 || count > (adds ? MAX_ADDED : MAX_COMBINED)) return false;
	int64_t bytes = count * size, at = 0;
	uint8_t *mem = direct(w, t, disp, bytes);
	if (!mem || !are_apart(mem, origin, bytes) || (result && !(are_apart(mem, result, bytes) && are_apart(origin, result, bytes)))) return false;

	// Window.beginKernel
	struct rma_gate *gate = &t->control->gate;
	if ((result && !count_read(w)) || !CAS(&gate->mutex, 0, w->mark)) return false;
	if (!LOAD(&gate->shut)) return RELEASE(&gate->mutex, 0), false;
	gate->streak = 0;
	if (result) memcpy(result, mem, bytes);
	if (adds) at = add_vectors(mem, origin, bytes);
	for (; at < bytes; at += size) store_word(mem + at, size, combine(op, kind, load_word(mem + at, size), load_word((const uint8_t *)origin + at, size)));
	return RELEASE(&gate->mutex, 0), true;
}

static inline bool quick_Fetch_and_op(const void *origin, void *result, MPI_Datatype type, int rank, MPI_Aint disp, MPI_Op op, MPI_Win win) {
	return given(result) && update(origin, NULL, result, type, rank, disp, op, win);
}

static inline bool quick_Compare_and_swap(const void *origin, const void *compare, void *result, MPI_Datatype type, int rank, MPI_Aint disp, MPI_Win win) {
	return given(compare) && given(result) && update(origin, compare, result, type, rank, disp, MPI_REPLACE, win);
}

static inline bool quick_Accumulate(const void *origin, MPI_Count count, MPI_Datatype type, THERE, MPI_Op op, MPI_Win win) {
	if (!SAME(count, type) || op == MPI_NO_OP) return false;
	return count == 1 ? update(origin, NULL, NULL, type, rank, disp, op, win) : update_run(origin, NULL, count, type, rank, disp, op, win);
}

static inline bool quick_Get_accumulate(const void *origin, MPI_Count count, MPI_Datatype type, void *result, MPI_Count result_count, MPI_Datatype result_type,
	THERE, MPI_Op op, MPI_Win win) {
	if (!given(result) || !SAME(result_count, result_type) || (op != MPI_NO_OP && !SAME(count, type))) return false;
	return result_count == 1 ? update(origin, NULL, result, result_type, rank, disp, op, win) : update_run(origin, result, result_count, result_type, rank, disp, op, win);
}

// REQUESTED is the form of an operation that gives a request.
#define REQUESTED(win, request, operation) ({ \
	struct abi_Win *win_ = is_open() ? FIND(wins, win) : NULL; \
	win_ && START(&win_->site, request, (operation) && succeed(s)); \
})

#define quick_Rput(buf, n, type, rank, disp, m, there, win, request) REQUESTED(win, request, quick_Put(buf, n, type, rank, disp, m, there, win))
#define quick_Rget(buf, n, type, rank, disp, m, there, win, request) REQUESTED(win, request, quick_Get(buf, n, type, rank, disp, m, there, win))
#define quick_Raccumulate(buf, n, type, rank, disp, m, there, op, win, request) \
	REQUESTED(win, request, quick_Accumulate(buf, n, type, rank, disp, m, there, op, win))
#define quick_Rget_accumulate(buf, n, type, result, k, its, rank, disp, m, there, op, win, request) \
	REQUESTED(win, request, quick_Get_accumulate(buf, n, type, result, k, its, rank, disp, m, there, op, win))

// is_settled reports whether a near target has no operation under way.
static inline bool is_settled(struct rma_target *t) {
	struct rma_link *l = LOAD(&t->link);
	return t->near && !(l && LOAD(&l->busy));
}

static inline bool are_settled(struct rma_Window *w) {
	for (struct rma_link *l = LOAD(&w->links); l; l = l->next)
		if (LOAD(&l->busy)) return false;
	return true;
}

// Window.settled
static inline bool is_flushed(struct rma_Window *w, int rank) {
	struct rma_target *t = target_of(w, rank);
	return t && rights(w, t) & rma_mayFlush && is_settled(t);
}

static inline bool quick_Win_flush(int rank, MPI_Win win) {
	struct rma_Window *w = window_of(win);
	return is_flushed(w, rank) && tick(w);
}

static inline bool quick_Win_flush_local(int rank, MPI_Win win) {
	struct rma_Window *w = window_of(win);
	return is_flushed(w, rank) && count_read(w);
}

static inline bool quick_Win_flush_all(MPI_Win win) {
	struct rma_Window *w = window_of(win);
	return w && LOAD(&w->open) & rma_mayFlush && are_settled(w) && tick(w);
}

static inline bool quick_Win_flush_local_all(MPI_Win win) { return quick_Win_flush_all(win); }

static inline bool quick_Win_sync(MPI_Win win) {
	struct rma_Window *w = window_of(win);
	return w && !LOAD(&w->closing) && tick(w);
}

#endif
