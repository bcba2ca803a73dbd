// The collectives with equal blocks, and the v forms, also among neighbours. C takes one only if Go has checked and planned the
// same call before, as in internal/coll/cache.go, and a nonblocking one only if it ends at once.
#ifndef TANDEM_QUICK_COLLECTIVES_H
#define TANDEM_QUICK_COLLECTIVES_H

#include "quick_requests.h"

// A side is a buffer with one block, or with one for each rank or neighbour.
struct side {
	const void *buf;
	MPI_Count count;
	MPI_Datatype type;
	bool each;
	const void *counts, *displs; // of a v form
	int width;                   // of their elements, and otherwise 0
};

struct call {
	MPI_Comm comm;
	int kind, root;
	MPI_Op op;
	struct side send, recv;
};

static inline bool lists(const void *given_list, int width, const int64_t *planned, int64_t n) {
	for (int64_t i = 0; given(given_list) && i < n; i++)
		if ((width == sizeof(int) ? ((const int *)given_list)[i] : ((const int64_t *)given_list)[i]) != planned[i]) return false;
	return given(given_list);
}

// layoutKey.is
static inline bool has_layout(const struct coll_layoutKey *k, const struct side *s) {
	return k->displs.len == k->counts.len && lists(s->counts, s->width, k->counts.at, k->counts.len) && lists(s->displs, s->width, k->displs.at, k->displs.len);
}

// outline.is, which also finds the memory. A plan has no type for a buffer that this rank ignores.
HOT bool fits(const struct coll_outline *o, const struct coll_layoutKey *layout, const struct side *s, int64_t ranks, uint8_t **mem) {
	*mem = o->length ? (uint8_t *)((word)s->buf - o->origin) : NULL;
	if (!o->of) return true;
	if (!given(s->buf)) return false;
	if (s->width ? !has_layout(layout, s) : (uint64_t)s->count > INT_MAX || s->count * (s->each ? ranks : 1) != o->count || o->origin) return false;
	const struct abi_Datatype *t = FIND(datatypes, s->type);
	return t && t->committed && t->Type == o->of;
}

// Channel.planFor
static inline struct coll_plan *find_plan(const struct coll_Channel *ch, const struct call *c, int form, const struct comm_Comm *comm, uint8_t *mems[2]) {
	const struct comm_Neighbours *near = c->kind >= coll_NeighborAllgather ? comm->Neighbours : NULL;
	int64_t out = near ? near->Destinations.len : comm->Peers.len, in = near ? near->Sources.len : comm->Peers.len;
	const struct abi_Op *op = c->op == MPI_OP_NULL ? NULL : FIND(ops, c->op);
	bool in_place = (c->kind == coll_Scatter || c->kind == coll_Scatterv ? c->recv.buf : c->send.buf) == MPI_IN_PLACE;
	for (int64_t i = 0; ch->cache && i < ch->cache->plans[c->kind].len; i++) {
		struct coll_plan *p = ch->cache->plans[c->kind].at[i];
		const struct coll_key *k = &p->key;
		if (k->form != form || k->root != c->root || k->op != (op ? op->Op : NULL) || k->lenient != (!op && c->kind != coll_Barrier) ||
			(k->inPlace && !in_place) || k->bothGroups || k->terms || k->name.len ||
			!fits(&k->send, &k->layouts[0], &c->send, out, &mems[0]) || !fits(&k->recv, &k->layouts[1], &c->recv, in, &mems[1]))
			continue;
		int64_t gap = (word)mems[0] - (word)mems[1];
		if (k->gap == (gap >= k->recv.length || -gap >= k->send.length ? INT64_MIN : gap)) return p;
	}
	return NULL;
}

static bool run_call(const struct call *c, int form) {
	const struct abi_Comm *comm = comm_of(c->comm);
	if (c->recv.count > lanes_maxInline || c->send.count > lanes_maxInline) return false;
	if (!comm || LOAD(&comm->Comm->freed) || comm->Comm->base.Inter) return false;
	struct coll_Channel *ch = comm->Comm->channel;
	struct biased_owner *owner = lock(&ch->mu);
	if (!owner) return false;
	uint8_t *mems[2];
	struct coll_plan *p = find_plan(ch, c, form, &comm->Comm->base, mems);
	return unlock(owner, p && run_plan(ch, p, mems, form == coll_blocking));
}

static inline bool run_blocking(const struct call *c) { return run_call(c, coll_blocking); }

static inline bool run_nonblocking(const struct call *c, MPI_Request *request) {
	struct abi_Comm *comm = comm_of(c->comm);
	return comm && START(&comm->site, request, run_call(c, coll_nonblocking) && succeed(s));
}

