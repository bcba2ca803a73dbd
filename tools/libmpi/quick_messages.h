// Sends, receives and probes, as in internal/p2p.
//
// A receive that starts in C is a submission. It waits in a list that counts as the end
// of the engine's posted receives, and becomes one of those when anybody takes the mutex
// from Go. Until then C may give it the first message of a box, if no older receive matches
// that. Messages that no receive matches stay in their boxes: only Go keeps one,
// unless a matched probe takes it. A short synchronous send is a submission too, until its FIN.
#ifndef TANDEM_QUICK_MESSAGES_H
#define TANDEM_QUICK_MESSAGES_H

#include "quick_boxes.h"
#include "quick_objects.h"

// How many submissions C compares a message with. Past that, the engine's index is faster.
enum { SUBMISSIONS_SCANNED = 64 };

static const struct p2p_Status empty = {.Source = MPI_ANY_SOURCE, .Tag = MPI_ANY_TAG};
static const struct p2p_Status from_nobody = {.Source = MPI_PROC_NULL, .Tag = MPI_ANY_TAG};

// A transfer is the checked arguments of a send, a receive or a probe.
struct transfer {
	struct p2p_key key;
	uint64_t wild;
	int64_t peer; // a process; of a receive, only whether it is MPI_PROC_NULL
	void *buf;
	int64_t size;
	struct p2p_Held *held; // of a probe: where it takes the message to, or null
};

// Envelope.key
static inline void address(struct transfer *x, uint64_t context, int source, int tag) {
	x->wild = (source == MPI_ANY_SOURCE ? p2p_sourceMask : 0) | (tag == MPI_ANY_TAG ? p2p_tagMask : 0);
	x->key = (struct p2p_key){context, (uint64_t)tag << 32 | ((uint64_t)source << 8 & p2p_sourceMask) | x->wild};
}

// Comm.CanSend and Comm.CanRecv, which here let MPI_PROC_NULL pass.
static inline bool route(struct transfer *x, const struct abi_Comm *comm, int rank, int tag, bool receives) {
	if (!comm || LOAD(&comm->Comm->freed) || !tandem_quick.untyped || (tag < 0 && !(receives && tag == MPI_ANY_TAG))) return false;
	const struct comm_Comm *c = &comm->Comm->base;
	if ((uint64_t)rank < (uint64_t)c->Peers.len)
		x->peer = c->Peers.at[rank];
	else if (rank == MPI_PROC_NULL || (receives && rank == MPI_ANY_SOURCE))
		x->peer = rank;
	else
		return false;
	address(x, c->Context + comm_PointToPoint, receives ? rank : c->Rank, tag);
	return true;
}

static inline bool lay(struct transfer *x, const void *buf, MPI_Count count, MPI_Datatype type) {
	x->size = run_size(buf, count, type);
	x->buf = x->size ? (void *)buf : NULL;
	return x->size >= 0;
}

static inline bool outgoing(struct transfer *x, const struct abi_Comm *c, const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag) {
	return route(x, c, dest, tag, false) && lay(x, buf, count, type);
}

static inline bool incoming(struct transfer *x, const struct abi_Comm *c, void *buf, MPI_Count count, MPI_Datatype type, int source, int tag) {
	return route(x, c, source, tag, true) && lay(x, buf, count, type);
}

// lock_engine looks at the switch again, which those who hold the mutex may have turned.
// It leaves the engine alone while another thread waits in it.
static inline struct biased_owner *lock_engine(void) {
	struct biased_owner *owner = lock(&LOOP->mu);
	return owner && (LOOP->waiters || !is_open()) ? unlock(owner, false), NULL : owner;
}

// shared_memory returns the transport that has boxes, if there is one.
static inline struct sm_module *shared_memory(void) { return LOOP->spins || LOAD(&LOOP->oversubscribed) ? LOOP->transports.at[0].value : NULL; }

// is_calm reports whether shared memory is all that Go would poll, but for idle networks, and it would not yield.
static inline bool is_calm(void) {
	const struct progress_Loop *l = LOOP;
	return l->spins && !((l->pending - l->standing) | l->openSends | l->pollers.len | l->armed) && !(l->standing && LOAD(&l->bell->stirred));
}

