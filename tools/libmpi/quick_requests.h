// Starting and completing requests, as in internal/abi/request.go and request_sets.go.
#ifndef TANDEM_QUICK_REQUESTS_H
#define TANDEM_QUICK_REQUESTS_H

#include "quick_lanes.h"
#include "quick_messages.h"

// A hold is the engine's mutex and, if threads may call at once, that of the table of requests.
struct hold {
	struct biased_owner *engine, *table;
};

HOT bool lock_requests(struct hold *h) {
	h->table = NULL;
	if (!(h->engine = lock_engine())) return false;
	return !tandem_quick.threaded || (h->table = lock(&tandem_quick.requests->mu)) || unlock(h->engine, false);
}

HOT bool unlock_requests(const struct hold *h, bool result) {
	if (h->table) unlock(h->table, true);
	return unlock(h->engine, result);
}

// track gives a handle to the spare slot's request, whose submission has been filled in.
static inline bool track(struct abi_slot_Request *slot, struct abi_site *site, MPI_Request *handle) {
	struct abi_Request *r = slot->value;
	*handle = (MPI_Request)REUSE(requests, slot);
	r->site = site, r->active.r = NULL;
	return r->submission.started = true;
}

// START is a call that starts an operation on a site. The expression does that, and fills in s.
#define START(site, handle, expression) ({ \
	struct hold hold_; \
	struct abi_slot_Request *slot_; \
	struct p2p_Submission *s; \
	given(handle) && lock_requests(&hold_) && \
		unlock_requests(&hold_, (slot_ = SPARE(requests)) && (s = &slot_->value->submission, expression) && track(slot_, site, handle)); \
})

static inline bool quick_Isend(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct abi_Comm *c = comm_of(comm);
	struct transfer x;
	return outgoing(&x, c, buf, count, type, dest, tag) && START(&c->site, request, send_short(&x) && succeed(s));
}

static inline bool quick_Issend(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct abi_Comm *c = comm_of(comm);
	struct transfer x;
	return outgoing(&x, c, buf, count, type, dest, tag) && START(&c->site, request, submit_sync(s, &x));
}

static inline bool quick_Ibsend(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	return is_buffered(buf, count, type, comm) && quick_Isend(buf, count, type, dest, tag, comm, request);
}

static inline bool quick_Irecv(void *buf, MPI_Count count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) {
	struct abi_Comm *c = comm_of(comm);
	struct transfer x;
	return incoming(&x, c, buf, count, type, source, tag) && START(&c->site, request, submit(s, &x));
}

static inline bool quick_Imrecv(void *buf, MPI_Count count, MPI_Datatype type, MPI_Message *message, MPI_Request *request) {
	struct abi_Message *m = held_for(buf, count, type, message);
	return m && START(m->site, request, succeed(s) && (s->status = receive_held(buf, m, message), true));
}

#define quick_Isendrecv(out, n, type, dest, ...) start_both(out, n, type, &(dest), __VA_ARGS__)
#define quick_Isendrecv_replace(buf, n, type, dest, tag, ...) start_both(buf, n, type, &(dest), tag, buf, n, type, __VA_ARGS__)

static inline bool start_both(const void *out, MPI_Count out_count, MPI_Datatype out_type, int *dest, int out_tag,
	void *in, MPI_Count in_count, MPI_Datatype in_type, int source, int in_tag, MPI_Comm comm, MPI_Request *request) {
	struct abi_Comm *c = comm_of(comm);
	struct transfer x, y;
	return outgoing(&x, c, out, out_count, out_type, *dest, out_tag) && incoming(&y, c, in, in_count, in_type, source, in_tag) &&
		START(&c->site, request, send_short(&x) && (*dest = MPI_PROC_NULL, submit(s, &y)) && (s->pinned = true));
}

_Static_assert(offsetof(struct abi_Comm, site) == 0, "a send's site stands for its communicator");

// mpiStart, and p2p.Persistent.start.
static inline bool restart(MPI_Request handle) {
	struct abi_Request *r = FIND(requests, handle);
	if (!r || !r->persistent || r->submission.started || r->active.r) return false;
	if (r->persistent->collective) return r->submission.started = run_persistent(r->persistent->collective) && succeed(&r->submission);
	const struct p2p_Persistent *p = r->persistent->message;
	if (!p && (p = r->persistent->buffered) && !has_buffer((struct abi_Comm *)r->site, p->flat.len)) return false;
	if (!p || !p->contiguous || p->mode & ~p2p_Synchronous || !tandem_quick.untyped) return false;
	struct transfer x = {.peer = p->peer, .buf = p->flat.at, .size = p->flat.len};
	address(&x, p->envelope.Context, p->envelope.Source, p->envelope.Tag);
	struct p2p_Submission *s = &r->submission;
	return s->started = p->receives ? submit(s, &x) : p->mode ? submit_sync(s, &x) : send_short(&x) && succeed(s);
}

