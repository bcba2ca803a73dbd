// Handles, and the accessors of objects and statuses.
#ifndef TANDEM_QUICK_OBJECTS_H
#define TANDEM_QUICK_OBJECTS_H

#include <stddef.h>

#include "quick.h"

// SLOT returns the slot that a handle numbers, if there is one.
#define SLOT(table, h) ({ \
	__auto_type slots_ = LOAD(&tandem_quick.table->slots); \
	int64_t index_ = (uintptr_t)(h) & abi_slotMask; \
	slots_ && index_ < slots_->len ? &slots_->at[index_] : NULL; \
})

// table.find
#define FIND(table, h) ((uintptr_t)(h) < abi_predefinedHandles ? tandem_quick.table->named[(uintptr_t)(h)] : ({ \
	__auto_type slot_ = SLOT(table, h); \
	slot_ && slot_->handle == (uintptr_t)(h) ? slot_->value : NULL; \
}))

// table.widen
#define WIDEN(table, h) ({ \
	__auto_type slot_ = SLOT(table, h); \
	slot_ && (uint32_t)slot_->handle == (h) ? slot_->handle : (h); \
})

// SPARE returns the slot that table.reuse would take, if that has an object.
#define SPARE(table) ({ \
	__auto_type t_ = tandem_quick.table; \
	__auto_type spare_ = t_->spare.len ? &t_->slots->at[t_->spare.at[t_->spare.len - 1]] : NULL; \
	spare_ && spare_->value ? spare_ : NULL; \
})

// table.reuse, of that slot. It returns the handle.
#define REUSE(table, slot) \
	(tandem_quick.table->spare.len--, (slot)->value->object.handle = (slot)->handle = (slot)->next, (slot)->next += abi_nextGeneration, (slot)->handle)

// table.recycle
#define RECYCLE(table, value) ({ \
	__auto_type t_ = tandem_quick.table; \
	t_->slots->at[t_->spare.at[t_->spare.len++] = (value)->object.handle & abi_slotMask].handle = 0; \
})

#define local_toint(handle) ((int)(uintptr_t)(handle))

// mpiFromint
static inline bool quick_fromint(uint32_t low, void *result) {
	uintptr_t h = low;
	if (!is_open()) return false;
	switch (low >> abi_slotBits) {
	case 0: break;
	case abi_commKind: h = WIDEN(comms, h); break;
	case abi_datatypeKind: h = WIDEN(datatypes, h); break;
	case abi_groupKind: h = WIDEN(groups, h); break;
	case abi_messageKind: h = WIDEN(messages, h); break;
	case abi_opKind: h = WIDEN(ops, h); break;
	case abi_requestKind: h = WIDEN(requests, h); break;
	case abi_winKind: h = WIDEN(wins, h); break;
	default: return false;
	}
	return memcpy(result, &h, sizeof h);
}

// Ints.set, for an int or an MPI_Count.
#define SET(p, value) set(p, sizeof *(p), value)

static inline bool set(void *p, size_t width, int64_t value) {
	if (!given(p)) return false;
	if (width == sizeof value)
		*(int64_t *)p = value;
	else
		*(int *)p = value == (int)value ? value : MPI_UNDEFINED;
	return true;
}

HOT struct abi_Comm *comm_of(MPI_Comm h) { return is_open() ? FIND(comms, h) : NULL; }

static inline bool quick_Comm_rank(MPI_Comm comm, int *rank) {
	const struct abi_Comm *c = comm_of(comm);
	return c && SET(rank, c->Comm->base.Rank);
}

static inline bool quick_Comm_size(MPI_Comm comm, int *size) {
	const struct abi_Comm *c = comm_of(comm);
	return c && SET(size, c->Comm->base.Local.len);
}

static inline const struct datatype_Type *type_of(MPI_Datatype h) {
	const struct abi_Datatype *t = is_open() ? FIND(datatypes, h) : NULL;
	return t ? t->Type : NULL;
}

// run_size returns the bytes of a valid buffer if they are one run from its address on, and otherwise -1.
HOT int64_t run_size(const void *buf, MPI_Count count, MPI_Datatype h) {
	const struct abi_Datatype *d = FIND(datatypes, h);
	if (!d || !d->committed) return -1;
	const struct datatype_Type *t = d->Type;
	if (((uint64_t)count | t->size) > INT_MAX || count > t->runLimit || t->trueLB) return -1;
	int64_t size = count * t->size;
	return size <= INT_MAX && (given(buf) || !size) ? size : -1;
}

#define quick_Type_size(type, result) ({ \
	const struct datatype_Type *t_ = type_of(type); \
	t_ && SET(result, t_->size); \
})

#define quick_Type_get_extent(type, low, length) ({ \
	const struct datatype_Type *t_ = type_of(type); \
	t_ && given(length) && SET(low, t_->lb) && SET(length, t_->extent); \
})

static inline bool quick_Get_address(const void *location, MPI_Aint *address) { return is_open() && SET(address, (word)location); }

// Status.set
static inline void set_status(MPI_Status *status, struct p2p_Status from) {
	if (!given(status)) return;
	struct abi_Status to = {.source = from.Source, .tag = from.Tag, .code = status->MPI_ERROR,
		.cancelled = from.marks.Cancelled, .bytesLow = from.Bytes, .bytesHigh = from.Bytes >> 32};
	memcpy(status, &to, offsetof(struct abi_Status, bytesHigh) + sizeof to.bytesHigh);
}

// Status.setEmpty
static inline void set_empty(MPI_Status *status) {
	if (given(status)) *status = (MPI_Status){.MPI_SOURCE = MPI_ANY_SOURCE, .MPI_TAG = MPI_ANY_TAG};
}

#define quick_Get_count(status, type, count) get_count(status, type, count, sizeof *(count))

static inline bool get_count(const MPI_Status *status, MPI_Datatype type, void *count, size_t width) {
	const struct datatype_Type *t = type_of(type);
	struct abi_Status s;
	if (!t || !t->size || !given(status)) return false;
	memcpy(&s, status, sizeof s);
	int64_t bytes = (uint64_t)s.bytesHigh << 32 | s.bytesLow;
	return set(count, width, bytes % t->size ? MPI_UNDEFINED : bytes / t->size);
}

static inline bool quick_Test_cancelled(const MPI_Status *status, int *flag) {
	struct abi_Status s;
	return is_open() && given(status) && memcpy(&s, status, sizeof s) && SET(flag, s.cancelled != 0);
}

static inline bool quick_Status_get_source(const MPI_Status *s, int *source) { return is_open() && given(s) && SET(source, s->MPI_SOURCE); }
static inline bool quick_Status_get_tag(const MPI_Status *s, int *tag) { return is_open() && given(s) && SET(tag, s->MPI_TAG); }
static inline bool quick_Status_get_error(const MPI_Status *s, int *error) { return is_open() && given(s) && SET(error, s->MPI_ERROR); }

#endif
