// Every form of a collective, a send, a file access and a window's epoch reaches the engine whole.
#include "check.h"

static MPI_Request q;
static int out[4], in[4], next, previous;

static void reset(void) {
	for (int i = 0; i < 4; i++) out[i] = 10 * rank + i, in[i] = -1;
}

static int finish(void) { return MPI_Wait(&q, MPI_STATUS_IGNORE); }
static int once(void) { return MPI_Start(&q) || finish() || MPI_Request_free(&q); }

// FORMS makes a collective call blocking, nonblocking and persistent.
#define FORMS(name, nonblocking, holds, ...) \
	do { \
		CHECK((reset(), !MPI_##name(__VA_ARGS__)) && (holds)); \
		CHECK((reset(), !MPI_##nonblocking(__VA_ARGS__, &q)) && !finish() && (holds)); \
		CHECK((reset(), !MPI_##name##_init(__VA_ARGS__, MPI_INFO_NULL, &q)) && !once() && (holds)); \
	} while (0)

static void collectives(void) {
	int ones[] = {1, 1, 1, 1}, back[] = {3, 2, 1, 0}, bytes[] = {12, 8, 4, 0};
	MPI_Aint wide[] = {4, 0};
	MPI_Datatype I = MPI_INT, types[] = {I, I, I, I};
	FORMS(Barrier, Ibarrier, 1, WORLD);
	FORMS(Bcast, Ibcast, out[1] == 21, out, 2, I, 2, WORLD);
	FORMS(Gather, Igather, in[3] == (rank == 1 ? 30 : -1), out, 1, I, in, 1, I, 1, WORLD);
	FORMS(Gatherv, Igatherv, in[0] == (rank == 1 ? 30 : -1), out, 1, I, in, ones, back, I, 1, WORLD);
	FORMS(Scatter, Iscatter, in[0] == 10 + rank, out, 1, I, in, 1, I, 1, WORLD);
	FORMS(Scatterv, Iscatterv, in[0] == 13 - rank, out, ones, back, I, in, 1, I, 1, WORLD);
	FORMS(Allgather, Iallgather, in[3] == 30, out, 1, I, in, 1, I, WORLD);
	FORMS(Allgatherv, Iallgatherv, in[0] == 30, out, 1, I, in, ones, back, I, WORLD);
	FORMS(Alltoall, Ialltoall, in[3] == 30 + rank, out, 1, I, in, 1, I, WORLD);
	FORMS(Alltoallv, Ialltoallv, in[0] == 33 - rank, out, ones, back, I, in, ones, back, I, WORLD);
	FORMS(Alltoallw, Ialltoallw, in[0] == 33 - rank, out, ones, bytes, types, in, ones, bytes, types, WORLD);
	FORMS(Reduce, Ireduce, in[1] == (rank == 1 ? 64 : -1), out, in, 2, I, MPI_SUM, 1, WORLD);
	FORMS(Allreduce, Iallreduce, in[1] == 64, out, in, 2, I, MPI_SUM, WORLD);
	FORMS(Reduce_scatter, Ireduce_scatter, in[0] == 60 + 4 * rank, out, in, ones, I, MPI_SUM, WORLD);
	FORMS(Reduce_scatter_block, Ireduce_scatter_block, in[0] == 60 + 4 * rank, out, in, 1, I, MPI_SUM, WORLD);
	FORMS(Scan, Iscan, in[0] == 5 * rank * (rank + 1), out, in, 1, I, MPI_SUM, WORLD);
	FORMS(Exscan, Iexscan, !rank || in[0] == 5 * rank * (rank - 1), out, in, 1, I, MPI_SUM, WORLD);

	MPI_Comm ring;
	MPI_Cart_create(WORLD, 1, &size, ones, 0, &ring);
	FORMS(Neighbor_allgather, Ineighbor_allgather, in[1] == 10 * next, out, 1, I, in, 1, I, ring);
	FORMS(Neighbor_allgatherv, Ineighbor_allgatherv, in[2] == 10 * next, out, 1, I, in, ones, back, I, ring);
	FORMS(Neighbor_alltoall, Ineighbor_alltoall, in[0] == 10 * previous + 1, out, 1, I, in, 1, I, ring);
	FORMS(Neighbor_alltoallv, Ineighbor_alltoallv, in[3] == 10 * previous + 2, out, ones, back, I, in, ones, back, I, ring);
	FORMS(Neighbor_alltoallw, Ineighbor_alltoallw, in[1] == 10 * previous, out, ones, wide, types, in, ones, wide, types, ring);
}

#define ARRIVES(send) \
	do { \
		MPI_Request posted; \
		reset(), MPI_Irecv(in, 2, MPI_INT, previous, 7, WORLD, &posted), MPI_Barrier(WORLD); \
		CHECK(!(send) && !MPI_Wait(&posted, MPI_STATUS_IGNORE) && in[1] == 10 * previous + 1); \
	} while (0)
#define MESSAGE out, 2, MPI_INT, next, 7, WORLD

static void sends(void) {
	MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0);
	ARRIVES(MPI_Rsend(MESSAGE));
	ARRIVES(MPI_Irsend(MESSAGE, &q) || finish());
	ARRIVES(MPI_Issend(MESSAGE, &q) || finish());
	ARRIVES(MPI_Ibsend(MESSAGE, &q) || finish() || MPI_Buffer_flush());
	ARRIVES(MPI_Rsend_init(MESSAGE, &q) || once());
	ARRIVES(MPI_Ssend_init(MESSAGE, &q) || once());
	ARRIVES(MPI_Bsend_init(MESSAGE, &q) || once() || MPI_Buffer_iflush(&q) || finish());
	reset(), MPI_Sendrecv(out, 1, MPI_INT, next, 1, in, 1, MPI_INT, previous, 1, WORLD, MPI_STATUS_IGNORE);
	MPI_Isendrecv(in, 1, MPI_INT, next, 1, in + 1, 1, MPI_INT, previous, 1, WORLD, &q), finish();
	MPI_Isendrecv_replace(in + 1, 1, MPI_INT, next, 1, previous, 1, WORLD, &q), finish();
	CHECK(in[0] == 10 * previous && in[1] == 10 * next);
}

// KEEPS checks a write and a read, which both begin with the pointers at 0. All ranks write the same.
#define KEEPS(write, read) \
	do { \
		reset(), out[0] = __LINE__; \
		CHECK(!rewind_all(f) && !(write) && !rewind_all(f) && !(read) && in[0] == __LINE__); \
	} while (0)
#define OUT out, 1, MPI_INT
#define IN in, 1, MPI_INT

static int rewind_all(MPI_File f) {
	return MPI_Barrier(WORLD) || MPI_File_seek(f, 0, MPI_SEEK_SET) || MPI_File_seek_shared(f, 0, MPI_SEEK_SET);
}

static void files(void) {
	MPI_File f;
	MPI_Status s;
	MPI_Offset at;
	MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
	MPI_File_open(WORLD, "data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL, &f);
	CHECK(!MPI_File_set_atomicity(f, 1) && !MPI_File_get_atomicity(f, in) && in[0] == 1);
	CHECK(!MPI_File_get_amode(f, in) && in[0] == (MPI_MODE_RDWR | MPI_MODE_CREATE));
	MPI_File_set_view(f, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
	KEEPS(MPI_File_write_shared(f, OUT, &s), MPI_File_read_shared(f, IN, &s));
	KEEPS(MPI_File_iwrite_shared(f, OUT, &q) || finish(), MPI_File_iread_shared(f, IN, &q) || finish());
	KEEPS(MPI_File_write_ordered_begin(f, OUT) || MPI_File_write_ordered_end(f, out, &s), MPI_File_read_ordered(f, IN, &s));
	KEEPS(MPI_File_write_ordered(f, OUT, &s), MPI_File_read_at(f, rank, IN, &s));
	CHECK(!MPI_File_get_position_shared(f, &at) && at == 0 && !MPI_File_get_byte_offset(f, 2, &at) && at == 8);
	KEEPS(MPI_File_write(f, OUT, &s), MPI_File_read(f, IN, &s));
	KEEPS(MPI_File_iwrite(f, OUT, &q) || finish(), MPI_File_iread(f, IN, &q) || finish());
	KEEPS(MPI_File_iwrite_at(f, rank, OUT, &q) || finish(), MPI_File_iread_at(f, rank, IN, &q) || finish());
	KEEPS(MPI_File_write_at_all(f, rank, OUT, &s), MPI_File_read_at_all(f, rank, IN, &s));
	KEEPS(MPI_File_iwrite_at_all(f, rank, OUT, &q) || finish(), MPI_File_iread_at_all(f, rank, IN, &q) || finish());
	KEEPS(MPI_File_write_all_begin(f, OUT) || MPI_File_write_all_end(f, out, &s), MPI_File_iread_all(f, IN, &q) || finish());
	KEEPS(MPI_File_write_at_all_begin(f, rank, OUT) || MPI_File_write_at_all_end(f, out, &s), MPI_File_read_all_begin(f, IN) || MPI_File_read_all_end(f, in, &s));
	KEEPS(MPI_File_write_at(f, rank, OUT, &s), MPI_File_read_at_all_begin(f, rank, IN) || MPI_File_read_at_all_end(f, in, &s));
	CHECK(!MPI_File_set_size(f, 5) && !MPI_File_preallocate(f, 9) && !MPI_File_get_size(f, &at) && at == 9);
	MPI_File_close(&f);
}

static void epochs(void) {
	MPI_Win win;
	MPI_Group all, from, to;
	reset();
	MPI_Win_create(in, sizeof in, sizeof *in, MPI_INFO_NULL, WORLD, &win);
	MPI_Win_get_group(win, &all), MPI_Group_incl(all, 1, &previous, &from), MPI_Group_incl(all, 1, &next, &to);
	MPI_Win_post(from, 0, win), MPI_Win_start(to, 0, win);
	MPI_Put(OUT, next, 0, 1, MPI_INT, win);
	MPI_Win_complete(win), MPI_Win_wait(win);
	CHECK(in[0] == 10 * previous);
	MPI_Barrier(WORLD);
	MPI_Win_lock(MPI_LOCK_EXCLUSIVE, next, 0, win);
	MPI_Rput(out + 1, 1, MPI_INT, next, 1, 1, MPI_INT, win, &q), finish(), MPI_Win_flush_all(win);
	MPI_Raccumulate(out + 1, 1, MPI_INT, next, 1, 1, MPI_INT, MPI_SUM, win, &q), finish();
	MPI_Get_accumulate(out + 1, 1, MPI_INT, out + 2, 1, MPI_INT, next, 1, 1, MPI_INT, MPI_SUM, win), MPI_Win_flush_local(next, win);
	MPI_Win_flush(next, win), MPI_Rget(out + 3, 1, MPI_INT, next, 1, 1, MPI_INT, win, &q), finish();
	CHECK(out[2] == 2 * out[1] && out[3] == 3 * out[1]);
	MPI_Win_unlock(next, win), MPI_Win_free(&win);
}

int main(void) {
	start();
	next = (rank + 1) % size, previous = (rank + size - 1) % size;
	collectives();
	sends();
	files();
	epochs();
	return MPI_Finalize();
}