// These take the arguments of either form: what is left over is the request.
#define CALL(comm, kind, root, op, send, recv, ...) \
	FIRST(__VA_OPT__(run_nonblocking,) run_blocking)(&(struct call){comm, coll_##kind, root, op, {UNWRAP send}, {UNWRAP recv}} __VA_OPT__(,) __VA_ARGS__)
#define FIRST(first, ...) first
#define UNWRAP(...) __VA_ARGS__
#define EQUAL(buf, n, type, each) (buf, n, type, each, NULL, NULL, 0)
#define COUNTED(buf, counts, displs, type) (buf, 0, type, false, counts, displs, sizeof *(counts))
#define NONE EQUAL(NULL, 0, MPI_DATATYPE_NULL, false)
#define MOVE(kind, each_out, each_in, root, out, n, type, in, m, its, comm, ...) \
	CALL(comm, kind, root, MPI_OP_NULL, EQUAL(out, n, type, each_out), EQUAL(in, m, its, each_in), __VA_ARGS__)
#define REDUCE(kind, each, root, out, in, n, type, op, comm, ...) \
	CALL(comm, kind, root, op, EQUAL(out, n, type, each), EQUAL(in, n, type, each && out == MPI_IN_PLACE), __VA_ARGS__)
#define GATHER_COUNTED(kind, out, n, type, in, counts, displs, its, comm, ...) \
	CALL(comm, kind, 0, MPI_OP_NULL, EQUAL(out, n, type, false), COUNTED(in, counts, displs, its), __VA_ARGS__)
#define SWAP_COUNTED(kind, out, ns, from, type, in, counts, displs, its, comm, ...) \
	CALL(comm, kind, 0, MPI_OP_NULL, COUNTED(out, ns, from, type), COUNTED(in, counts, displs, its), __VA_ARGS__)

#define quick_Barrier(comm, ...) CALL(comm, Barrier, 0, MPI_OP_NULL, NONE, NONE, __VA_ARGS__)
#define quick_Bcast(buf, n, type, root, comm, ...) CALL(comm, Bcast, root, MPI_OP_NULL, NONE, EQUAL(buf, n, type, false), __VA_ARGS__)
#define quick_Gather(out, n, type, in, m, its, root, ...) MOVE(Gather, false, true, root, out, n, type, in, m, its, __VA_ARGS__)
#define quick_Scatter(out, n, type, in, m, its, root, ...) MOVE(Scatter, true, false, root, out, n, type, in, m, its, __VA_ARGS__)
#define quick_Allgather(...) MOVE(Allgather, false, true, 0, __VA_ARGS__)
#define quick_Alltoall(...) MOVE(Alltoall, true, true, 0, __VA_ARGS__)
#define quick_Reduce(out, in, n, type, op, root, ...) REDUCE(Reduce, false, root, out, in, n, type, op, __VA_ARGS__)
#define quick_Allreduce(...) REDUCE(Allreduce, false, 0, __VA_ARGS__)
#define quick_Reduce_scatter_block(...) REDUCE(ReduceScatterBlock, true, 0, __VA_ARGS__)
#define quick_Scan(...) REDUCE(Scan, false, 0, __VA_ARGS__)
#define quick_Exscan(...) REDUCE(Exscan, false, 0, __VA_ARGS__)
#define quick_Gatherv(out, n, type, in, counts, displs, its, root, comm, ...) \
	CALL(comm, Gatherv, root, MPI_OP_NULL, EQUAL(out, n, type, false), COUNTED(in, counts, displs, its), __VA_ARGS__)
#define quick_Scatterv(out, counts, displs, type, in, m, its, root, comm, ...) \
	CALL(comm, Scatterv, root, MPI_OP_NULL, COUNTED(out, counts, displs, type), EQUAL(in, m, its, false), __VA_ARGS__)
#define quick_Allgatherv(...) GATHER_COUNTED(Allgatherv, __VA_ARGS__)
#define quick_Alltoallv(...) SWAP_COUNTED(Alltoallv, __VA_ARGS__)
#define quick_Neighbor_allgather(...) MOVE(NeighborAllgather, false, true, 0, __VA_ARGS__)
#define quick_Neighbor_alltoall(...) MOVE(NeighborAlltoall, true, true, 0, __VA_ARGS__)
#define quick_Neighbor_allgatherv(...) GATHER_COUNTED(NeighborAllgatherv, __VA_ARGS__)
#define quick_Neighbor_alltoallv(...) SWAP_COUNTED(NeighborAlltoallv, __VA_ARGS__)

#define quick_Ibarrier(...) quick_Barrier(__VA_ARGS__)
#define quick_Ibcast(...) quick_Bcast(__VA_ARGS__)
#define quick_Igather(...) quick_Gather(__VA_ARGS__)
#define quick_Iscatter(...) quick_Scatter(__VA_ARGS__)
#define quick_Iallgather(...) quick_Allgather(__VA_ARGS__)
#define quick_Ialltoall(...) quick_Alltoall(__VA_ARGS__)
#define quick_Ireduce(...) quick_Reduce(__VA_ARGS__)
#define quick_Iallreduce(...) quick_Allreduce(__VA_ARGS__)
#define quick_Ireduce_scatter_block(...) quick_Reduce_scatter_block(__VA_ARGS__)
#define quick_Iscan(...) quick_Scan(__VA_ARGS__)
#define quick_Iexscan(...) quick_Exscan(__VA_ARGS__)
#define quick_Igatherv(...) quick_Gatherv(__VA_ARGS__)
#define quick_Iscatterv(...) quick_Scatterv(__VA_ARGS__)
#define quick_Iallgatherv(...) quick_Allgatherv(__VA_ARGS__)
#define quick_Ialltoallv(...) quick_Alltoallv(__VA_ARGS__)
#define quick_Ineighbor_allgather(...) quick_Neighbor_allgather(__VA_ARGS__)
#define quick_Ineighbor_alltoall(...) quick_Neighbor_alltoall(__VA_ARGS__)
#define quick_Ineighbor_allgatherv(...) quick_Neighbor_allgatherv(__VA_ARGS__)
#define quick_Ineighbor_alltoallv(...) quick_Neighbor_alltoallv(__VA_ARGS__)

#endif
