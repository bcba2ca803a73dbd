// Routines that MPI 3.0 removed, and that old programs still call. Their addresses are INTEGERs.

// The low half of an address still gives the right differences.
ROUTINE void f_Address(void *location, MPI_Fint *address, MPI_Fint *ierror) {
	MPI_Aint whole = 0;
	finish(ierror, CALL(MPI_Get_address)(buffer_in(location), &whole));
	*address = (MPI_Fint)whole;
}

#define BOUND(name, value) \
	ROUTINE void f_Type_##name(MPI_Fint *type, MPI_Fint *result, MPI_Fint *ierror) { \
		MPI_Aint lb = 0, extent = 0; \
		finish(ierror, CALL(MPI_Type_get_extent)(Datatype_in(*type), &lb, &extent)); \
		*result = (value) == (MPI_Fint)(value) ? (MPI_Fint)(value) : MPI_UNDEFINED; \
	}
BOUND(extent, extent)
BOUND(lb, lb)
BOUND(ub, lb + extent)

static MPI_Aint *widened(const MPI_Fint *f, int n) {
	MPI_Aint *c = allocate(n > 0 ? n * sizeof *c : 0);
	for (int i = 0; i < n; i++) c[i] = f[i];
	return c;
}

ROUTINE void f_Type_hvector(MPI_Fint *count, MPI_Fint *length, MPI_Fint *stride, MPI_Fint *old, MPI_Fint *type, MPI_Fint *ierror) {
	MPI_Datatype made = MPI_DATATYPE_NULL;
	finish(ierror, CALL(MPI_Type_create_hvector)(*count, *length, *stride, Datatype_in(*old), &made));
	*type = Datatype_out(made);
}

ROUTINE void f_Type_hindexed(MPI_Fint *count, MPI_Fint *lengths, MPI_Fint *displacements, MPI_Fint *old, MPI_Fint *type, MPI_Fint *ierror) {
	MPI_Datatype made = MPI_DATATYPE_NULL;
	MPI_Aint *wide = widened(displacements, *count);
	finish(ierror, CALL(MPI_Type_create_hindexed)(*count, lengths, wide, Datatype_in(*old), &made));
	free(wide);
	*type = Datatype_out(made);
}

ROUTINE void f_Type_struct(MPI_Fint *count, MPI_Fint *lengths, MPI_Fint *displacements, MPI_Fint *old, MPI_Fint *type, MPI_Fint *ierror) {
	MPI_Datatype made = MPI_DATATYPE_NULL, room[ROOM], *types = Datatypes_in(old, *count, room);
	MPI_Aint *wide = widened(displacements, *count);
	finish(ierror, CALL(MPI_Type_create_struct)(*count, lengths, wide, types, &made));
	free(wide);
	Datatypes_out(NULL, *count, types);
	*type = Datatype_out(made);
}
