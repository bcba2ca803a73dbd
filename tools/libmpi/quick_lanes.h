// A collective that Go has planned as one short round, as in internal/coll/run.go and sm/short.go.
//
// Until all records have come, C does nothing but post its own. So if it tires of waiting,
// Go begins the call again, and stores the same bytes in the same slot. proof/reposting.pml checks this.
#ifndef TANDEM_QUICK_LANES_H
#define TANDEM_QUICK_LANES_H

#include "quick_words.h"

// How often a nonblocking call looks for the others' records. That takes about as long as
// starting it in Go and waiting there would, so ranks that keep in step never do.
enum { BRIEF_LOOKS = 16 };

static inline bool is_before(uint64_t a, uint64_t b) { return (int64_t)(a - b) < 0; }

static inline void pause_for(int pauses) {
	while (pauses-- > 0) relax();
}

// Group.look, for a writer that is far ahead. It reports whether m has read the oldest record.
static bool look_at(struct lanes_member *m, uint64_t oldest) {
	enum { TRIES = 3, PAUSES = 24 };
	for (int try = 0; is_before(m->done = LOAD(&m->lane->done), oldest + lanes_far / 2) && try < TRIES; try++) pause_for(PAUSES);
	return is_before(oldest, m->done);
}

// Group.read
static inline bool is_read(const struct lanes_Group *g, const struct lanes_posting *p) {
	for (const int32_t *reader = p->readers.at; reader < p->readers.at + p->readers.len; reader++)
		if (!is_before(p->stamp, g->members.at[*reader].done) && *reader != g->me && !look_at(&g->members.at[*reader], p->stamp)) return false;
	return true;
}

// Group.catchBatch
static void catch_batch(struct lanes_Group *g, const struct lanes_member *writer, uint64_t call) {
	enum { BATCH = 16, LOOKS = 4, PAUSES = 12, LONGEST = 4096 };
	struct lanes_slot *slots = writer->lane->slots;
	for (int look = 0; look < LOOKS; look++, pause_for(PAUSES)) {
		if (LOAD(&slots[(call + BATCH - 1) % lanes_slotCount].stamp) != (call + BATCH - 1) << lanes_stepBits) continue;
		for (int i = 0; i < BATCH - 1; i++) __builtin_prefetch(&slots[(call + i) % lanes_slotCount]);
		g->stream.calm = BATCH, g->stream.backOff = 0;
		return;
	}
	g->stream.backOff = g->stream.backOff < LONGEST / 4 ? 4 * g->stream.backOff + 4 : LONGEST;
	g->stream.calm = g->stream.backOff + 1;
}

// Group.at
static inline uint8_t *spot(const struct lanes_Group *g, struct lanes_shortSpot s, uint8_t *const mems[2], uint64_t slot) {
	return (s.base < lanes_ofScratch ? mems[s.base] : s.base == lanes_ofSlots ? g->segment.at + slot * lanes_slotSize : g->scratch.at) + s.offset;
}

// Digest.Accepts, but for the digests of ranks that have been given an error.
static inline bool accepts(uint32_t expected, uint32_t sent) {
	return expected == sent || (((expected ^ sent) & ~digest_typeMask) == 0 && (!(expected & digest_typeMask) || !(sent & digest_typeMask)));
}

// look_up is sm.find and move.fits. It returns this member's block in a record, or null.
static inline const uint8_t *look_up(const struct lanes_Group *g, const struct lanes_shortAction *a, const uint8_t *record) {
	uint64_t key = (uint64_t)g->me << 8 | a->move->occurrence, entries = load_word(record, 8), entry = 0;
	for (uint64_t i = 1; i <= entries && i < lanes_maxInline / lanes_entrySize; i++)
		if (load_word(record + i * lanes_entrySize, 8) >> 40 == key) entry = load_word(record + i * lanes_entrySize, 8);
	int offset = (uint16_t)(entry >> 16) * lanes_offsetUnit;
	bool fits = (uint16_t)entry == a->n && offset + a->n <= lanes_maxInline && (!a->n || accepts(a->move->expected, (uint8_t)(entry >> 32)));
	return fits ? record + offset : NULL;
}

// Group.act, for the actions that can_act lets pass.
static inline void act(const struct lanes_Group *g, const struct coll_plan *p, int64_t from, int64_t to, uint8_t *const mems[2], uint64_t slot) {
	for (const struct lanes_shortAction *a = p->direct->short_.actions.at + from; from++ < to; a++) {
		uint8_t *dst = spot(g, a->dst, mems, slot), *x = spot(g, a->a, mems, slot);
		if (a->do_ != lanes_fold) {
			copy(dst, a->do_ == lanes_copyBytes ? x : a->do_ == lanes_copyTable ? p->direct->table.at : look_up(g, a, x), a->n);
			continue;
		}
		const struct datatype_Type *unit = p->kernel.unit;
		const uint8_t *y = spot(g, a->b, mems, slot);
		for (int at = 0, size = unit->size; at < a->n; at += size)
			store_word(dst + at, size, combine(p->key.op->id, unit->kind, load_word(x + at, size), load_word(y + at, size)));
	}
}

