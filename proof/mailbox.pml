/* A target's mailbox: internal/rma/mailbox.go.
 *
 * Two origins each send two letters, and may withdraw one at any moment. The target
 * takes letters, or stops looking for good.
 *
 * A letter is done exactly once if its origin is told so, and else never. The target
 * sees whole letters, and an origin its own result. Either the target or the first
 * origin may die. A letter that a dead target had taken is not told to be done. */

#define STATE 0
#define SERIAL 1
#define OPERAND 2
#define ANSWER 3
#define RESULT 4
#define WORDS 5
#include "memory.h"
#include "crash.h"

#define VACANT 0
#define CLAIMED 1
#define POSTED 2
#define TAKEN 3

bool targetIsMortal, chosen;
byte done[2]; /* only to be checked */

active [2] proctype origin() {
	byte round, serial, told;
	bool ok;
	chosen;
	{
		for (round : 1 .. 2) {
			if
			:: d_step { mem[STATE] == VACANT && holder[STATE] == 0 -> drain(); mem[STATE] = CLAIMED }
			:: dead -> break /* the operation goes another way */
			fi;
			serial = load(SERIAL) + 1;
			plain(OPERAND, 1 + _pid % 2);
			plain(SERIAL, serial);
#ifdef MUTANT_RELAXED_POST
			plain(STATE, POSTED);
#else
			release(STATE, POSTED);
#endif
			if
			:: load(ANSWER) == serial -> ok = false
#ifdef MUTANT_WITHDRAW_WITHOUT_ASKING
			:: true -> ok = true
#else
			:: compareAndSwap(STATE, POSTED, CLAIMED, ok)
#endif
			fi;
			if
			:: !ok ->
				if
				:: load(ANSWER) == serial -> assert(load(RESULT) == serial); told++
#ifndef MUTANT_WAITS_FOR_THE_DEAD
				:: dead && targetIsMortal -> break
#endif
				fi
			:: else
			fi;
			assert(done[_pid % 2] == told);
			release(STATE, VACANT)
		}
	} unless crash(!targetIsMortal && _pid % 2 == 0)
}

active proctype target() {
	byte serial;
	bool ok;
	atomic { if :: targetIsMortal = true :: skip fi; chosen = true };
	{
end:		do
		:: load(STATE) == POSTED ->
#ifdef MUTANT_TAKE_BY_A_STORE
			store(STATE, TAKEN); ok = true;
#else
			compareAndSwap(STATE, POSTED, TAKEN, ok);
#endif
			if
			:: ok ->
				d_step { serial = load(SERIAL); assert(load(OPERAND) != 0); done[load(OPERAND) - 1]++ };
				plain(RESULT, serial);
#ifdef MUTANT_RELAXED_ANSWER
				plain(ANSWER, serial)
#else
				release(ANSWER, serial)
#endif
			:: else
			fi
		:: break
		od
	} unless crash(targetIsMortal)
}

KILLER
