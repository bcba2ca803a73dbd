/* The mutex of internal/sys/biased. Two goroutines take it again and again, and either
 * may become its favourite as it leaves.
 *
 * No two hold it at once, and each sees the last holder's stores. */

#define GOROUTINES 2
#define TURNS 3

#define FAVOURITE 0
#define DATA 1
#define inside(g) (2 + (g) % GOROUTINES)
#define WORDS (2 + GOROUTINES)
#include "memory.h"

bool mu;
byte holders, turns;

/* membarrier */
inline fenceAll() {
	d_step {
		for (each : 0 .. WORDS - 1) {
			if
			:: holder[each] != 0 -> land(each)
			:: else
			fi
		}
		skip
	}
}

inline depose() {
	store(FAVOURITE, 0);
#ifndef MUTANT_NO_FENCE
	fenceAll();
#endif
#ifndef MUTANT_DOES_NOT_WAIT
	load(inside(deposed)) == 0;
#endif
	deposed = 0
}

active [GOROUTINES] proctype goroutine() {
	byte turn, deposed;
	bool slow;
	for (turn : 1 .. TURNS) {
		slow = load(FAVOURITE) != _pid;
		if
		:: !slow ->
			release(inside(_pid), 1);
#ifndef MUTANT_NO_SECOND_LOOK
			slow = load(FAVOURITE) != _pid;
#endif
			if
			:: slow -> release(inside(_pid), 0)
			:: else
			fi
		:: else
		fi;
		if
		:: slow ->
			d_step { !mu -> drain(); mu = true };
			deposed = load(FAVOURITE);
			if
			:: deposed != 0 -> depose()
			:: else
			fi
		:: else
		fi;

		d_step { holders++; assert(holders == 1 && load(DATA) == turns); turns++ };
		plain(DATA, turns);
		holders--;

		if
		:: slow ->
			if
			:: store(FAVOURITE, _pid)
			:: skip
			fi;
			d_step { drain(); mu = false }
		:: else -> release(inside(_pid), 0)
		fi
	}
}
