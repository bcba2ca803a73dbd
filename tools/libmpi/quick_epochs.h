// Locks, fences, post and start, as in internal/rma/lock.go, fence.go and pscw.go, for
// windows that lie on one node. A wait lasts as long as Loop.Spin, and then is Go's.
#ifndef TANDEM_QUICK_EPOCHS_H
#define TANDEM_QUICK_EPOCHS_H

#include "quick_access.h"

// EPOCH is a call that does all its work, the expression, under the mutex of its window w.
#define EPOCH(win, expression) ({ \
	struct rma_Window *w = window_of(win); \
	struct biased_owner *owner_ = w && !w->far ? lock_window(w) : NULL; \
	owner_ && unlock(owner_, expression); \
})

// may_wait is false if a wait would have to serve a letter in this rank's mailbox, or yield.
static inline bool may_wait(struct rma_Window *w) {
	return !(w->self->mailbox && LOAD(&w->self->mailbox->state) == rma_posted) && !LOAD(&LOOP->oversubscribed);
}

// keeps_waiting pauses between two looks, unless it is time for Go to take over.
static inline bool keeps_waiting(struct rma_Window *w, int *looks) {
	if (++*looks > progress_spins || !may_wait(w) || is_wanted(&w->mu)) return false;
	relax();
	return true;
}

// rma.weight
static inline uint64_t weight(int hold) { return hold == rma_heldExclusive ? 1 : 1ull << 32; }

// try_ticket takes a ticket only if its turn has come. proof/trylock.pml checks it.
static inline bool try_ticket(struct rma_target *t, int hold) {
	struct rma_ticketLock *l = &t->control->lock.ticketLock;
	while (t->carefree) {
		uint64_t returned = LOAD(&l->returned), taken = LOAD(&l->taken);
		if (hold == rma_heldExclusive ? taken != returned : (uint32_t)taken != (uint32_t)returned) return false;
		if (CAS(&l->taken, taken, taken + weight(hold))) return true;
	}
	return false;
}

// Window.release. No other thread of this rank can wait for a lock that the rank holds.
static inline void return_ticket(struct rma_Window *w, struct rma_target *t, int hold) {
	struct rma_windowLock *l = &t->control->lock;
	order();
	ADD(&l->ticketLock.returned, weight(hold));
	if (!LOAD(&l->sleepers)) return;
	for (struct rma_target *mate = w->targets.at; mate < w->targets.at + w->targets.len; mate++)
		if (mate != w->self && LOAD(&mate->control->asleep)) ring(mate->bell);
}

// hold.rights
static inline uint32_t rights_of(int hold) { return rma_mayAccess | rma_mayFlush | (hold == rma_unchecked ? 0 : hold << rma_holdShift); }

static inline bool may_lock(int assertion) { return assertion == MPI_MODE_NOCHECK || (!assertion && !LOAD(tandem_quick.lazyLocks)); }

// Window.Lock
static inline bool lock_one(struct rma_Window *w, struct rma_target *t, int hold) {
	struct rma_epochs *e = &w->epochs;
	if (!t || (e->access > rma_fenced && e->access != rma_locked) || t->hold != rma_unheld) return false;
	if (hold != rma_unchecked && !try_ticket(t, hold)) return false;
	order();
	e->access = rma_locked, e->locks++, t->hold = hold;
	RELEASE(&t->open, rights_of(hold));
	return true;
}

static inline bool quick_Win_lock(int type, int rank, int assertion, MPI_Win win) {
	int hold = assertion ? rma_unchecked : type == MPI_LOCK_SHARED ? rma_heldShared : rma_heldExclusive;
	return (type == MPI_LOCK_SHARED || type == MPI_LOCK_EXCLUSIVE) && EPOCH(win, may_lock(assertion) && lock_one(w, target_of(w, rank), hold));
}

// Window.Unlock
static inline bool unlock_one(struct rma_Window *w, struct rma_target *t) {
	if (!t || t->hold <= rma_inTransit || !is_settled(t) || !(t->hold == rma_unchecked ? tick(w) : count_read(w))) return false;
	RELEASE(&t->open, 0);
	if (t->hold != rma_unchecked) return_ticket(w, t, t->hold);
	t->hold = rma_unheld;
	if (--w->epochs.locks == 0) w->epochs.access = rma_idle;
	return true;
}

static inline bool quick_Win_unlock(int rank, MPI_Win win) { return EPOCH(win, unlock_one(w, target_of(w, rank))); }

// Window.releaseAll
static inline void return_tickets(struct rma_Window *w) {
	for (int64_t i = 0; i < w->epochs.heldAll; i++) return_ticket(w, &w->targets.at[i], rma_heldShared);
	w->epochs.heldAll = 0;
}

// Window.LockAll
static inline bool lock_all(struct rma_Window *w, bool checks) {
	struct rma_epochs *e = &w->epochs;
	if (e->access > rma_fenced) return false;
	for (; checks && e->heldAll < w->targets.len; e->heldAll++)
		if (!try_ticket(&w->targets.at[e->heldAll], rma_heldShared)) return return_tickets(w), false;
	order();
	e->access = rma_lockedAll;
	RELEASE(&w->open, rights_of(checks ? rma_heldAsGuest : rma_unchecked));
	return true;
}

