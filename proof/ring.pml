/* The single-writer ring of fifo/ring.go, at its least capacity.
 *
 * Positions count units of 32 bytes. A unit is two words here: its first, which
 * is a header in one lap and may be payload in another, and the rest. Such
 * payload forges a header of the next lap.
 *
 * The reader gets every record once, whole and in order, also if the writer is
 * reopened, or dies once before a commit and another takes over. */

#define CAPACITY 4
#define RECORDS 7

#define first(p) ((p) % CAPACITY * 2)
#define rest(p) (first(p) + 1)
#define RELEASED (2 * CAPACITY)
#define WORDS (RELEASED + 1)
#include "memory.h"

#define SHORT 1 /* up to 24 bytes */
#define LONG 2  /* up to 56 */
#define PADDING 3

#define stamp(p) ((p) / CAPACITY + 1)
#define header(s, length) ((s) * 4 + (length))
#define forgery(p) header(stamp(p) + 1, SHORT)
#define after(p, length) ((length) == SHORT -> (p) + 1 : ((p) + 3) / 2 * 2)
#define endOfLap(p) (stamp(p) * CAPACITY)

inline mayDie() {
	if
	:: !died -> died = true; goto reopen
	:: true
	fi
}

active proctype writer() {
	byte position, limit, seen, start, length, n;
	bool died;
	for (n : 1 .. RECORDS) {
		if
		:: length = SHORT
		:: length = LONG
		fi;

		/* The writer may give way to a new one, which follows the unread headers. */
		if
		:: true ->
reopen:			skip;
			d_step { drain(); limit = 0; seen = 0; position = load(RELEASED) };
#ifndef MUTANT_REOPEN_AT_READER
			do
			:: d_step { load(first(position)) / 4 == stamp(position) ->
				start = load(first(position)) % 4;
				position = (start == PADDING -> endOfLap(position) : after(position, start)) }
			:: else -> break
			od
#endif
		:: true
		fi;

		/* Claim, until there is room */
		if
		:: after(position, length) > limit ->
			start = (after(position, length) > endOfLap(position) -> endOfLap(position) : position);
#ifndef MUTANT_NO_ROOM_CHECK
			if
			:: seen + CAPACITY < after(start, length) ->
				d_step { load(RELEASED) + CAPACITY >= after(start, length) -> seen = load(RELEASED) }
			:: else
			fi;
#endif
			if
			:: start != position ->
				store(first(position), header(stamp(position), PADDING));
				position = start
			:: else
			fi;
			limit = (endOfLap(start) < seen + CAPACITY -> endOfLap(start) : seen + CAPACITY)
		:: else
		fi;

		plain(rest(position), n);
		if
		:: length == LONG -> plain(first(position + 1), forgery(position))
		:: else
		fi;

		mayDie();

		/* Commit */
		d_step { start = position; position = after(position, length) };
#ifndef MUTANT_NO_SPOILING
		if
		:: load(first(position)) / 4 == stamp(position) -> store(first(position), header(stamp(position) - 1, 0))
		:: else
		fi;
#endif
		mayDie();
#ifdef MUTANT_PLAIN_COMMIT
		plain(first(start), header(stamp(start), length))
#else
		store(first(start), header(stamp(start), length))
#endif
	}
}

active proctype reader() {
	byte position, next, length, got;
	do
	:: got == RECORDS -> break
	:: d_step { got < RECORDS && load(first(position)) / 4 == stamp(position) -> length = load(first(position)) % 4 };
		next = (length == PADDING -> endOfLap(position) : after(position, length));
#ifdef MUTANT_EARLY_RELEASE
		release(RELEASED, next);
#endif
		if
		:: length != PADDING ->
			d_step { got++; assert(load(rest(position)) == got) };
			assert(length == SHORT || load(first(position + 1)) == forgery(position))
		:: else
		fi;
		release(RELEASED, next);
		position = next
	od
}
