// For the layers whose handles are ints: MPI_Comm_fromint and its like, without a call.
#ifndef TANDEM_WIDEN_H
#define TANDEM_WIDEN_H

#include "layout_gen.h"

// The library's tables of handles. They are null until MPI has started, and if their layout is another.
extern const struct abi_Quick *const tandem_tables;

// WIDENED returns the live handle in a table whose low half is low, or 0 if the library must be asked.
#define WIDENED(table, low) ({ \
	__auto_type table_ = __atomic_load_n(&tandem_tables->table, __ATOMIC_ACQUIRE); \
	__auto_type slots_ = table_ ? __atomic_load_n(&table_->slots, __ATOMIC_ACQUIRE) : 0; \
	uint64_t index_ = (uint32_t)(low) & abi_slotMask; \
	uint64_t handle_ = __builtin_expect(slots_ && index_ < (uint64_t)slots_->len, 1) ? slots_->at[index_].handle : 0; \
	__builtin_expect((uint32_t)handle_ == (uint32_t)(low), 1) ? handle_ : 0; \
})

#endif
