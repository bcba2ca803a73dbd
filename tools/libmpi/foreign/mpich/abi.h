// The handle of an object that the program has made is the standard handle as an
// int, with the sign bit set. So it is its own Fortran handle, as MPICH's macros assume.
static inline word made_out(handle h) { return (int)h | INT_MIN; }
static inline int is_made(word h) { return h < 0; }
static inline int is_pair(word h) { return (h & ~7) == MPI_FLOAT_INT; } // such a predefined datatype has that bit too
static inline handle made_in(word h, handle fromint(int)) { return fromint(h & INT_MAX); }

static inline uint64_t status_bytes(const MPI_Status *s) { return (uint64_t)(s->count_hi_and_cancelled >> 1) << 32 | s->count_lo; }
static inline int status_cancelled(const MPI_Status *s) { return s->count_hi_and_cancelled & 1; }

static inline void set_private(MPI_Status *s, uint32_t bytes_low, uint32_t bytes_high, int cancelled) {
	s->count_lo = bytes_low;
	s->count_hi_and_cancelled = bytes_high << 1 | cancelled;
}