// is_silent reports whether a poll in Go would find nothing.
static inline bool is_silent(void) {
	if (!is_calm() || LOOP->standing) return false;
	const struct sm_module *t = LOOP->transports.at[0].value;
	for (int64_t i = 0; i < t->inboxes.len; i++)
		if (has_record(&t->inboxes.at[i])) return false;
	return !has_queued(t);
}

// count_idle is Loop.PollLocked for a poll that has found nothing, unless that has more to do.
static inline bool count_idle(void) {
	struct p2p_Engine *e = tandem_quick.engine;
	if (e->outbox.awaited.len || e->departures.seen || (uint64_t)e->Loop.idlePolls % progress_briskPolls == progress_briskPolls - 2) return false;
	e->Loop.idlePolls++;
	return true;
}

static inline struct p2p_peer *near(int64_t process) {
	const struct p2p_Engine *e = tandem_quick.engine;
	uint64_t i = (uint64_t)(process - e->firstPeer);
	return i < (uint64_t)e->peers.len ? e->peers.at[i] : NULL;
}

// Engine.trySend
static inline bool try_send(struct p2p_peer *p, struct p2p_key header, const void *data, int64_t size) {
	if (!p->neighbour.type || p->busy || !put_message(p->neighbour.value, header, data, size)) return false;
	p->traffic.SentMessages++, p->traffic.SentBytes += size;
	return true;
}

// Engine.sendShort
static inline bool send_short(const struct transfer *x) {
	struct p2p_Engine *e = tandem_quick.engine;
	if (x->peer == MPI_PROC_NULL) return true;
	struct p2p_peer *p = near(x->peer);
	if (x->size > MAX_WHOLE || !p || p->throttled) return false;
	if (e->unpolled > p2p_pollEvery) {
		if (!is_silent()) return false;
		e->unpolled = 0;
	}
	if (!try_send(p, x->key, x->buf, x->size)) return false;
	e->unpolled += p2p_messageCost + x->size;
	return true;
}

static inline bool matches(struct p2p_key pattern, uint64_t wild, struct p2p_key k) {
	return k.context == pattern.context && (k.rest | wild) == (pattern.rest | wild);
}

// may_have_come is false if the engine surely keeps no message for a pattern.
static inline bool may_have_come(const struct transfer *x) {
	int n = 0;
	for (struct list_Link_message *l = tandem_quick.engine->unexpected.order.head; l; l = l->next)
		if (n++ == p2p_scanLimit || matches(x->key, x->wild, l->Owner->entry.key)) return true;
	return false;
}

// may_be_posted is false if the engine surely has no receive for a message.
static inline bool may_be_posted(struct p2p_key k) {
	int n = 0;
	for (struct list_Link_request *l = tandem_quick.engine->posted.order.head; l; l = l->next)
		if (n++ == p2p_scanLimit || matches(l->Owner->key, l->Owner->wild, k)) return true;
	return false;
}

// submit starts a receive.
static inline bool submit(struct p2p_Submission *s, const struct transfer *x) {
	s->request.r = NULL;
	if ((s->done = x->peer == MPI_PROC_NULL)) {
		s->status = from_nobody;
		return true;
	}
	if (may_have_come(x)) return false;
	s->key = x->key, s->wild = x->wild, s->pinned = false;
	s->flat.at = x->buf, s->flat.len = s->flat.cap = x->size;
	s->link.Owner = s;
	PUSH(&tandem_quick.submissions->receives, &s->link);
	return LOOP->mu.due = true;
}

// succeed makes a submission of an operation that has succeeded at once.
static inline bool succeed(struct p2p_Submission *s) {
	s->request.r = NULL, s->status = empty;
	return s->done = true;
}

// submit_sync is Engine.sendSync, and table.add but for the request.
static bool submit_sync(struct p2p_Submission *s, const struct transfer *x) {
	struct p2p_table *active = &tandem_quick.engine->active;
	if (x->peer == MPI_PROC_NULL) return succeed(s);
	if (!x->size || x->size > transport_MaxShort - p2p_idSize || !active->free) return false;
	const struct p2p_slot *slot = &active->slots.at[active->free - 1];
	uint8_t payload[transport_MaxShort];
	s->id = (uint64_t)(active->free - 1) << 32 | slot->generation;
	memcpy(payload, &s->id, p2p_idSize), copy(payload + p2p_idSize, x->buf, x->size);
	if (!send_short(&(struct transfer){.key = {x->key.context, x->key.rest | p2p_kindSync}, .peer = x->peer, .buf = payload, .size = p2p_idSize + x->size})) return false;
	active->free = slot->next;
	s->request.r = NULL, s->done = false, s->key = x->key, s->peer = x->peer;
	s->flat.at = x->buf, s->flat.len = s->flat.cap = x->size;
	s->link.Owner = s;
	PUSH(&tandem_quick.submissions->sends, &s->link);
	return LOOP->mu.due = true;
}

