// A predefined handle is the address of an object, which is even. That of an object
// which the program has made points to nothing: it is the standard handle, whose low
// half has a bit to spare, made odd. So a freed one is still told from its successor.
static const handle generation = ~(handle)UINT32_MAX;

static inline word made_out(handle h) { return (word)((h & generation) | (uint32_t)h << 1 | 1); }
static inline int is_made(word h) { return h & 1; }
static inline int is_pair(word h) { return (void)h, 0; } // see MPICH's
static inline handle made_in(word h, handle fromint(int)) { return (void)fromint, (h & generation) | (uint32_t)h >> 1; }

static inline uint64_t status_bytes(const MPI_Status *s) { return s->_ucount; }
static inline int status_cancelled(const MPI_Status *s) { return s->_cancelled != 0; }

static inline void set_private(MPI_Status *s, uint32_t bytes_low, uint32_t bytes_high, int cancelled) {
	s->_ucount = (uint64_t)bytes_high << 32 | bytes_low;
	s->_cancelled = cancelled;
}