static inline bool quick_Win_lock_all(int assertion, MPI_Win win) { return EPOCH(win, may_lock(assertion) && lock_all(w, !assertion)); }

// Window.UnlockAll
static inline bool unlock_all(struct rma_Window *w) {
	if (w->epochs.access != rma_lockedAll || !are_settled(w) || !(w->epochs.heldAll ? count_read(w) : tick(w))) return false;
	RELEASE(&w->open, 0);
	return_tickets(w);
	w->epochs.access = rma_idle;
	return true;
}

static inline bool quick_Win_unlock_all(MPI_Win win) { return EPOCH(win, unlock_all(w)); }

// Window.Fence. It changes the epochs only once all ranks have arrived, so that Go
// can begin again, but for the arrival.
static inline bool fence(struct rma_Window *w, int assertion) {
	struct rma_epochs *e = &w->epochs;
	if (assertion & ~(MPI_MODE_NOPRECEDE | MPI_MODE_NOPUT | MPI_MODE_NOSTORE | MPI_MODE_NOSUCCEED)) return false;
	if (e->exposed || e->access > rma_fenceUsed || !may_wait(w) || !are_settled(w)) return false;
	uint32_t goal = (e->fences + 1) * w->targets.len;
	order();
	if (ADD(&w->barrier->arrived, 1) == goal)
		for (struct rma_target *mate = w->targets.at; mate < w->targets.at + w->targets.len; mate++)
			if (mate != w->self) ring(mate->bell);
	bool met;
	for (int looks = 0; !(met = (int32_t)(LOAD(&w->barrier->arrived) - goal) >= 0) && keeps_waiting(w, &looks);) {}
	if ((w->arrivedInC = !met || LOAD(&w->barrier->ended))) return false;
	order();
	e->fences++, e->access = assertion & MPI_MODE_NOSUCCEED ? rma_idle : rma_fenced;
	RELEASE(&w->open, 0);
	return true;
}

static inline bool quick_Win_fence(int assertion, MPI_Win win) { return EPOCH(win, fence(w, assertion)); }

// Window.group, for other ranks than this one, in a list that has room for them.
#define LIST(w, list, group) list_targets(w, (list).at, &(list).len, (list).cap, FIND(groups, group))

static inline bool list_targets(struct rma_Window *w, struct rma_target **list, int64_t *length, int64_t room, const struct abi_Group *g) {
	if (!g || g->Group.members.len > room) return false;
	for (*length = 0; *length < g->Group.members.len; ++*length) {
		int32_t process = g->Group.members.at[*length];
		struct rma_target *t = target_of(w, process);
		if (!t || t == w->self || w->comm->Peers.at[process] != process) return false;
		list[*length] = t;
	}
	return true;
}

#define EACH(t, list) for (struct rma_target **at_ = (list).at, *t; at_ < (list).at + (list).len && (t = *at_); at_++)

// Window.Post
static inline bool post(struct rma_Window *w, MPI_Group group) {
	struct rma_epochs *e = &w->epochs;
	if (e->exposed || !LIST(w, e->origins, group)) return false;
	order();
	EACH(t, e->origins) t->exposures++, ADD(&t->out->posts, 1), ring(t->bell);
	return e->exposed = true;
}

static inline bool quick_Win_post(MPI_Group group, int assertion, MPI_Win win) {
	return !(assertion & ~(MPI_MODE_NOCHECK | MPI_MODE_NOPUT | MPI_MODE_NOSTORE)) && EPOCH(win, post(w, group));
}

// Window.Start
static inline bool start_access(struct rma_Window *w, MPI_Group group) {
	struct rma_epochs *e = &w->epochs;
	int looks = 0;
	if (e->access > rma_fenced || !LIST(w, e->targets, group)) return false;
	EACH(t, e->targets)
		while (LOAD(&t->in->posts) == t->starts)
			if (!keeps_waiting(w, &looks)) return false;
	order();
	e->access = rma_started;
	EACH(t, e->targets) t->starts++, RELEASE(&t->open, rma_mayAccess);
	return true;
}

static inline bool quick_Win_start(MPI_Group group, int assertion, MPI_Win win) { return !(assertion & ~MPI_MODE_NOCHECK) && EPOCH(win, start_access(w, group)); }

// Window.Complete
static inline bool end_access(struct rma_Window *w) {
	struct rma_epochs *e = &w->epochs;
	if (e->access != rma_started) return false;
	EACH(t, e->targets)
		if (t == w->self || !is_settled(t)) return false;
	order();
	EACH(t, e->targets) RELEASE(&t->open, 0), ADD(&t->out->completes, 1), ring(t->bell);
	e->access = rma_idle;
	return true;
}

static inline bool quick_Win_complete(MPI_Win win) { return EPOCH(win, end_access(w)); }

// Window.Wait
static inline bool end_exposure(struct rma_Window *w) {
	struct rma_epochs *e = &w->epochs;
	int looks = 0;
	if (!e->exposed) return false;
	EACH(t, e->origins)
		while (LOAD(&t->in->completes) != t->exposures)
			if (!keeps_waiting(w, &looks)) return false;
	order();
	e->exposed = false;
	return true;
}

static inline bool quick_Win_wait(MPI_Win win) { return EPOCH(win, end_exposure(w)); }

#endif
