/* A window's lock as the C library takes it: try_ticket in tools/libmpi/quick_epochs.h.
 *
 * C takes a ticket only if its turn has come, and otherwise leaves it to Go to queue.
 * Each origin takes the lock once, shared or exclusive, beginning in C or in Go.
 * lock.pml has the sleepers and the far origins.
 *
 * An exclusive holder is alone, and everybody gets the lock. */

#define ORIGINS 3

/* A word's halves are four bits each. All its accesses are sequentially consistent. */
#define weight (exclusive -> 1 : 16)
#define admits(back) (exclusive -> back == before : back % 16 == before % 16)

byte taken, returned;
byte holders; /* only to be checked */

active [ORIGINS] proctype origin() {
	byte before, back;
	bool exclusive, holds;
	if
	:: exclusive = true
	:: skip
	fi;
	do
	:: !holds -> /* in C */
		back = returned;
		before = taken;
		if
#ifdef MUTANT_IGNORES_SHARED
		:: back % 16 == before % 16 ->
#else
		:: admits(back) ->
#endif
#ifdef MUTANT_ADDS_BLINDLY
			d_step { holds = true; taken = taken + weight }
#else
			d_step { holds = taken == before; taken = (holds -> before + weight : taken) }
#endif
		:: else
		fi;
		d_step { back = 0; before = 0 }
	:: !holds -> /* in Go */
		d_step { before = taken; taken = before + weight };
		d_step { admits(returned) -> holds = true; before = 0 }
	:: holds -> break
	od;
	skip;
	d_step { assert(holders % 16 == 0 && (!exclusive || holders == 0)); holders = holders + weight };
	holders = holders - weight;
	returned = returned + weight
}