// end_sync completes the submitted send that a FIN from a process is for, if there is one, as in table.remove.
static inline bool end_sync(int64_t from, struct p2p_key fin) {
	struct p2p_table *active = &tandem_quick.engine->active;
	struct list_List_Submission *sends = &tandem_quick.submissions->sends;
	int n = 0;
	for (struct list_Link_Submission *l = sends->head; l && n++ < SUBMISSIONS_SCANNED; l = l->next) {
		struct p2p_Submission *s = l->Owner;
		if (s->id != fin.context || s->peer != from || fin.rest != ((uint64_t)s->flat.len << 8 | p2p_kindFIN)) continue;
		struct p2p_slot *slot = &active->slots.at[s->id >> 32];
		slot->generation++, slot->next = active->free, active->free = (s->id >> 32) + 1;
		REMOVE(sends, l);
		return succeed(s);
	}
	return false;
}

// open_envelope makes m's header a key, and its data the program's, if m is an eager
// message or a synchronous one with its bytes. Of the second it returns the send's id.
static inline bool open_envelope(struct arrival *m, const uint8_t **id) {
	uint64_t rest = m->header.rest;
	if ((rest & p2p_sourceMask) == p2p_sourceMask || (rest & p2p_tagMask) == p2p_tagMask) return false;
	*id = NULL;
	if ((rest & p2p_kindMask) == p2p_kindEager) return true;
	if ((rest & p2p_kindMask) != p2p_kindSync || m->size <= p2p_idSize) return false;
	*id = m->data;
	m->header.rest -= p2p_kindSync, m->data += p2p_idSize, m->size -= p2p_idSize;
	return true;
}

// The FIN of Engine.acceptSync.
static bool acknowledge(struct p2p_peer *p, const uint8_t *id, uint64_t size) {
	struct p2p_key header = {0, size << 8 | p2p_kindFIN};
	memcpy(&header.context, id, p2p_idSize);
	return try_send(p, header, (uint64_t[2]){0}, sizeof(uint64_t[2]));
}

// p2p.statusOf
static inline struct p2p_Status status_of(struct p2p_key k, int64_t size) {
	return (struct p2p_Status){.Source = (k.rest & p2p_sourceMask) >> 8, .Tag = k.rest >> 32, .Bytes = size};
}

enum outcome {
	NOTHING,  // has come for a submission
	RECEIVED, // a submission is done
	PROBED,   // the probe has its status
	STUCK,    // only Go can go on
};

// accept_record ends the delivery of a record.
static inline void accept_record(struct sm_module *t, const struct sm_inbox *in, struct p2p_peer *p, const struct arrival *whole) {
	consume(t, in, whole);
	p->traffic.ReceivedMessages++, p->traffic.ReceivedBytes += whole->size;
	LOOP->idlePolls = 0;
}

// look deals with the first record of a box. Unless there is a probe, it passes over
// a message that nothing matches if no submission could be for one behind it.
static enum outcome look(struct sm_module *t, struct sm_inbox *in, const struct transfer *probe, MPI_Status *status) {
	struct arrival whole, m;
	const uint8_t *id;
	struct p2p_peer *p = near(in->rank);
	if (!p || !peek(t, in, &whole)) return STUCK;
	if ((whole.header.rest & p2p_kindMask) == p2p_kindFIN) return end_sync(in->rank, whole.header) ? accept_record(t, in, p, &whole), RECEIVED : STUCK;
	if (m = whole, !open_envelope(&m, &id) || may_be_posted(m.header)) return STUCK;

