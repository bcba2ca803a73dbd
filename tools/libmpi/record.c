// While a job is recorded, the quick paths are off, so every call comes here. That keeps
// them free of any test for it. A call that has a quick path is then made again, with the
// paths open for it alone, and if it ends in C, Go counts it later along with others.
#define _GNU_SOURCE
#include "record.h"

#include <dlfcn.h>
#include <unwind.h>

#include "quick_objects.h"

struct recording tandem_recording;

word tandem_export(const char *name) { return (word)dlsym(RTLD_DEFAULT, name); }

struct walk {
	struct frames *frames;
	word *tops[MAX_FRAMES]; // each return address lies a little below its own
};

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *walk) {
	struct walk *w = walk;
	w->tops[w->frames->count] = (word *)_Unwind_GetCFA(context);
	w->frames->returns[w->frames->count] = _Unwind_GetIP(context);
	return ++w->frames->count == MAX_FRAMES ? _URC_END_OF_STACK : _URC_NO_REASON;
}

#ifdef __x86_64__
// No unwinder gets through Go's frames. This function tells it that its own frame is
// the one with that frame pointer, which lies beyond them.
__attribute__((visibility("hidden"))) void tandem_backtrace_from(_Unwind_Trace_Fn, void *walk, void *frame);
__asm__(".pushsection .text\n"
        ".type tandem_backtrace_from, @function\n"
        "tandem_backtrace_from:\n"
        ".cfi_startproc\n"
        "	push %rbx\n"
        "	mov %rdx, %rbx\n"
        ".cfi_def_cfa %rbx, 16\n"
        ".cfi_offset %rbp, -16\n"
        "	call _Unwind_Backtrace@PLT\n"
        "	pop %rbx\n"
        ".cfi_def_cfa %rsp, 8\n"
        "	ret\n"
        ".cfi_endproc\n"
        ".popsection");

void tandem_unwind(struct frames *f, void *frame) { tandem_backtrace_from(note_frame, &(struct walk){.frames = f}, frame); }
static word cycles(void) { return __builtin_ia32_rdtsc(); }
#else
void tandem_unwind(struct frames *f, void *frame) { (void)f, (void)frame; }
static word cycles(void) { return 0; } // there are no quick paths to time
#endif

// Unwinding takes microseconds, so two caches stand in for it. Where a function's arguments lie
// tells the place on the stack that holds the program's return address, and that tells the site.
// A wrong place holds no known address. Threads share the caches, so an entry is one word:
// most of a hash, and a value that is not 0.
enum { VALUE_BITS = 20, VALUES = 1 << VALUE_BITS, PROBES = 4 };

static uint64_t hash(word address, int id) { return ((uint64_t)address * MAX_FUNCTIONS + id) * 0x9e3779b97f4a7c15; }
static uint64_t *entry(uint64_t *cache, uint64_t key, int probe) { return &cache[((key >> 52) + probe) % CACHE_SIZE]; }

static inline word recall(uint64_t *cache, uint64_t key) {
	for (int probe = 0; probe < PROBES; probe++) {
		uint64_t rest = __atomic_load_n(entry(cache, key, probe), __ATOMIC_RELAXED) ^ (key & -(uint64_t)VALUES);
		if (rest < VALUES) return rest;
	}
	return 0;
}

static void remember(uint64_t *cache, uint64_t key, word value) {
	int probe = 0;
	for (uint64_t held; probe < PROBES - 1 && (held = LOAD(entry(cache, key, probe))) && (held ^ key) >= VALUES;) probe++;
	if (0 < value && value < VALUES) STORE(entry(cache, key, probe), (key & -(uint64_t)VALUES) | value);
}

// A place counts words from the arguments, plus this. A site is kept plus 2, since it may be -1.
enum { PLACE_BIAS = 64, SITE_BIAS = 2 };

