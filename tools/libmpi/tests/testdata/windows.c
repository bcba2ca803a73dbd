#include "check.h"

static void operations(MPI_Win win, long *mine, MPI_Aint base, MPI_Aint step) {
	int next = (rank + 1) % size;
	long one = 1, old, two[] = {5, 6}, got[2];
	MPI_Datatype ends;
	MPI_Request q;
	MPI_Type_vector(2, 1, 3, MPI_LONG, &ends);
	MPI_Type_commit(&ends);
	memset(mine, 0, 4 * sizeof *mine);
	MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
	CHECK(MPI_Put(&one, 1, MPI_LONG, next, base, 1, MPI_LONG, win) == MPI_ERR_RMA_SYNC);
	MPI_Win_fence(0, win);
	CHECK(MPI_Put(&one, 1, MPI_LONG, next, base + 4 * step, 1, MPI_LONG, win) == MPI_ERR_RMA_RANGE);
	MPI_Win_set_errhandler(win, MPI_ERRORS_ARE_FATAL);
	MPI_Put(two, 2, MPI_LONG, next, base, 1, ends, win);
	MPI_Put(&one, 1, MPI_LONG, next, base + step, 1, MPI_LONG, win);
	MPI_Put(NULL, 1, MPI_LONG, MPI_PROC_NULL, 0, 1, MPI_LONG, win);
	MPI_Win_fence(MPI_MODE_NOSUCCEED, win);

	MPI_Win_lock_all(0, win);
	MPI_Accumulate(&one, 1, MPI_LONG, next, base, 1, MPI_LONG, MPI_SUM, win);
	MPI_Fetch_and_op(two, &old, MPI_LONG, next, base, MPI_PROD, win);
	MPI_Fetch_and_op(NULL, got, MPI_LONG, next, base, MPI_NO_OP, win);
	MPI_Compare_and_swap(two + 1, &one, got + 1, MPI_LONG, next, base + step, win);
	MPI_Win_flush(next, win);
	CHECK(old == 6 && got[0] == 30 && got[1] == 1);
	MPI_Rget_accumulate(NULL, -1, MPI_DATATYPE_NULL, got, 2, MPI_LONG, next, base, 1, ends, MPI_NO_OP, win, &q);
	MPI_Wait(&q, MPI_STATUS_IGNORE);
	CHECK(got[0] == 30 && got[1] == 6);
	MPI_Get(got, 2, MPI_LONG, next, base + step, 2, MPI_LONG, win);
	MPI_Win_unlock_all(win);
	CHECK(got[0] == 6 && got[1] == 0);
	MPI_Win_free(&win);
	CHECK(win == MPI_WIN_NULL);
}

static void flavors(void) {
	long *mem, own[4];
	MPI_Aint bases[4];
	MPI_Win win;
	MPI_Win_allocate(sizeof own, sizeof(long), MPI_INFO_NULL, WORLD, &mem, &win);
	operations(win, mem, 0, 1);
	MPI_Win_create(own, sizeof own, 1, MPI_INFO_NULL, WORLD, &win);
	operations(win, own, 0, sizeof(long));
	MPI_Alloc_mem(sizeof own, MPI_INFO_NULL, &mem);
	MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &win);
	MPI_Win_attach(win, mem, sizeof own / 2);
	MPI_Win_attach(win, mem + 2, sizeof own / 2);
	MPI_Get_address(mem, bases + rank);
	MPI_Allgather(MPI_IN_PLACE, 0, MPI_AINT, bases, 1, MPI_AINT, WORLD);
	operations(win, mem, bases[(rank + 1) % size], sizeof(long));
	MPI_Free_mem(mem);
	FAILS(MPI_ERR_BASE, MPI_Free_mem(mem));
	FAILS(MPI_ERR_SIZE, MPI_Win_create(own, rank == 1 ? -1 : 8, 1, MPI_INFO_NULL, WORLD, &win));
}