	struct list_List_Submission *receives = &tandem_quick.submissions->receives;
	bool hides = tandem_quick.submissions->sends.head;
	int n = 0;
	for (struct list_Link_Submission *l = receives->head; l; l = l->next) {
		struct p2p_Submission *s = l->Owner;
		if (matches(s->key, s->wild, m.header)) {
			if ((int64_t)m.size > s->flat.len || (id && !acknowledge(p, id, m.size))) return STUCK;
			copy(s->flat.at, m.data, m.size);
			accept_record(t, in, p, &whole);
			s->status = status_of(m.header, m.size), s->done = true;
			REMOVE(receives, l);
			return RECEIVED;
		}
		if (++n == SUBMISSIONS_SCANNED) return STUCK;
		hides |= s->key.context != m.header.context || matches(s->key, s->wild | p2p_tagMask, m.header);
	}
	if (!probe) return hides ? STUCK : NOTHING;
	if (!matches(probe->key, probe->wild, m.header)) return STUCK;
	struct p2p_Held *held = probe->held;
	if (held) {
		if (id || m.size > sizeof held->data) return STUCK;
		copy(held->data, m.data, m.size);
		held->Taken = true, held->key = m.header, held->size = m.size;
		accept_record(t, in, p, &whole);
	}
	set_status(status, status_of(m.header, m.size));
	return PROBED;
}

// poll_boxes is module.Poll for one message. One that it has probed and left comes first in the next poll too.
static inline enum outcome poll_boxes(const struct transfer *probe, MPI_Status *status) {
	struct sm_module *t = shared_memory();
	if (!t || has_queued(t)) return STUCK;
	for (int64_t left = t->inboxes.len, i = t->turn; left > 0; left--, i++) {
		if (i >= t->inboxes.len) i = 0;
		enum outcome o = has_record(&t->inboxes.at[i]) ? look(t, &t->inboxes.at[i], probe, status) : NOTHING;
		if (o != NOTHING) return t->turn = i + (o == RECEIVED || (o == PROBED && probe->held)), o;
	}
	return NOTHING;
}

// may_spin pauses between two polls of a wait, unless it is time for Go to take over.
static inline bool may_spin(int *polls) {
	if (++*polls > progress_briskPolls || !is_calm() || is_wanted(&LOOP->mu)) return false;
	relax();
	return true;
}

// is_short reports whether a receive is worth waiting for in C. One for a long message
// had better enter Go while that is on its way.
static inline bool is_short(const struct p2p_Submission *s) { return s->flat.len <= MAX_WHOLE; }

// receive is a blocking one. If it fails, it has not been posted.
static inline bool receive(const struct transfer *x, MPI_Status *status) {
	struct p2p_Submission s;
	if (!submit(&s, x)) return false;
	for (int polls = 0; !s.done;) {
		enum outcome o = poll_boxes(NULL, NULL);
		if (o == STUCK || (o == NOTHING && !(is_short(&s) && may_spin(&polls)))) {
			REMOVE(&tandem_quick.submissions->receives, &s.link);
			return false;
		}
	}
	set_status(status, s.status);
	return true;
}

static inline bool quick_Send(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	struct transfer x;
	struct biased_owner *owner;
	return outgoing(&x, comm_of(comm), buf, count, type, dest, tag) && (owner = lock_engine()) && unlock(owner, send_short(&x));
}

// has_buffer reports whether the attached buffer takes a message, as in Comm.Bsend.
static inline bool has_buffer(const struct abi_Comm *c, int64_t size) {
	// Another thread could detach the buffer, and leave it to the collector.
	const struct abi_attachment *a = !c || tandem_quick.threaded ? NULL : c->attached || c->session ? c->attached : *tandem_quick.attached;
	return a && size <= a->SendBuffer.Size;
}

static inline bool is_buffered(const void *buf, MPI_Count count, MPI_Datatype type, MPI_Comm comm) {
	const struct abi_Comm *c = comm_of(comm);
	return c && has_buffer(c, run_size(buf, count, type));
}

static inline bool quick_Bsend(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	return is_buffered(buf, count, type, comm) && quick_Send(buf, count, type, dest, tag, comm);
}

static inline bool quick_Recv(void *buf, MPI_Count count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Status *status) {
	struct transfer x;
	struct biased_owner *owner;
	return incoming(&x, comm_of(comm), buf, count, type, source, tag) && (owner = lock_engine()) && unlock(owner, receive(&x, status));
}

