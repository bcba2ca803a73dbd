/* A short collective that C begins, and that Go may begin again: tools/libmpi/quick_lanes.h.
 *
 * Two members sum in place, call after call. Each posts in C, and either gets the other's
 * record there or tires, and then Go posts once more. lanes.pml has the rest of the lanes.
 *
 * Each member gets the sum of that call's operands. */

#define MEMBERS 2
#define CALLS 3
#define SLOTS 2

#define ME (_pid % MEMBERS)
#define PEER (1 - ME)
#define stamp(member) (4 * (member) + call % SLOTS)
#define word(member) (4 * (member) + SLOTS + call % SLOTS)
#define WORDS 8
#include "memory.h"

inline post() {
	plain(word(ME), operand);
#ifdef MUTANT_RELAXED_STAMP
	plain(stamp(ME), call)
#else
	release(stamp(ME), call)
#endif
}

inline sum() {
	d_step { operand = operand + load(word(PEER)); assert(operand == 2 * call + 10) }
}

active [MEMBERS] proctype member() {
	byte call, operand;
	for (call : 1 .. CALLS) {
		operand = call + 10 * ME;
		post();
		if
		:: load(stamp(PEER)) == call -> sum()
		:: true -> /* C tires */
#ifdef MUTANT_C_TOUCHES_THE_BUFFER
			operand = 0;
#endif
			post();
			load(stamp(PEER)) == call;
			sum()
		fi
	}
}
