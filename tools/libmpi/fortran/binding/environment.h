// Starting and ending.

ROUTINE void f_Init(MPI_Fint *ierror) {
	int code = CALL(Init)(NULL, NULL);
	if (code == MPI_SUCCESS) describe_compiler();
	finish(ierror, code);
}

ROUTINE void f_Init_thread(MPI_Fint *required, MPI_Fint *provided, MPI_Fint *ierror) {
	int code = CALL(Init_thread)(NULL, NULL, *required, provided);
	if (code == MPI_SUCCESS) describe_compiler();
	finish(ierror, code);
}

ROUTINE void f_Info_create_env(MPI_Fint *info, MPI_Fint *ierror) {
	MPI_Info made = MPI_INFO_NULL;
	finish(ierror, CALL(Info_create_env)(0, NULL, &made));
	*info = Info_out(made);
}

// With a null unit, this flushes all of gfortran's.
extern __attribute__((weak)) void _gfortran_flush_i4(MPI_Fint *unit);

// An abort runs no exit handlers, and the program's last words may be in a buffer.
ROUTINE void f_Abort(MPI_Fint *comm, MPI_Fint *errorcode, MPI_Fint *ierror) {
	if (_gfortran_flush_i4) _gfortran_flush_i4(NULL);
	finish(ierror, CALL(Abort)(Comm_in(*comm), *errorcode));
}

ROUTINE void f_Pcontrol(MPI_Fint *level) { CALL(Pcontrol)(*level); }

// The call itself is what makes the compiler store the variable.
ROUTINE void f_F_sync_reg(void) {}
