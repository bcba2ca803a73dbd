// The buffers of mpi_f08, which come as array descriptors. Both kinds start with the
// address of the first element, so a contiguous array costs only the look at its strides.

// gfortran's own descriptor, since version 8.
struct native {
	void *base;
	size_t offset, element;
	int version;
	signed char rank, type;
	short attribute;
	ptrdiff_t span; // the unit of the strides, in bytes
	struct {
		ptrdiff_t stride, lower, upper;
	} dim[];
};

// Its CFI_cdesc_t, which a BIND(C) routine gets. Only for such a routine does gfortran
// pass a section like a%x in place, where else it passes a copy that dies with the call.
struct cfi {
	void *base;
	size_t element;
	int version;
	signed char rank, attribute;
	signed char type, kind;
	struct {
		ptrdiff_t lower, extent, step;
	} dim[];
};

// An array that is not allocated has no address, and any bounds. Programs pass one where MPI ignores the buffer.
static inline bool native_contiguous(const struct native *a) {
	ptrdiff_t stride = 1;
	for (int d = 0; a->base && d < a->rank; stride *= a->dim[d].upper - a->dim[d].lower + 1, d++)
		if (a->dim[d].stride != stride || a->span > (ptrdiff_t)a->element) return false;
	return true;
}

static inline bool cfi_contiguous(const struct cfi *a) {
	ptrdiff_t step = a->element;
	for (int d = 0; a->base && d < a->rank; step *= a->dim[d++].extent)
		if (a->dim[d].step != step) return false;
	return true;
}

// A pointer to a%x has the span of a. A polymorphic array has that of its dynamic type, and only the element of its declared one.
static void native_section(const void *descriptor, struct section *s) {
	const struct native *a = descriptor;
	ptrdiff_t span = a->rank > 0 && a->span > 0 ? a->span : (ptrdiff_t)a->element;
	ptrdiff_t element = a->type <= COMPLEX || a->type == CHARACTER ? (ptrdiff_t)a->element : span;
	*s = (struct section){a->base, element, element};
	for (int d = 0; a->base && d < a->rank; d++) extend(s, a->dim[d].upper - a->dim[d].lower + 1, a->dim[d].stride * span);
}

static void cfi_section(const void *descriptor, struct section *s) {
	const struct cfi *a = descriptor;
	*s = (struct section){a->base, a->element, a->element};
	for (int d = 0; a->base && d < a->rank; d++) extend(s, a->dim[d].extent, a->dim[d].step);
}

ROUTINE void f_Sizeof(const struct native *x, MPI_Fint *size, MPI_Fint *ierror) {
	*size = (MPI_Fint)x->element;
	finish(ierror, MPI_SUCCESS);
}

// How long MPI uses the buffers of a routine.
enum use {
	IN_CALL,
	UNTIL_DONE,    // until the request ends
	WHILE_STARTED, // from each start of the request to its end
	UNTIL_SYNCED,  // until a call that does not name them
	AS_MEMORY,     // as plain bytes, at any time
};

// A plan describes a routine with buffers, by the positions of its arguments.
struct plan {
	const char *name;
	void *routine;
	void (*describe)(const void *descriptor, struct section *);
	enum use use;
	bool large;
	enum site site;
	int handle, request, ierror, argument_count, buffer_count;
	struct {
		int at;
		bool written;
		bool typed; // the count and datatype that follow it describe all of it, and nothing else
	} buffers[MAX_BUFFERS];
};

enum { MAX_ARGUMENTS = 14 };
typedef void any_routine(void *, void *, void *, void *, void *, void *, void *, void *, void *, void *, void *, void *, void *, void *);

// with_sections calls a routine of which a buffer may not be contiguous. Each section
// becomes a datatype if it can, and else a copy.
static void with_sections(const struct plan *p, ...) {
	void *a[MAX_ARGUMENTS] = {0};
	va_list given;
	va_start(given, p);
	for (int i = 0; i < p->argument_count; i++) a[i] = va_arg(given, void *);
	va_end(given);

	static const MPI_Count one = 1;
	struct stage *stage = memset(allocate(sizeof *stage), 0, sizeof *stage);
	MPI_Fint types[MAX_BUFFERS], code = MPI_SUCCESS, *ierror = a[p->ierror];
	int type_count = 0;
	for (int i = 0; i < p->buffer_count && code == MPI_SUCCESS; i++) {
		void **buffer = &a[p->buffers[i].at];
		struct section s;
		p->describe(*buffer, &s);
		*buffer = s.base;
		MPI_Count count = !p->buffers[i].typed ? 1 : p->large ? *(MPI_Count *)buffer[1] : *(MPI_Fint *)buffer[1];
		if (s.rank == 0 || count <= 0) continue;
		MPI_Datatype type = p->buffers[i].typed ? Datatype_in(*(MPI_Fint *)buffer[2]) : MPI_DATATYPE_NULL;
		if (p->buffers[i].typed && type == MPI_DATATYPE_NULL) continue; // ignored, or an error that C reports
		MPI_Count extent = p->buffers[i].typed ? spacing(&s, type) : 0;
		if (extent > 0 && count > s.bytes / extent) {
			code = refuse(p->site, a[p->handle], MPI_ERR_COUNT, p->name, "the array section is shorter than the count");
		} else if (extent > 0) {
			types[type_count] = Datatype_out(section_type(&s, count, type, extent));
			buffer[1] = (void *)&one, buffer[2] = &types[type_count++];
		} else if (p->use == AS_MEMORY) {
			code = refuse(p->site, a[p->handle], MPI_ERR_BUFFER, p->name, "the array section has gaps; pass a contiguous array");
		} else if (p->use == UNTIL_SYNCED) {
			code = refuse(p->site, a[p->handle], MPI_ERR_BUFFER, p->name, "the datatype reaches across gaps of the array section; pass a contiguous array");
		} else {
			*buffer = add_copy(stage, &s, p->buffers[i].written, p->use == IN_CALL);
		}
	}
	if (code == MPI_SUCCESS) {
		if (p->use != WHILE_STARTED) copy_in(stage);
		a[p->ierror] = &code;
		((any_routine *)p->routine)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13]);
	}
	while (type_count > 0) {
		MPI_Datatype type = Datatype_in(types[--type_count]);
		PMPI_Type_free(&type);
	}
	if (code == MPI_SUCCESS && stage->count > 0 && p->use != IN_CALL) {
		stage->request = *(MPI_Fint *)a[p->request];
		keep_stage(stage);
	} else {
		copy_out(stage);
		free_stage(stage);
	}
	finish(ierror, code);
}