// Go gets the requests from the first that C cannot start.
#define quick_Startall(count, list) start_some(&(count), &(list))

static inline bool start_some(int *count, MPI_Request **list) {
	struct hold hold;
	if (!is_open() || !given(*list) || !lock_requests(&hold)) return false;
	while (*count > 0 && restart(**list)) --*count, ++*list;
	return unlock_requests(&hold, *count == 0);
}

static inline bool quick_Start(MPI_Request *request) { return start_some(&(int){1}, &request); }

enum state {
	INACTIVE,  // or null
	DONE,      // without an error
	SUBMITTED, // C may complete it
	POSTED,    // only Go can
	FAILED,    // or is unusual in another way
};

static inline struct p2p_Request *engines_part(struct abi_Request *r) { return r->submission.started ? &r->submission.request : &r->active; }

// request_of returns NULL for the null request. Any other handle must be live.
static inline struct abi_Request *request_of(MPI_Request h) {
	return h == MPI_REQUEST_NULL ? NULL : tandem_quick.requests->slots->at[(uintptr_t)h & abi_slotMask].value;
}

static inline enum state state_of(struct abi_Request *r) {
	if (!r) return INACTIVE;
	const struct p2p_Request *q = engines_part(r);
	if (!q->r) return !r->submission.started ? INACTIVE : r->submission.done ? DONE : SUBMITTED;
	if (r->generalized || q->r->engine != tandem_quick.engine || q->r->generation != q->generation) return FAILED;
	return q->r->state != p2p_complete ? POSTED : q->r->err.type ? FAILED : DONE;
}

// Request.finish, for one that is done. The engine recycles its part when Go next locks it.
static inline void finish(struct abi_Request *r, MPI_Request *handle, MPI_Status *status) {
	struct p2p_Request *q = engines_part(r);
	set_status(status, q->r ? q->r->status : r->submission.status);
	if (q->r) {
		PUSH(&tandem_quick.submissions->spent, &q->r->link);
		LOOP->mu.due = true, q->r = NULL;
	}
	r->submission.started = false;
	if (r->persistent) return;
	RECYCLE(requests, r);
	*handle = MPI_REQUEST_NULL;
}

// finish_member is finish for one of several, as in set.deliverAll.
static inline void finish_member(struct abi_Request *r, MPI_Request *handle, MPI_Status *statuses, int i) {
	finish(r, handle, statuses ? &statuses[i] : NULL);
	if (statuses) statuses[i].MPI_ERROR = MPI_SUCCESS;
}

// are_live reports whether each handle is null or names a request, and if distinct, another one.
static inline bool are_live(int n, const MPI_Request *list, bool distinct) {
	if (!tandem_quick.requests->slots) return false;
	const __auto_type slots = *tandem_quick.requests->slots;
	uint64_t mark = distinct ? ++tandem_quick.marks : 0;
	for (int i = 0; i < n; i++) {
		if (list[i] == MPI_REQUEST_NULL) continue;
		uintptr_t h = (uintptr_t)list[i];
		const struct abi_slot_Request *slot = &slots.at[h & (slots.len - 1)]; // a power of two
		if (!h || slot->handle != h || (distinct && slot->value->mark == mark)) return false;
		if (distinct) slot->value->mark = mark;
	}
	return true;
}

enum quorum { ANY, SOME, ALL };
enum { NOT_YET = -1, IN_GO = -2 };

// await_quorum polls for a set. Unless it returns one of the two above, the quorum is
// reached, and it returns the first request that is done or else n.
static inline int await_quorum(int n, const MPI_Request *list, enum quorum quorum, bool waits) {
	// The receives tend to come first in a set, so one that is done spares a long search.
	if (quorum == ANY && n > 2 && tandem_quick.submissions->receives.head) poll_boxes(NULL, NULL);
	for (int from = 0, polls = 0;;) {
		bool submitted = false, posted = false, brief = true;
		int i = from;
		for (; i < n; i++) {
			struct abi_Request *r = request_of(list[i]);
			enum state state = state_of(r);
			if (state == FAILED) return IN_GO;
			if (state == DONE && quorum != ALL) return i;
			if (state == SUBMITTED) submitted = true, brief &= is_short(&r->submission);
			posted |= state == POSTED;
			if (quorum == ALL && (submitted || posted)) break;
		}
		if (!submitted && !posted) return n;
		if (quorum == ALL) from = i;

		enum outcome o = submitted ? poll_boxes(NULL, NULL) : NOTHING;
		while (o == NOTHING && waits && brief && !posted && may_spin(&polls)) o = poll_boxes(NULL, NULL);
		if (o == NOTHING && !waits && (posted ? is_silent() : is_calm()) && count_idle()) return NOT_YET;
		if (o != RECEIVED) return IN_GO;
		while (quorum == SOME && tandem_quick.submissions->receives.head && poll_boxes(NULL, NULL) == RECEIVED) {}
	}
}

