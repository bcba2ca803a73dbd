// Spawning. Only the root's commands count, so no other rank's are read.

static bool is_root(MPI_Fint comm, MPI_Fint root) {
	int rank;
	return Comm_in(comm) != MPI_COMM_NULL && PMPI_Comm_rank(Comm_in(comm), &rank) == MPI_SUCCESS && rank == root;
}

// strings_in returns a null-terminated list of n strings that lie step bytes apart.
static char **strings_in(const char *f, size_t length, size_t step, size_t n) {
	char **list = allocate((n + 1) * sizeof *list);
	for (size_t i = 0; i < n; i++) list[i] = string_in(f + i * step, length);
	list[n] = NULL;
	return list;
}

static bool blank(const char *f, size_t length) { return length == 0 || (*f == ' ' && memcmp(f, f + 1, length - 1) == 0); }

// argv_in is strings_in for a list that ends with a blank string.
static char **argv_in(const char *f, size_t length, size_t step) {
	size_t n = 0;
	while (!blank(f + n * step, length)) n++;
	return strings_in(f, length, step, n);
}

static void free_strings(char **list) {
	for (char **s = list; s && *s; s++) free(*s);
	free(list);
}

static int *errcodes_in(int *p) { return is(p, ERRCODES_IGNORE) ? MPI_ERRCODES_IGNORE : p; }

ROUTINE void f_Comm_spawn(char *command, char *argv, MPI_Fint *maxprocs, MPI_Fint *info, MPI_Fint *root, MPI_Fint *comm,
	MPI_Fint *intercomm, MPI_Fint *errcodes, MPI_Fint *ierror, size_t command_length, size_t length) {
	bool here = is_root(*comm, *root);
	char *command_c = string_in(command, here ? command_length : 0);
	char **argv_c = here && !is(argv, ARGV_NULL) ? argv_in(argv, length, length) : NULL;
	MPI_Comm made = MPI_COMM_NULL;
	finish(ierror, CALL(MPI_Comm_spawn)(command_c, argv_c, *maxprocs, here ? Info_in(*info) : MPI_INFO_NULL, *root, Comm_in(*comm), &made, errcodes_in(errcodes)));
	*intercomm = Comm_out(made);
	free(command_c);
	free_strings(argv_c);
}

// Argument j of command i is argvs(i, j).
ROUTINE void f_Comm_spawn_multiple(MPI_Fint *count, char *commands, char *argvs, MPI_Fint *maxprocs, MPI_Fint *infos, MPI_Fint *root,
	MPI_Fint *comm, MPI_Fint *intercomm, MPI_Fint *errcodes, MPI_Fint *ierror, size_t command_length, size_t length) {
	int n = is_root(*comm, *root) && *count > 0 ? *count : 0;
	char **commands_c = strings_in(commands, command_length, command_length, n);
	char ***argvs_c = is(argvs, ARGVS_NULL) ? NULL : allocate(n * sizeof *argvs_c);
	for (int i = 0; argvs_c && i < n; i++) argvs_c[i] = argv_in(argvs + i * length, length, n * length);
	MPI_Info room[ROOM], *infos_c = Infos_in(infos, n, room);
	MPI_Comm made = MPI_COMM_NULL;
	finish(ierror, CALL(MPI_Comm_spawn_multiple)(*count, commands_c, argvs_c, maxprocs, infos_c, *root, Comm_in(*comm), &made, errcodes_in(errcodes)));
	*intercomm = Comm_out(made);
	Infos_out(NULL, n, infos_c);
	for (int i = 0; argvs_c && i < n; i++) free_strings(argvs_c[i]);
	free(argvs_c);
	free_strings(commands_c);
}
