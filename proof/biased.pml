/* The mutex of internal/sys/biased. Two goroutines take it again and again, and either
 * may become its owner as it leaves.
 *
 * No two hold it at once, and each sees the last holder's stores. */

#define GOROUTINES 2
#define TURNS 3

#define OWNER 0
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

inline revoke() {
	store(OWNER, 0);
#ifndef MUTANT_NO_FENCE
	fenceAll();
#endif
#ifndef MUTANT_DOES_NOT_WAIT
	load(inside(revoked)) == 0;
#endif
	revoked = 0
}

active [GOROUTINES] proctype goroutine() {
	byte turn, revoked;
	bool slow;
	for (turn : 1 .. TURNS) {
		slow = load(OWNER) != _pid;
		if
		:: !slow ->
			release(inside(_pid), 1);
#ifndef MUTANT_NO_SECOND_LOOK
			slow = load(OWNER) != _pid;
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
			revoked = load(OWNER);
			if
			:: revoked != 0 -> revoke()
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
			:: store(OWNER, _pid)
			:: skip
			fi;
			d_step { drain(); mu = false }
		:: else -> release(inside(_pid), 0)
		fi
	}
}