// If only the send has been done, Go gets the call with no destination.
#define quick_Sendrecv(out, n, type, dest, ...) send_and_receive(out, n, type, &(dest), __VA_ARGS__)
#define quick_Sendrecv_replace(buf, n, type, dest, tag, ...) send_and_receive(buf, n, type, &(dest), tag, buf, n, type, __VA_ARGS__)

static inline bool send_and_receive(const void *out, MPI_Count out_count, MPI_Datatype out_type, int *dest, int out_tag,
	void *in, MPI_Count in_count, MPI_Datatype in_type, int source, int in_tag, MPI_Comm comm, MPI_Status *status) {
	const struct abi_Comm *c = comm_of(comm);
	struct transfer x, y;
	struct biased_owner *owner;
	return outgoing(&x, c, out, out_count, out_type, *dest, out_tag) && incoming(&y, c, in, in_count, in_type, source, in_tag) &&
		(owner = lock_engine()) && unlock(owner, send_short(&x) && (*dest = MPI_PROC_NULL, receive(&y, status)));
}

// probe returns NOTHING only if it does not wait.
static inline enum outcome probe(int source, int tag, MPI_Comm comm, bool waits, struct p2p_Held *held, MPI_Status *status) {
	struct transfer x = {.held = held};
	struct biased_owner *owner;
	if (!route(&x, comm_of(comm), source, tag, true) || source == MPI_PROC_NULL || !(owner = lock_engine())) return STUCK;
	enum outcome o = may_have_come(&x) ? STUCK : RECEIVED;
	for (int polls = 0; o == RECEIVED || (o == NOTHING && waits && may_spin(&polls));) o = poll_boxes(&x, status);
	if (o == NOTHING && (waits || !is_calm() || !count_idle())) o = STUCK;
	return unlock(owner, true), o;
}

static inline bool quick_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status) { return probe(source, tag, comm, true, NULL, status) == PROBED; }

static inline bool quick_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status) {
	enum outcome o = given(flag) ? probe(source, tag, comm, false, NULL, status) : STUCK;
	return o != STUCK && SET(flag, o == PROBED);
}

// probe_matched leaves to Go a message that it finds, if it has no object to hold that.
static inline enum outcome probe_matched(int source, int tag, MPI_Comm comm, bool waits, MPI_Message *message, MPI_Status *status) {
	struct abi_Comm *c = comm_of(comm);
	if (!c || !given(message)) return STUCK;
	struct abi_slot_Message *slot = tandem_quick.threaded ? NULL : SPARE(messages);
	if (!slot) return !waits && probe(source, tag, comm, false, NULL, MPI_STATUS_IGNORE) == NOTHING ? NOTHING : STUCK;
	enum outcome o = probe(source, tag, comm, waits, &slot->value->held, status);
	if (o == PROBED) slot->value->site = &c->site, *message = (MPI_Message)REUSE(messages, slot);
	return o;
}

static inline bool quick_Mprobe(int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status) {
	return probe_matched(source, tag, comm, true, message, status) == PROBED;
}

static inline bool quick_Improbe(int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message, MPI_Status *status) {
	enum outcome o = given(flag) ? probe_matched(source, tag, comm, false, message, status) : STUCK;
	if (o == NOTHING) *message = MPI_MESSAGE_NULL;
	return o != STUCK && SET(flag, o == PROBED);
}

// held_for returns the message of a handle, if C has taken it and a buffer has room for it.
static inline struct abi_Message *held_for(const void *buf, MPI_Count count, MPI_Datatype type, const MPI_Message *message) {
	struct abi_Message *m = is_open() && !tandem_quick.threaded && given(message) ? FIND(messages, *message) : NULL;
	return m && m->held.Taken && m->held.size <= run_size(buf, count, type) ? m : NULL;
}

// abi.receiveProbed
static inline struct p2p_Status receive_held(void *buf, struct abi_Message *m, MPI_Message *message) {
	copy(buf, m->held.data, m->held.size);
	RECYCLE(messages, m);
	*message = MPI_MESSAGE_NULL;
	return status_of(m->held.key, m->held.size);
}

static inline bool quick_Mrecv(void *buf, MPI_Count count, MPI_Datatype type, MPI_Message *message, MPI_Status *status) {
	struct abi_Message *m = held_for(buf, count, type, message);
	return m && (set_status(status, receive_held(buf, m, message)), true);
}

#endif
