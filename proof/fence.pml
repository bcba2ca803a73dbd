/* The fences of a window on one node: internal/rma/fence.go.
 *
 * Each of three ranks makes up to two fences, even after one has failed, and then
 * calls Free or Finalize. A wait is a blocked process: bell.pml has the wake-ups.
 *
 * A call succeeds only if all ranks have made it, fails only if some rank makes
 * another or has died, and never hangs. The first rank may die. */

#define RANKS 3
#define FENCES 2

#define FENCE 1
#define FREE 2
#define FINALIZE 3

#include "crash.h"

byte arrived, ended, endCall[RANKS], endFences[RANKS];
byte entered[RANKS]; /* each rank's own count of its fences */

#define me _pid
#define behind(r) (endCall[r] != 0 && endFences[r] < entered[me])
#ifdef MUTANT_FREE_TAKES_ANY_ENDING
#define differs(r) behind(r)
#else
#define differs(r) (behind(r) || call == FREE && endCall[r] != 0 && endCall[r] != FREE)
#endif
#define fault (differs(0) || differs(1) || differs(2))
#define left(r) (behind(r) && endCall[r] == FINALIZE)
#define complete (call == FREE -> ended == RANKS : arrived >= entered[me] * RANKS)
#define made(r) (call == FREE -> endCall[r] == FREE && entered[r] == entered[me] : entered[r] >= entered[me])

inline end() {
	if
	:: endCall[me] == 0 -> d_step { endCall[me] = call; endFences[me] = entered[me] }; ended++
	:: else
	fi
}

inline await() {
	complete || ended != 0 && fault || dead;
	mourns = !complete && dead;
#ifdef MUTANT_ARRIVALS_ALONE_DECIDE
	failed = !complete;
#else
	failed = ended != 0 && fault;
#endif
	failed = failed || mourns;
	assert(failed || made(0) && made(1) && made(2))
}

active [RANKS] proctype rank() {
	byte call;
	bool failed, mourns;
	{
		do
#ifndef MUTANT_MOURNER_ARRIVES
		:: mourns -> break /* its later calls fail at once */
		:: entered[me] < FENCES && !mourns ->
#else
		:: entered[me] < FENCES ->
#endif
			call = FENCE;
			entered[me]++;
			arrived++;
			await();
#ifndef MUTANT_FENCE_TELLS_NOBODY
			if
			:: failed && !mourns && !(left(0) || left(1) || left(2)) -> end()
			:: else
			fi
#endif
		:: !mourns -> call = FREE; end(); await(); break
		:: call = FINALIZE; end(); break
		:: failed -> break /* to compute for ever */
		od
	} unless crash(me == 0)
}

KILLER
