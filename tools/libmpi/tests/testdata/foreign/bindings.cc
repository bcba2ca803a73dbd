// The parts of MPI 2's C++ bindings that reach past the C functions.
#include "../check.h"

static void sum(const void *in, void *inout, int n, const MPI::Datatype &type) { *(int *)inout += type == MPI::INT ? *(const int *)in : 100; }
static void product(const void *in, void *inout, int n, const MPI::Datatype &type) { *(int *)inout *= *(const int *)in; }

static int seen_size, seen_code;
static void note(MPI::Comm &comm, int *code, ...) { seen_size = comm.Get_size(), seen_code = *code; }

static int copy(const MPI::Comm &comm, int key, void *state, void *in, void *out, bool &keep) {
	*(void **)out = (char *)in + comm.Get_size();
	keep = true;
	return MPI::SUCCESS;
}

static int forget(MPI::Comm &comm, int key, void *value, void *state) { return *(int *)state += comm.Get_size(), MPI::SUCCESS; }

int main() {
	MPI::Init();
	rank = MPI::COMM_WORLD.Get_rank();
	MPI::Intracomm comm = MPI::COMM_WORLD.Dup();

	MPI::Op add, multiply;
	add.Init(sum, true);
	multiply.Init(product, true);
	int three = 3, x, y;
	comm.Allreduce(&three, &x, 1, MPI::INT, add);
	comm.Allreduce(&three, &y, 1, MPI::INT, multiply);
	CHECK(x == 12 && y == 81);

	char text[8], *value;
	int forgotten = 0, key = MPI::Comm::Create_keyval(copy, forget, &forgotten);
	comm.Set_attr(key, text);
	MPI::Intracomm other = comm.Dup();
	CHECK(other.Get_attr(key, &value) && value == text + 4);
	other.Free();
	CHECK(forgotten == 4);

	comm.Set_errhandler(MPI::Comm::Create_errhandler(note));
	comm.Call_errhandler(MPI::ERR_TRUNCATE);
	CHECK(seen_size == 4 && seen_code == MPI::ERR_TRUNCATE);

	comm.Set_errhandler(MPI::ERRORS_THROW_EXCEPTIONS);
	try {
		freopen("/dev/null", "w", stderr); // Open MPI, as it is usually built, complains there that it cannot throw
		comm.Send(&x, 1, MPI::INT, 9, 0);
#ifdef OPEN_MPI
		x = MPI::mpi_errno;
#endif
	} catch (MPI::Exception &e) {
		x = e.Get_error_class();
	}
	CHECK(x == MPI::ERR_RANK);
	MPI::Finalize();
}