HOT bool lock_set(struct hold *hold, int n, const MPI_Request *list, bool distinct) {
	return is_open() && n > 0 && given(list) && lock_requests(hold) && (are_live(n, list, distinct) || unlock_requests(hold, false));
}

// Each of these three is a wait if it has no flag, and else a test.

HOT bool complete_any(int n, MPI_Request *list, int *index, int *flag, MPI_Status *status) {
	struct hold hold;
	if (!given(index) || !lock_set(&hold, n, list, false)) return false;
	int i = state_of(request_of(*list)) == DONE ? 0 : await_quorum(n, list, ANY, !flag);
	if (i == IN_GO) return unlock_requests(&hold, false);
	if (flag) *flag = i != NOT_YET;
	*index = i == NOT_YET || i == n ? MPI_UNDEFINED : i;
	if (i == n)
		set_empty(status);
	else if (i != NOT_YET)
		finish(request_of(list[i]), &list[i], status);
	return unlock_requests(&hold, true);
}

static inline bool complete_all(int n, MPI_Request *list, int *flag, MPI_Status *statuses) {
	struct hold hold;
	if ((statuses && !given(statuses)) || !lock_set(&hold, n, list, true)) return false;
	int reached = await_quorum(n, list, ALL, !flag);
	if (flag) *flag = reached == n;
	for (int i = 0; i < reached; i++) {
		struct abi_Request *r = request_of(list[i]);
		if (r && (r->submission.started || r->active.r))
			finish_member(r, &list[i], statuses, i);
		else if (statuses)
			set_empty(&statuses[i]);
	}
	return unlock_requests(&hold, reached != IN_GO);
}

static inline bool complete_some(int n, MPI_Request *list, int *count, int *indices, bool waits, MPI_Status *statuses) {
	struct hold hold;
	if (!given(count) || !given(indices) || (statuses && !given(statuses)) || !lock_set(&hold, n, list, true)) return false;
	int first = await_quorum(n, list, SOME, waits), done = 0;
	for (int i = first; first >= 0 && i < n; i++)
		if (state_of(request_of(list[i])) == FAILED) first = IN_GO;
	for (int i = first; first >= 0 && i < n; i++) {
		struct abi_Request *r = request_of(list[i]);
		if (state_of(r) != DONE) continue;
		finish_member(r, &list[i], statuses, done);
		indices[done++] = i;
	}
	*count = first == n ? MPI_UNDEFINED : done;
	return unlock_requests(&hold, first != IN_GO);
}

static inline bool quick_Wait(MPI_Request *request, MPI_Status *status) { return complete_any(1, request, &(int){0}, NULL, status); }
static inline bool quick_Test(MPI_Request *request, int *flag, MPI_Status *status) { return given(flag) && complete_any(1, request, &(int){0}, flag, status); }
static inline bool quick_Waitany(int n, MPI_Request *list, int *index, MPI_Status *status) { return complete_any(n, list, index, NULL, status); }
static inline bool quick_Testany(int n, MPI_Request *list, int *index, int *flag, MPI_Status *status) { return given(flag) && complete_any(n, list, index, flag, status); }
static inline bool quick_Waitall(int n, MPI_Request *list, MPI_Status *statuses) { return complete_all(n, list, NULL, statuses); }
static inline bool quick_Testall(int n, MPI_Request *list, int *flag, MPI_Status *statuses) { return given(flag) && complete_all(n, list, flag, statuses); }
static inline bool quick_Waitsome(int n, MPI_Request *list, int *count, int *indices, MPI_Status *statuses) { return complete_some(n, list, count, indices, true, statuses); }
static inline bool quick_Testsome(int n, MPI_Request *list, int *count, int *indices, MPI_Status *statuses) { return complete_some(n, list, count, indices, false, statuses); }

// If the wait must go on in Go, that gets the request in the datatype's place.
#define quick_Ssend(buf, n, type, ...) send_and_wait(buf, n, &(type), __VA_ARGS__)

static inline bool send_and_wait(const void *buf, MPI_Count count, MPI_Datatype *type, int dest, int tag, MPI_Comm comm) {
	MPI_Request request;
	if (!quick_Issend(buf, count, *type, dest, tag, comm, &request)) return false;
	if (quick_Wait(&request, MPI_STATUS_IGNORE)) return true;
	FIND(requests, request)->blocking = true;
	*type = (MPI_Datatype)request;
	return false;
}

static inline bool quick_Request_free(MPI_Request *request) {
	struct hold hold;
	if (!lock_set(&hold, 1, request, false)) return false;
	struct abi_Request *r = request_of(*request);
	bool is_done = state_of(r) == DONE && !r->persistent;
	if (is_done) finish(r, request, MPI_STATUS_IGNORE);
	return unlock_requests(&hold, is_done);
}

#endif
