// Starting and ending.

ROUTINE void f_Init(MPI_Fint *ierror) {
	int code = CALL(MPI_Init)(NULL, NULL);
	if (code == MPI_SUCCESS) describe_compiler();
	finish(ierror, code);
}

ROUTINE void f_Init_thread(MPI_Fint *required, MPI_Fint *provided, MPI_Fint *ierror) {
	int code = CALL(MPI_Init_thread)(NULL, NULL, *required, provided);
	if (code == MPI_SUCCESS) describe_compiler();
	finish(ierror, code);
}

ROUTINE void f_Info_create_env(MPI_Fint *info, MPI_Fint *ierror) {
	MPI_Info made = MPI_INFO_NULL;
	finish(ierror, CALL(MPI_Info_create_env)(0, NULL, &made));
	*info = Info_out(made);
}

// With a null unit, this flushes all of gfortran's.
extern __attribute__((weak)) void _gfortran_flush_i4(MPI_Fint *unit);

static void *flush_units(void *unused) {
	_gfortran_flush_i4(NULL);
	return NULL;
}

// An abort runs no exit handlers, and the program's last words may be in a buffer. A unit
// stays locked if the call is part of a WRITE statement, so another thread waits for it.
ROUTINE void f_Abort(MPI_Fint *comm, MPI_Fint *errorcode, MPI_Fint *ierror) {
	pthread_t flusher;
	if (_gfortran_flush_i4 && pthread_create(&flusher, NULL, flush_units, NULL) == 0)
		pthread_timedjoin_np(flusher, NULL, &(struct timespec){time(NULL) + 3});
	finish(ierror, CALL(MPI_Abort)(Comm_in(*comm), *errorcode));
}

ROUTINE void f_Pcontrol(MPI_Fint *level) { CALL(MPI_Pcontrol)(*level); }

// The call itself is what makes the compiler store the variable.
ROUTINE void f_F_sync_reg(void) {}