// can_act also makes sure that filling the record changes nothing else.
static inline bool can_act(const struct coll_plan *p) {
	const struct lanes_short *s = &p->direct->short_;
	for (int64_t i = 0; s->ok && i < s->actions.len; i++) {
		const struct lanes_shortAction *a = &s->actions.at[i];
		bool copies = a->do_ == lanes_copyBytes || a->do_ == (i < s->posted ? lanes_copyTable : lanes_lookUp);
		if (i < s->posted ? !copies || a->dst.base != lanes_ofSlots : !copies && (a->do_ != lanes_fold || !combines(p->key.op->id, p->kernel.unit->kind)))
			return false;
	}
	return s->ok;
}

// Group.Run
static inline bool run_short(struct coll_Channel *ch, const struct coll_plan *p, uint64_t call, uint32_t digest, uint8_t *const mems[2], bool waits) {
	struct lanes_Group *g = ch->shared;
	const struct lanes_short *s = &p->direct->short_;
	uint64_t stamp = call << lanes_stepBits, i = call % lanes_slotCount;
	bool follows = !s->posts && s->sources.len == 1;
	if (g->oversubscribed || LOAD(&LOOP->oversubscribed) || !can_act(p)) return false;
	if (follows && g->stream.calm <= 0) catch_batch(g, &g->members.at[*s->sources.at], call);
	if (s->posts) {
		if (!is_read(g, &g->slots[i]) || (!p->direct->symmetric && !is_read(g, &g->slots[(i + lanes_writeAhead) % lanes_slotCount]))) return false;
		struct lanes_slot *own = &g->own->slots[i];
		act(g, p, 0, s->posted, mems, i);
		own->digest = digest | p->sentType, own->where = 0;
		RELEASE(&own->stamp, stamp);
		for (const int32_t *reader = s->notify.at; reader < s->notify.at + s->notify.len; reader++)
			if (*reader != g->me) ring(g->members.at[*reader].bell);
		prefetch_for_write(&g->own->slots[(i + s->ahead) % lanes_slotCount]);
	}
	int looks = waits ? progress_spins : BRIEF_LOOKS;
	for (const int32_t *from = s->sources.at; from < s->sources.at + s->sources.len; from++) {
		struct lanes_member *m = &g->members.at[*from];
		struct lanes_slot *theirs = &m->lane->slots[i];
		if (!p->direct->symmetric && !follows && LOAD(&theirs->stamp) == stamp) __builtin_prefetch(&m->lane->slots[(i + lanes_readAhead) % lanes_slotCount]);
		for (; LOAD(&theirs->stamp) != stamp; relax())
			if (looks-- == 0 || is_wanted(&ch->mu)) return false;
		if (!accepts(digest | p->receivedType, theirs->digest) || theirs->where) return false;
		if (is_before(m->done, stamp)) m->done = stamp;
	}
	for (const struct lanes_shortAction *a = s->actions.at; a < s->actions.at + s->actions.len; a++)
		if (a->do_ == lanes_lookUp && !look_up(g, a, spot(g, a->a, mems, i))) return false;

	act(g, p, s->posted, s->actions.len, mems, i);
	if (s->posts) g->slots[i].stamp = stamp, memcpy(&g->slots[i].readers, &s->readers, sizeof s->readers);
	g->stream.calm -= follows;
	RELEASE(&g->own->done, stamp + lanes_MaxSteps);
	if (LOAD(&g->first->wantRoom))
		for (int64_t m = 0; m < g->members.len; m++)
			if (m != g->me && LOAD(&g->members.at[m].lane->wantsRoom)) ring(g->members.at[m].bell);
	return true;
}

// digest.Mix
static inline uint64_t hash(uint64_t a, uint64_t b) {
	uint64_t x = ((a ^ a >> 31) + b + 1) * 0x9e3779b97f4a7c15;
	x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
	return x ^ x >> 32;
}

// Channel.run, with Channel.number and Ledger.Enter. The caller holds the channel's mutex.
static bool run_plan(struct coll_Channel *ch, struct coll_plan *p, uint8_t *const mems[2], bool waits) {
	struct digest_Ledger *l = &ch->ledger;
	bool repeats = p == ch->lastPlan;
	if (ch->ailing || ch->blocked || ch->unfinished.head || !p->direct || l->excused) return false;
	uint64_t history = l->history;
	uint32_t digest = l->digest;
	if (!repeats) {
		if (l->runs.len < digest_maxRuns && l->runs.len == l->runs.cap) return false;
		if (p->summary.shared != l->shared) history += hash(l->count, p->summary.shared);
		digest = p->summary.code | (1 + (uint32_t)(history >> 32) % digest_historyCodes) << digest_typeBits;
	}
	if (!run_short(ch, p, l->count + 1, digest & ~digest_typeMask, mems, waits)) return false;

	l->count++;
	if (!repeats) {
		l->runs.len += l->runs.len < digest_maxRuns;
		l->runs.at[(uint64_t)l->begun++ % digest_maxRuns] = (struct digest_Run){l->count, p->summary.Summary};
		ch->lastPlan = p, l->shared = p->summary.shared, l->history = history, l->digest = digest;
	}
	if (p->tally.pairs)
		ch->tally.bytes += p->tally.bytes, ch->tally.senders += p->tally.senders, ch->tally.receivers += p->tally.receivers, ch->tally.pairs += p->tally.pairs;
	return true;
}

// coll.Persistent.Start, if that ends at once.
static inline bool run_persistent(struct coll_Persistent *p) {
	struct biased_owner *owner = lock(&p->ch->mu);
	return owner && unlock(owner, run_plan(p->ch, p->plan, (uint8_t *[]){p->mems[0].at, p->mems[1].at}, false));
}

#endif