static void hints(void) {
	char *mine, *theirs, text[8];
	int unit, found, length = sizeof text;
	MPI_Aint bytes;
	MPI_Info info, used;
	MPI_Win win;
	MPI_Info_create(&info);
	MPI_Info_set(info, "alloc_shared_noncontig", "true");
	MPI_Info_set(info, "mpi_minimum_memory_alignment", "65536");
	MPI_Info_set(info, "tandem_hugepages", "off");
	MPI_Win_allocate_shared(rank, 1, info, WORLD, &mine, &win);
	CHECK(rank == 0 || (uintptr_t)mine % 65536 == 0);
	MPI_Win_shared_query(win, 0, &bytes, &unit, &theirs);
	CHECK(bytes == 0 && theirs == NULL);
	MPI_Win_shared_query(win, MPI_PROC_NULL, &bytes, &unit, &theirs);
	CHECK(bytes == 1 && (theirs == mine) == (rank == 1));
	MPI_Win_get_info(win, &used);
	MPI_Info_get_string(used, "alloc_shared_noncontig", &length, text, &found);
	CHECK(found && !strcmp(text, "true"));
	MPI_Win_free(&win);
	MPI_Alloc_mem(1, info, &mine);
	CHECK((uintptr_t)mine % 65536 == 0);
	if (rank == 2) MPI_Info_set(info, "tandem_numa_node", "near");
	FAILS(MPI_ERR_INFO_VALUE, MPI_Win_allocate(8, 1, info, WORLD, &mine, &win));
}

static void lowest_part(void) {
	char own[32], *base;
	int unit;
	MPI_Aint bytes, want;
	MPI_Win win;
	MPI_Win_create(own, 8 * rank, 1 + rank, MPI_INFO_NULL, WORLD, &win);
	MPI_Win_shared_query(win, 1, &want, &unit, &base);
	MPI_Win_shared_query(win, MPI_PROC_NULL, &bytes, &unit, &base);
	CHECK(bytes == want && unit == 2);
	MPI_Win_free(&win);
}

static void characters(void) {
	char mine[] = {(char)(1 + rank), (char)(10 * rank)}, all[2];
	unsigned char *mem, hundred = 100, old;
	MPI_Win win;
	MPI_Allreduce(mine, all, 2, MPI_CHAR, MPI_SUM, WORLD);
	CHECK(all[0] == 10 && all[1] == 60);
	MPI_Allreduce(mine, all, 2, MPI_CHAR, MPI_MAX, WORLD);
	CHECK(all[0] == 4 && all[1] == 30);
	MPI_Win_allocate(2, 1, MPI_INFO_NULL, WORLD, &mem, &win);
	MPI_Win_fence(0, win);
	MPI_Accumulate(mine, 2, MPI_BYTE, 0, 0, 2, MPI_BYTE, MPI_SUM, win);
	MPI_Fetch_and_op(&hundred, &old, MPI_BYTE, 0, 0, MPI_SUM, win);
	MPI_Win_fence(0, win);
	CHECK(rank != 0 || (mem[0] == 410 % 256 && mem[1] == 60));
	MPI_Win_free(&win);
}

static void memory_in_use(void) {
	int *low, *middle, *high, two[] = {1, 2};
	MPI_Aint at[2];
	MPI_Datatype ends;
	MPI_Request q;
	MPI_Win win;
	MPI_Alloc_mem(64, MPI_INFO_NULL, &low);
	MPI_Alloc_mem(64, MPI_INFO_NULL, &middle);
	MPI_Alloc_mem(64, MPI_INFO_NULL, &high);
	MPI_Win_create(middle + 2, 4, 1, MPI_INFO_NULL, WORLD, &win);
	FAILS(MPI_ERR_BASE, MPI_Free_mem(middle));
	MPI_Win_free(&win);
	MPI_Get_address(low, at);
	MPI_Get_address(high, at + 1);
	MPI_Type_create_hindexed_block(2, 1, at, MPI_INT, &ends);
	MPI_Type_commit(&ends);
	MPI_Irecv(MPI_BOTTOM, 1, ends, rank, 0, WORLD, &q);
	FAILS(MPI_ERR_BASE, MPI_Free_mem(high));
	MPI_Free_mem(middle); // it lies in the type's gap
	MPI_Send(two, 2, MPI_INT, rank, 0, WORLD);
	MPI_Wait(&q, MPI_STATUS_IGNORE);
	CHECK(*low == 1 && *high == 2);
	MPI_Free_mem(low);
	MPI_Free_mem(high);
}

int main(void) {
	start();
	flavors();
	hints();
	lowest_part();
	characters();
	memory_in_use();
	return MPI_Finalize();
}
