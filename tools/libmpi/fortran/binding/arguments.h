// Sentinels and handles, between Fortran and C.

static inline bool is(const void *p, const void *in_mpif, const void *in_f08) { return p == in_mpif || p == in_f08; }

static void *buffer_in(void *p) {
#ifdef BUFFER_AUTOMATIC
	if (is(p, BUFFER_AUTOMATIC)) return MPI_BUFFER_AUTOMATIC;
#endif
	return is(p, IN_PLACE) ? MPI_IN_PLACE : is(p, BOTTOM) ? MPI_BOTTOM : p;
}

// A Fortran status has the layout of C's, and C ignores one or many by the same value.
static MPI_Status *status_in(void *p) { return is(p, STATUS_IGNORE) || is(p, STATUSES_IGNORE) ? MPI_STATUS_IGNORE : p; }

static int *weights_in(int *p) { return is(p, UNWEIGHTED) ? MPI_UNWEIGHTED : is(p, WEIGHTS_EMPTY) ? MPI_WEIGHTS_EMPTY : p; }

static void tell_c(MPI_Fint **mpif, MPI_F08_status **f08, void *in_mpif, void *in_f08) { *mpif = in_mpif, *f08 = in_f08; }

static __attribute__((constructor)) void publish_ignored_statuses(void) {
	tell_c(&MPI_F_STATUS_IGNORE, &MPI_F08_STATUS_IGNORE, STATUS_IGNORE);
	tell_c(&MPI_F_STATUSES_IGNORE, &MPI_F08_STATUSES_IGNORE, STATUSES_IGNORE);
}

#define HANDLE(Kind) \
	static MPI_##Kind Kind##_in(MPI_Fint f) { return PMPI_##Kind##_f2c(f); } \
	static MPI_Fint Kind##_out(MPI_##Kind c) { return PMPI_##Kind##_c2f(c); }
HANDLE(Errhandler)
HANDLE(File)
HANDLE(Info)
HANDLE(Session)

#define QUICK_HANDLE(Kind, Name, table, check) \
	static MPI_##Kind Kind##_in(MPI_Fint f) { \
		check; \
		intptr_t c = QUICK_IN(Kind, table, f); \
		return __builtin_expect(c != 0, 1) ? (MPI_##Kind)c : PMPI_##Name##_f2c(f); \
	} \
	static inline MPI_Fint Kind##_out(MPI_##Kind c) { return QUICK_OUT(Kind, c, PMPI_##Name##_c2f(c)); }
QUICK_HANDLE(Comm, Comm, comms, )
QUICK_HANDLE(Datatype, Type, datatypes, check_kind(f))
QUICK_HANDLE(Group, Group, groups, )
QUICK_HANDLE(Message, Message, messages, )
QUICK_HANDLE(Op, Op, ops, )
QUICK_HANDLE(Request, Request, requests, )
QUICK_HANDLE(Win, Win, wins, )

enum site { ON_SELF, ON_Comm, ON_File, ON_Win };

// refuse raises an error that C has not seen, through the handler of an object.
static int refuse(enum site site, const MPI_Fint *handle, int class, const char *routine, const char *cause) {
	fprintf(stderr, "MPI_%s: %s\n", routine, cause);
	if (site == ON_File) PMPI_File_call_errhandler(File_in(*handle), class);
	else if (site == ON_Win) PMPI_Win_call_errhandler(Win_in(*handle), class);
	else PMPI_Comm_call_errhandler(site == ON_Comm ? Comm_in(*handle) : MPI_COMM_SELF, class);
	return class;
}

// An array of this many handles is converted on the stack.
enum { ROOM = 256 };

// Kinds_in converts n handles into room or onto the heap; a null f gives null handles.
// Kinds_out converts them back, unless f is null, and frees them.
#define HANDLES(Kind, null) \
	static MPI_##Kind *Kind##s_in(const MPI_Fint *f, MPI_Count n, MPI_##Kind *room) { \
		MPI_##Kind *c = n <= ROOM ? room : allocate(n * sizeof *c); \
		for (MPI_Count i = 0; i < n; i++) c[i] = f ? Kind##_in(f[i]) : null; \
		return c; \
	} \
	static void Kind##s_out(MPI_Fint *f, MPI_Count n, MPI_##Kind *c) { \
		for (MPI_Count i = 0; f && i < n; i++) f[i] = Kind##_out(c[i]); \
		if (n > ROOM) free(c); \
	}
HANDLES(Datatype, MPI_DATATYPE_NULL)
HANDLES(Info, MPI_INFO_NULL)
HANDLES(Request, MPI_REQUEST_NULL)

// peers returns how many datatypes MPI_Alltoallw takes for a buffer. Like neighbors, it
// leaves the error about a null communicator to the call itself.
static int peers(MPI_Fint comm, void *buffer) {
	MPI_Comm c = Comm_in(comm);
	int inter, n = 0;
	if (c != MPI_COMM_NULL && !is(buffer, IN_PLACE) && PMPI_Comm_test_inter(c, &inter) == MPI_SUCCESS)
		(inter ? PMPI_Comm_remote_size : PMPI_Comm_size)(c, &n);
	return n;
}

// neighbors returns how many datatypes MPI_Neighbor_alltoallw takes for one direction.
static int neighbors(MPI_Fint comm, bool sending) {
	MPI_Comm c = Comm_in(comm);
	int topology = MPI_UNDEFINED, n = 0, other, weighted;
	if (c != MPI_COMM_NULL) PMPI_Topo_test(c, &topology);
	if (topology == MPI_CART) {
		PMPI_Cartdim_get(c, &n);
		n *= 2;
	} else if (topology == MPI_GRAPH) {
		PMPI_Comm_rank(c, &other);
		PMPI_Graph_neighbors_count(c, other, &n);
	} else if (topology == MPI_DIST_GRAPH) {
		PMPI_Dist_graph_neighbors_count(c, sending ? &other : &n, sending ? &n : &other, &weighted);
	}
	return n;
}

// count_from_one turns C's indices into Fortran's. MPI_UNDEFINED is negative.
static inline void count_from_one(MPI_Fint *indices, int n) {
	for (int i = 0; i < n; i++) indices[i] += indices[i] >= 0;
}

ROUTINE void f_Status_f2f08(const void *from, void *to, MPI_Fint *ierror) {
	memmove(to, from, sizeof(MPI_Status));
	finish(ierror, MPI_SUCCESS);
}
