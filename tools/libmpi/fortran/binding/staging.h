// Contiguous copies of the sections that no datatype can describe, such as the operands
// of a reduction. A request's are filled when it starts, and emptied when it is seen to end.

struct copy {
	struct section of;
	bool written;
	char *data;
	// What data held at the start, or null in a blocking call. Only bytes that differ go
	// back, since the program or another request may use the rest of the section meanwhile.
	char *original;
};

enum { MAX_BUFFERS = 3 };

struct stage {
	MPI_Fint request; // first, as the key in the tree
	bool active;
	int count;
	struct copy copies[MAX_BUFFERS];
};

static pthread_mutex_t stages_lock = PTHREAD_MUTEX_INITIALIZER;
static void *stages; // a tree of those that have a request; read without the lock only to see if it is empty

static void gather_run(void *state, char *run, ptrdiff_t before) {
	struct copy *c = state;
	memcpy(c->data + before, run, c->of.run);
}

static void scatter_run(void *state, char *run, ptrdiff_t before) {
	struct copy *c = state;
	if (!c->original) memcpy(run, c->data + before, c->of.run);
	else for (ptrdiff_t i = 0; i < c->of.run; i++)
		if (c->data[before + i] != c->original[before + i]) run[i] = c->data[before + i];
}

// add_copy returns the buffer to use in place of s.
static void *add_copy(struct stage *stage, const struct section *s, bool written, bool blocking) {
	struct copy *c = &stage->copies[stage->count++];
	*c = (struct copy){*s, written, allocate(s->bytes), written && !blocking ? allocate(s->bytes) : NULL};
	return c->data;
}

static void copy_in(struct stage *stage) {
	for (struct copy *c = stage->copies; c < stage->copies + stage->count; c++) {
		each_run(&c->of, gather_run, c);
		if (c->original) memcpy(c->original, c->data, c->of.bytes);
	}
	stage->active = true;
}

static void copy_out(struct stage *stage) {
	for (struct copy *c = stage->copies; stage->active && c < stage->copies + stage->count; c++)
		if (c->written) each_run(&c->of, scatter_run, c);
	stage->active = false;
}

static void free_stage(struct stage *stage) {
	for (int i = 0; i < stage->count; i++) free(stage->copies[i].data), free(stage->copies[i].original);
	free(stage);
}

static int compare_requests(const void *a, const void *b) { return memcmp(a, b, sizeof(MPI_Fint)); }

static void keep_stage(struct stage *stage) {
	pthread_mutex_lock(&stages_lock);
	struct stage **node = tsearch(stage, &stages, compare_requests);
	if (!node) stop(MPI_ERR_NO_MEM, "no memory is left to remember an array section");
	if (*node != stage) free_stage(*node), *node = stage; // C has ended the earlier request
	pthread_mutex_unlock(&stages_lock);
}

static struct stage *take_stage(MPI_Fint request) {
	pthread_mutex_lock(&stages_lock);
	struct stage **node = tfind(&request, &stages, compare_requests), *stage = node ? *node : NULL;
	if (stage) tdelete(stage, &stages, compare_requests);
	pthread_mutex_unlock(&stages_lock);
	return stage;
}

static bool has_ended(struct stage *stage) {
	int ended = 1;
	if (stage->active) PMPI_Request_get_status(Request_in(stage->request), &ended, MPI_STATUS_IGNORE);
	return ended;
}

static inline bool any_stages(void) { return __builtin_expect(__atomic_load_n(&stages, __ATOMIC_RELAXED) != NULL, 0); }

// take_stages is for a call that may end requests. It comes first, since another thread
// may be given the handle of one that has ended. return_stages takes the result.
static __attribute__((noinline)) struct stage **take_stages(const MPI_Fint *requests, int n) {
	struct stage **taken = allocate(n > 0 ? n * sizeof *taken : 0);
	for (int i = 0; i < n; i++) taken[i] = take_stage(requests[i]);
	return taken;
}

static __attribute__((noinline)) void return_stages(struct stage **taken, const MPI_Fint *requests, int n) {
	for (int i = 0; i < n; i++) {
		if (!taken[i]) continue;
		bool freed = requests[i] != taken[i]->request;
		if (freed || has_ended(taken[i])) copy_out(taken[i]);
		(freed ? free_stage : keep_stage)(taken[i]);
	}
	free(taken);
}

// start_stages is for persistent requests that are about to start.
static __attribute__((noinline)) void start_stages(const MPI_Fint *requests, int n) {
	for (int i = 0; i < n; i++) {
		struct stage *stage = take_stage(requests[i]);
		if (!stage) continue;
		if (!stage->active) copy_in(stage);
		keep_stage(stage);
	}
}

// Nothing would see the end of a freed request, and so empty or free its copies.
ROUTINE void f_Request_free(MPI_Fint *request, MPI_Fint *ierror) {
	struct stage *stage = any_stages() ? take_stage(*request) : NULL;
	if (stage && !has_ended(stage)) {
		keep_stage(stage);
		finish(ierror, refuse(ON_SELF, NULL, MPI_ERR_REQUEST, "Request_free", "the request still uses a copy of an array section; complete it with MPI_Wait"));
		return;
	}
	MPI_Request c = Request_in(*request);
	finish(ierror, CALL(MPI_Request_free)(&c));
	*request = Request_out(c);
	if (stage) copy_out(stage), free_stage(stage);
}