__attribute__((noinline)) static word find_site(int id, word *args) {
	struct frames f = {0};
	struct walk w = {.frames = &f};
	_Unwind_Backtrace(note_frame, &w);
	tandem_in_go(tandemLocate, id, (word *)&f);
	for (word *place = f.index < 0 ? NULL : w.tops[f.index] - 1; place >= args - PLACE_BIAS; place--) {
		if (*place != f.returns[f.index]) continue;
		remember(tandem_recording.places, hash((word)args, id), place - args + PLACE_BIAS);
		remember(tandem_recording.sites, hash(*place, id), f.site + SITE_BIAS);
		break;
	}
	return f.site;
}

static inline word site_of(int id, word *args) {
	word place = recall(tandem_recording.places, hash((word)args, id));
	word site = place ? recall(tandem_recording.sites, hash(args[place - PLACE_BIAS], id)) : 0;
	return site ? site - SITE_BIAS : find_site(id, args);
}

static int enter(int id, word *args, word site, struct recorded_call *begun) {
	return tandem_in_go(tandemEnterRecorded, id, (word[]){(word)args, site, (word)begun});
}

// In a burst, like calls are counted as one, which spares Go most of the work for a tight
// loop. Only who waited for whom is blurred, by some microseconds. These are cycles.
enum { LONGEST_BURST = 1 << 15, LONGEST_PAUSE = 1 << 10 };

// keep takes the entry after the last, whose call has just ended.
static inline void keep(struct recording *r, struct recorded_call *c) {
	uint8_t *recent = &r->recent[(uint64_t)(c->site + 5 * c->facts[RANK]) % RECENT_CALLS];
	struct recorded_call *first = &r->calls[*recent];
	word pause = c->began - r->last;
	r->last = c->ended;
	if (c->ended >= r->until || pause > LONGEST_PAUSE) {
		r->open = r->count, r->until = c->ended + LONGEST_BURST;
	} else if (r->open <= *recent && first < c && first->site == c->site && first->facts[COUNT] == c->facts[COUNT] &&
		first->facts[DATATYPE] == c->facts[DATATYPE] && first->facts[RANK] == c->facts[RANK] && first->facts[OBJECT] == c->facts[OBJECT]) {
		word time = c->ended - c->began;
		first->repeats++, first->time += time;
		if (time > first->longest) first->longest = time;
		return;
	}
	c->repeats = c->time = c->longest = 0;
	*recent = r->count;
	if (++r->count == KEPT_CALLS) enter(-1, NULL, -1, NULL);
}

int tandem_record(int id, word *a) {
	struct recording *r = &tandem_recording;
	if (r->goroutine != tandem_goroutine) return enter(id, a, site_of(id, a), NULL);
	struct recorded_call *c = &r->calls[r->count];
	if (tandem_quick.retrying) { // the quick path has given up
		RELEASE(&tandem_quick.retrying, 0);
		return enter(id, a, c->site, c);
	}
	word site = site_of(id, a);
	const struct quick_function *f = &r->functions[id];
	if (!f->export) return enter(id, a, site, NULL);

	c->id = id, c->site = site;
#pragma GCC unroll 4
	for (int i = 0; i < FACTS; i++) c->facts[i] = f->kind == MOVES_NOTHING ? 0 : a[f->args[i]];
	RELEASE(&tandem_quick.retrying, tandem_goroutine);
	c->began = cycles();
	// What follows the arguments on the stack does no harm: see call_back in closure.h.
	int result = ((int (*)(word, ...))f->export)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12]);
	if (!tandem_quick.retrying) return result;
	c->ended = cycles();
	RELEASE(&tandem_quick.retrying, 0);
	if (f->kind == IS_COLLECTIVE) {
		const struct coll_Channel *ch = FIND(comms, c->facts[OBJECT])->Comm->channel;
		c->facts[COUNT] = (word)ch->lastPlan, c->number = ch->ledger.count;
	} else if (f->kind == IS_FENCE) {
		c->number = FIND(wins, c->facts[OBJECT])->Window->Window->epochs.fences;
	}
	keep(r, c);
	return result;
}
