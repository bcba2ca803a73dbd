// Handles, error codes, statuses and strings: what is too rare to inline.
#include "layer.h"

#include <stdio.h>

struct predefined buckets[1 << BUCKET_BITS];

struct predefined *find(word h) {
	size_t i = bucket_of(h);
	while (buckets[i].foreign != h && buckets[i].foreign) i = (i + 1) % (1 << BUCKET_BITS);
	return &buckets[i];
}

handle search_in(word h) {
	handle standard = find(h)->standard;
	return standard ? standard : unusual_in(h);
}

// Open MPI's addresses are known only now: an executable has its own copy of each
// object that it names, and the loader has pointed named at those.
__attribute__((constructor)) static void fill_buckets(void) {
	for (const struct predefined *p = named; p->foreign; p++) *find(p->foreign) = *p;
}

void *allocate(size_t size) {
	void *p = calloc(1, size);
	if (!p) {
		fprintf(stderr, "tandem: no memory for %zu bytes to convert the arguments of an MPI call\n", size);
		Tandem_Abort(STD_COMM_WORLD, STD_ERR_NO_MEM);
	}
	return p;
}

// The codes that a program adds lie above MPI_ERR_LASTCODE. Where that is higher
// than the standard's, two ranges of this length trade places.
enum { ADDED_CODES = 1 << 28, ADDED_SHIFT = MPI_ERR_LASTCODE - STD_ERR_LASTCODE };

static word shift_added(word code) {
	if (ADDED_SHIFT < 0) return code;
	if (code > STD_ERR_LASTCODE && code <= STD_ERR_LASTCODE + ADDED_CODES) return code + ADDED_SHIFT;
	if (code > MPI_ERR_LASTCODE && code <= MPI_ERR_LASTCODE + ADDED_CODES) return code - ADDED_SHIFT;
	return code;
}

word nonzero_code_in(word code) { return class_in(shift_added(code)); }
word nonzero_code_out(word code) { return shift_added(class_out(code)); }

int unsupported(const char *name) {
	fprintf(stderr, "%s: Tandem does not have this extension; see docs/prebuilt.md\n", name);
	Tandem_Comm_call_errhandler(STD_COMM_WORLD, STD_ERR_UNSUPPORTED_OPERATION);
	return MPI_ERR_UNSUPPORTED_OPERATION;
}

struct status *status_in(struct status *s, const MPI_Status *given) {
	if (!is_status(given)) return NULL;
	uint64_t bytes = status_bytes(given);
	*s = (struct status){rank_in(given->MPI_SOURCE), tag_in(given->MPI_TAG), code_in(given->MPI_ERROR),
		status_cancelled(given), (uint32_t)bytes, (uint32_t)(bytes >> 32), {0}};
	return s;
}

void whole_status_out(const struct status *s, MPI_Status *to) {
	if (!is_status(to)) return;
	envelope_out(s, to);
	to->MPI_ERROR = code_out(s->error);
}

// A status has one layout in C and in all of Fortran's bindings.
int copy_status(const void *from, void *to) {
	if (!is_status(from) || !is_status(to)) return code_out(Tandem_Status_c2f(NULL, NULL));
	memmove(to, from, sizeof(MPI_Status));
	return MPI_SUCCESS;
}

void text_out(const char *text, char *to, size_t size, int *length) {
	size_t n = strnlen(text, size - 1);
	memcpy(to, text, n);
	to[n] = 0;
	if (length) *length = (int)n;
}
