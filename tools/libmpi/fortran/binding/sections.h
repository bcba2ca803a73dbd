// Array sections. MPI treats one as if its elements lay next to each other.

enum { MAX_RANK = 15 };

// A section is runs of bytes. Without dimensions it is one run, and so contiguous.
struct section {
	char *base;
	ptrdiff_t run, bytes; // of one run, and of all
	int rank;
	struct dimension {
		ptrdiff_t extent, step;
	} dim[MAX_RANK];
};

// extend adds the next outer dimension.
static void extend(struct section *s, ptrdiff_t extent, ptrdiff_t step) {
	s->bytes *= extent > 0 ? extent : 0;
	if (s->bytes == 0) s->rank = 0;
	else if (s->rank == 0 && step == s->run) s->run *= extent;
	else if (extent > 1) s->dim[s->rank++] = (struct dimension){extent, step};
}

// each_run calls visit with every run in order, and with the bytes before it.
static void each_run(const struct section *s, void (*visit)(void *state, char *run, ptrdiff_t before), void *state) {
	ptrdiff_t index[MAX_RANK] = {0};
	char *at = s->base;
	for (ptrdiff_t before = 0; before < s->bytes; before += s->run) {
		visit(state, at, before);
		for (int d = 0; d < s->rank; d++) {
			at += s->dim[d].step;
			if (++index[d] < s->dim[d].extent) break;
			at -= index[d] * s->dim[d].step;
			index[d] = 0;
		}
	}
}

// spacing returns the extent of type if each run of s holds whole items of it, or else 0.
static MPI_Count spacing(const struct section *s, MPI_Datatype type) {
	MPI_Count lb, extent, first, span;
	if (PMPI_Type_get_extent_x(type, &lb, &extent) != MPI_SUCCESS || PMPI_Type_get_true_extent_x(type, &first, &span) != MPI_SUCCESS) return 0;
	return extent > 0 && first >= 0 && first + span <= extent && s->run % extent == 0 ? extent : 0;
}

// section_type returns a committed datatype for the first count items of s, whose
// spacing is extent. As a number has digits, it has some whole slices in each dimension.
static MPI_Datatype section_type(const struct section *s, MPI_Count count, MPI_Datatype type, MPI_Count extent) {
	struct dimension dim[MAX_RANK + 1] = {{s->run / extent, extent}};
	memcpy(dim + 1, s->dim, s->rank * sizeof *dim);
	MPI_Datatype slice[MAX_RANK + 1] = {type}, parts[MAX_RANK + 1], whole;
	MPI_Count items[MAX_RANK + 1] = {1};
	for (int d = 0; d < s->rank; d++) {
		PMPI_Type_create_hvector_c(dim[d].extent, 1, dim[d].step, slice[d], &slice[d + 1]);
		items[d + 1] = items[d] * dim[d].extent;
	}
	int n = 0, ones[MAX_RANK + 1];
	MPI_Aint starts[MAX_RANK + 2] = {0};
	for (int d = s->rank; d >= 0; count %= items[d--]) {
		MPI_Count slices = count / items[d];
		if (slices > 0) {
			PMPI_Type_create_hvector_c(slices, 1, dim[d].step, slice[d], &parts[n]);
			ones[n] = 1, starts[n + 1] = starts[n] + slices * dim[d].step;
			n++;
		}
		if (d > 0) PMPI_Type_free(&slice[d]);
	}
	PMPI_Type_create_struct(n, ones, starts, parts, &whole);
	PMPI_Type_commit(&whole);
	while (n > 0) PMPI_Type_free(&parts[--n]);
	return whole;
}
