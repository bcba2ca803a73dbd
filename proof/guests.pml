/* The guests of a window's lock: internal/rma/ticket.go and proxy.go.
 *
 * Two far ranks each call LockAll and then operate on both of two targets, in
 * either order. At each target a near rank takes the exclusive lock. lock.pml has
 * the wake-ups; here a wait is a blocked process.
 *
 * An exclusive holder is alone, and everybody finishes. The first far rank may die, and
 * then a near one fails at each target whose server has recorded its claim. */

#include "crash.h"

#define BARRED 128

byte taken[2], returned[2]; /* exclusive tickets in the low four bits, shared ones in the high */
byte guests[2];
byte readers[2]; /* only to be checked */
bool writer[2];
bool claim[2];

inline join(t) {
	claim[t] = claim[t] || _pid == 0;
#ifdef MUTANT_LOCKALL_QUEUES
	d_step { before = taken[t]; taken[t] = before + 16 };
	returned[t] % 16 == before % 16;
#else
	before = taken[t];
	if
	:: returned[t] >= before
#ifndef MUTANT_ENDLESS_PATIENCE
	:: true /* its patience has ended */
#endif
	fi;
	guests[t]++;
#ifndef MUTANT_GUEST_IGNORES_BAR
	guests[t] < BARRED;
#endif
#endif
	d_step { assert(!writer[t]); readers[t]++ }
}

inline leave(t) {
	readers[t]--;
#ifdef MUTANT_LOCKALL_QUEUES
	returned[t] = returned[t] + 16
#else
	d_step { guests[t]--; claim[t] = claim[t] && _pid != 0 }
#endif
}

active [2] proctype far() {
	byte before;
	{
		if
		:: join(0); join(1)
		:: join(1); join(0)
		fi;
		leave(0);
		leave(1)
	} unless crash(_pid == 0)
}

active [2] proctype near() {
	byte before, t = _pid % 2;
	d_step { before = taken[t]; taken[t]++ };
	returned[t] == before;
#ifdef MUTANT_BAR_IN_TWO_STEPS
	guests[t] == 0;
	guests[t] = guests[t] | BARRED;
#else
	if
	:: d_step { guests[t] == 0 -> guests[t] = BARRED }
	:: dead && claim[t] -> goto failed
	fi;
#endif
	d_step { assert(readers[t] == 0); writer[t] = true };
	writer[t] = false;
	guests[t] = guests[t] & (BARRED - 1);
	returned[t]++;
failed:	skip
}

KILLER
