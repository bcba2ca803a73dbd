/* How the reader of a queue outlives its writers: fifo/queue.go and writers.go.
 *
 * A writer may die at any step. The reader skips only slots that are never
 * committed, gets every record that is, and never waits for ever. */

#define SLOTS 2
#define WRITERS 2
#define RECORDS 2 /* of each writer */

#define HEAD 0
#define TAIL 1
#define header(p) (2 + (p) % SLOTS)
#define intent(w) (2 + SLOTS + (w))
#define WORDS (2 + SLOTS + WRITERS)
#include "memory.h"

#define stamp(p) ((p) / SLOTS + 1)
#define ME (_pid % WRITERS)
#define ALL (WRITERS * RECORDS)

bool dead[WRITERS], committed[ALL], skipped[ALL];
byte finished;

/* A process's last stores land before the kernel reports its end. */
inline mayDie() {
	if
	:: atomic { d_step { drain(); dead[ME] = true }; goto over }
	:: true
	fi
}

active [WRITERS] proctype writer() {
	byte ticket, n;
	bool ok;
	for (n : 1 .. RECORDS) {
		/* Claim, until it succeeds or the writer stops trying */
		do
		:: ticket = load(TAIL);
			load(HEAD) + SLOTS > ticket;
#ifndef MUTANT_LATE_INTENT
			release(intent(ME), ticket + 1);
#endif
			mayDie();
			compareAndSwap(TAIL, ticket, ticket + 1, ok);
			mayDie();
			if
			:: ok -> break
			:: else ->
#ifndef MUTANT_STALE_INTENT
				release(intent(ME), 0);
#endif
				if
				:: goto over
				:: true
				fi
			fi
		od;
#ifdef MUTANT_LATE_INTENT
		release(intent(ME), ticket + 1);
#endif

		/* Commit */
		assert(!skipped[ticket]);
		d_step { drain(); mem[header(ticket)] = stamp(ticket); committed[ticket] = true }
	}
over:	finished++
}

#ifdef MUTANT_NO_LIVENESS
#define mayHold(w) false
#else
#define mayHold(w) (load(intent(w)) == position + 1 && !dead[w])
#endif

active proctype reader() {
	byte position;
	do
	:: finished == WRITERS && load(TAIL) == position -> break
	:: load(header(position)) == stamp(position) ->
		position++;
		release(HEAD, position)

	/* SkipAbandoned. It waits where the code would give up and try again later. */
	:: load(TAIL) > position && !mayHold(0) ->
		!mayHold(1) || load(header(position)) == stamp(position);
		if
#ifndef MUTANT_NO_SECOND_LOOK
		:: load(header(position)) == stamp(position)
#else
		:: false
#endif
		:: else ->
			d_step { assert(!committed[position]); skipped[position] = true; position++ };
			release(HEAD, position)
		fi
	od
}
