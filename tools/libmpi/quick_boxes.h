// The fast boxes, as in fifo/ring.go and internal/transport/sm. The engine's mutex guards all this.
#ifndef TANDEM_QUICK_BOXES_H
#define TANDEM_QUICK_BOXES_H

#include "quick.h"

// The longest message that C moves: endpoint.fillBounce always sends as much in one fragment.
enum { MAX_WHOLE = 2 * sm_cellSize };

// ring.seek
static inline void seek(struct fifo_ring *r, uint64_t position) {
	r->header = (uint64_t *)(r->data.at + (position & r->mask));
	r->stamp = ((position >> r->shift) + 1) & fifo_stampMask;
	r->position = position;
}

// fifo.after
static inline uint64_t after(uint64_t position, uint64_t length) {
	if (length <= fifo_recordAlign - fifo_headerSize) return position + fifo_recordAlign;
	return (position + fifo_headerSize + length + fifo_lineSize - 1) & -(uint64_t)fifo_lineSize;
}

// fifo.header
static inline uint64_t ring_header(uint64_t stamp, uint64_t label, uint64_t length) {
	return stamp << fifo_stampShift | label << fifo_lengthBits | length;
}

// RingWriter.makeRoom
__attribute__((cold)) static bool make_room(struct fifo_RingWriter *w, uint64_t length) {
	struct fifo_ring *r = &w->ring;
	uint64_t capacity = r->mask + 1, start = r->position, lap_end = (start | r->mask) + 1;
	if (after(start, length) > lap_end) start = lap_end, lap_end += capacity;
	uint64_t end = after(start, length);
	if (end > w->releases.seen + capacity && end > (w->releases.seen = LOAD(w->releases.shared)) + capacity) return false;
	if (start != r->position) {
		STORE(r->header, ring_header(r->stamp, 0, fifo_padding));
		seek(r, start);
	}
	w->limit = lap_end < w->releases.seen + capacity ? lap_end : w->releases.seen + capacity;
	return true;
}

// RingWriter.Claim
static inline uint8_t *claim(struct fifo_RingWriter *w, uint64_t length) {
	if (after(w->ring.position, length) > w->limit && !make_room(w, length)) return NULL;
	return (uint8_t *)w->ring.header + fifo_headerSize;
}

// RingWriter.Commit
static inline void commit(struct fifo_RingWriter *w, uint64_t label, uint64_t length) {
	struct fifo_ring *r = &w->ring;
	uint64_t *header = r->header, value = ring_header(r->stamp, label, length);
	seek(r, after(r->position, length));
	if (LOAD(r->header) >> fifo_stampShift == r->stamp) STORE(r->header, ring_header(r->stamp - 1, 0, 0));
	STORE(header, value);
	uint64_t ahead = r->position + fifo_prefetchAhead;
	if (r->position % fifo_lineSize == 0 && ahead < w->limit) prefetch_for_write(r->data.at + (ahead & r->mask));
}

// layout.bounce
static inline uint8_t *bounce_at(const struct sm_module *t, uint64_t number) {
	return t->layout.mem.at + number / sm_bounceCount * sm_areaSize + sm_bouncesAt + number % sm_bounceCount * sm_bounceSize;
}

// spare_bounce returns the bounce buffer that Go would fill, unless part of it needs spoiling.
static inline const struct sm_bounce *spare_bounce(const struct sm_endpoint *ep, uint64_t size) {
	const struct sm_module *t = ep->t;
	if (size < (uint64_t)t->minBounced || t->bounces.len < (size > transport_MaxShort ? 1 : sm_bounceCount) || ep->guest) return NULL;
	const struct sm_bounce *b = &t->bounces.at[t->bounces.len - 1];
	return b->read <= size ? b : NULL;
}

