// The procedures that the modules of MPICH and Open MPI hold beside MPI's own.
#ifndef STANDARD_ABI

ROUTINE MPI_Fint f_equal(MPI_Fint *a, MPI_Fint *b) { return *a == *b; }
ROUTINE MPI_Fint f_unequal(MPI_Fint *a, MPI_Fint *b) { return *a != *b; }
ROUTINE MPI_Fint f_same_handle(MPI_Fint *handle) { return *handle; }
ROUTINE void f_assign_status(void *to, const void *from) { memmove(to, from, sizeof(MPI_Status)); }

#define SIZEOF(bytes) \
	ROUTINE void f_sizeof_##bytes(void *x, MPI_Fint *size, MPI_Fint *ierror) { *size = bytes, finish(ierror, MPI_SUCCESS); }
SIZEOF(1)
SIZEOF(2)
SIZEOF(4)
SIZEOF(8)
SIZEOF(16)
SIZEOF(32)

// gfortran's description of a derived type, which a polymorphic variable points at.
struct vtab {
	int hash;
	size_t size;
	const void *extends, *initial;
	void (*copy)(const void *from, void *to);
	const void *finalize, *deallocate;
};

ROUTINE void f_copy_handle(const void *from, void *to) { memmove(to, from, sizeof(MPI_Fint)); }
ROUTINE void f_copy_pointer(const void *from, void *to) { memmove(to, from, sizeof(void *)); }
ROUTINE void f_copy_status(const void *from, void *to) { memmove(to, from, sizeof(MPI_Status)); }

// MPICH's questions about GPUs. Its MPIX_Query_cuda_support returns the answer in ierror.
ROUTINE void f_no_gpu(MPI_Fint *answer) { finish(answer, 0); }
ROUTINE void f_GPU_query_support(MPI_Fint *kind, MPI_Fint *supported, MPI_Fint *ierror) { *supported = 0, finish(ierror, MPI_SUCCESS); }

// LACKING defines an extension that a program may name, but not call.
#define LACKING(name) \
	ROUTINE void f_##name(void) { stop(MPI_ERR_UNSUPPORTED_OPERATION, "the program calls MPIX_" #name ", an extension that only its own MPI has"); }

#endif
