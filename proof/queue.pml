/* The many-writer queue of fifo/queue.go.
 *
 * The reader gets every record once and whole, and each writer's in order. */

#define SLOTS 2
#define WRITERS 2
#define RECORDS 3 /* of each writer */

#define HEAD 0
#define TAIL 1
#define header(p) (2 + (p) % SLOTS * 2)
#define payload(p) (header(p) + 1)
#define WORDS (2 + 2 * SLOTS)
#include "memory.h"

#define stamp(p) ((p) / SLOTS + 1)

active [WRITERS] proctype writer() {
	byte ticket, seen, n;
	bool ok;
	for (n : 1 .. RECORDS) {
		/* Claim, until it succeeds */
		do
		:: ticket = load(TAIL);
#ifndef MUTANT_NO_ROOM_CHECK
			if
			:: seen + SLOTS <= ticket -> d_step { load(HEAD) + SLOTS > ticket -> seen = load(HEAD) }
			:: else
			fi;
#endif
#ifdef MUTANT_NO_COMPARISON
			swap(TAIL, ticket + 1, each);
			ok = true;
#else
			compareAndSwap(TAIL, ticket, ticket + 1, ok);
#endif
			if
			:: ok -> break
			:: else
			fi
		od;
		plain(payload(ticket), n * WRITERS + _pid % WRITERS);

		/* Commit */
#ifdef MUTANT_PLAIN_COMMIT
		plain(header(ticket), stamp(ticket))
#else
		store(header(ticket), stamp(ticket))
#endif
	}
}

active proctype reader() {
	byte position, record, got[WRITERS];
	for (position : 0 .. WRITERS * RECORDS - 1) {
		load(header(position)) == stamp(position);
		d_step {
			record = load(payload(position));
			got[record % WRITERS]++;
			assert(record / WRITERS == got[record % WRITERS])
		};
		release(HEAD, position + 1)
	}
}