// endpoint.Send or Stream, with a type code of 0. A transport.Header's A and B are a key, and a kind.
static inline bool put_message(struct sm_endpoint *ep, struct p2p_key h, const void *data, uint64_t size) {
	struct sm_module *t = ep->t;
	if (!ep->box || (t->boxesScarce && t->sends + 1 == sm_reviewEvery)) return false;
	const struct sm_bounce *b = spare_bounce(ep, size);
	if (!b && size > transport_MaxShort) return false;
	bool is_word = size == 8 && h.context >> sm_wordABits == 0;
	uint64_t length = is_word ? sm_wordSize : b ? sm_fragmentSize : sm_headerSize + size;
	uint8_t *record = claim(ep->box, length);
	if (!record) return false;
	if (is_word) {
		memcpy(record + sizeof h, data, 8);
	} else {
		if (b) {
			memcpy(bounce_at(t, b->number), data, size);
			memcpy(record + sm_headerSize, &(struct sm_fragment){size, 0, sm_inBounce + b->number, size}, sizeof(struct sm_fragment));
			t->bounces.len--;
		} else {
			copy(record + sm_headerSize, data, size);
		}
		memset(record + sizeof h, 0, sm_headerSize - sizeof h);
	}
	memcpy(record, &h, sizeof h);
	commit(ep->box, is_word ? sm_formWord : b ? sm_formFragment : sm_formShort, length);
	ring(&ep->bell);
	if (t->boxesScarce) ep->sends++, t->sends++;
	return true;
}

// RingReader.Ready
static inline bool has_record(const struct sm_inbox *in) {
	const struct fifo_ring *r = &in->RingReader->ring;
	return LOAD(r->header) >> fifo_stampShift == r->stamp;
}

// QueueReader.Ready
static inline bool has_queued(const struct sm_module *t) { return LOAD(t->queue->header) >> fifo_stampShift == t->queue->expected; }

// An arrival is a whole message that is still in its box.
struct arrival {
	struct p2p_key header;
	const uint8_t *data;
	uint64_t size;
	uint64_t next;  // where its record ends
	int64_t bounce; // the one that it lies in, or -1
};

// RingReader.Release
static inline void release(struct fifo_RingReader *reader, uint64_t next) {
	RELEASE(reader->shared, reader->next = next);
	seek(&reader->ring, next);
}

// peek describes the first record of a box that has one, if that is a whole and short
// message. It reads each word once, and checks all that module.drainBox does.
static inline bool peek(const struct sm_module *t, const struct sm_inbox *in, struct arrival *m) {
	const struct fifo_ring *r = &in->RingReader->ring;
	uint64_t header = LOAD(r->header);
	if ((header & fifo_lengthMask) == fifo_padding && (r->position & r->mask)) {
		release(in->RingReader, (r->position | r->mask) + 1);
		if ((header = LOAD(r->header)) >> fifo_stampShift != r->stamp) return false;
	}
	uint64_t length = header & fifo_lengthMask;
	uint16_t label = header >> fifo_lengthBits;
	if (length < sm_headerSize || (r->position & r->mask) + fifo_headerSize + length > r->mask + 1) return false;
	const uint8_t *record = (const uint8_t *)r->header + fifo_headerSize;
	memcpy(&m->header, record, sizeof m->header);
	m->next = after(r->position, length), m->bounce = -1;
	if (label >= sm_formWord && length == sm_wordSize) {
		m->header.context &= (1ull << sm_wordABits) - 1;
		m->data = record + sizeof m->header, m->size = 8;
		return true;
	}
	if (label == sm_formShort) {
		if (length > fifo_recordAlign - fifo_headerSize) __builtin_prefetch(r->data.at + (m->next & r->mask));
		m->data = record + sm_headerSize, m->size = length - sm_headerSize;
		return true;
	}
	if (label != sm_formFragment || length != sm_fragmentSize || in->seat >= t->layout.ranks) return false;
	struct sm_fragment f;
	memcpy(&f, record + sm_headerSize, sizeof f);
	uint64_t number = (uint64_t)f.at - sm_inBounce;
	if (number >= (uint64_t)t->layout.ranks * sm_bounceCount || f.offset || f.size != f.length || f.size > MAX_WHOLE) return false;
	m->bounce = number, m->data = bounce_at(t, number), m->size = f.size;
	return t->bounces.len < t->bounces.cap;
}

// consume takes what peek has described out of its box.
static inline void consume(struct sm_module *t, const struct sm_inbox *in, const struct arrival *m) {
	if (m->bounce >= 0) t->bounces.at[t->bounces.len++] = (struct sm_bounce){m->bounce, m->size};
	release(in->RingReader, m->next);
}

#endif
