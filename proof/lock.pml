/* A window's lock: internal/rma/ticket.go, lock.go and proxy.go.
 *
 * Two near origins use the ticket lock themselves. The target's server holds a
 * ticket for a far one, and does its access. Each takes the lock once, shared or
 * exclusive. The engine's sleep is a flag here, since bell.pml proves it.
 *
 * An exclusive holder is alone, a holder sees all earlier holders' plain stores,
 * and everybody gets the lock. */

#define NEAR 2

#define TAKEN 0
#define RETURNED 1
#define SLEEPERS 2
#define PROXIES 3
#define DATA 4
#define asleep(origin) (5 + (origin) % NEAR)
#define WORDS (5 + NEAR)
#include "memory.h"

/* A word's halves are four bits each. */
#define weight (exclusive -> 1 : 16)
#ifdef MUTANT_EXCLUSIVE_IGNORES_SHARED
#define admits (load(RETURNED) % 16 == before % 16)
#else
#define admits (exclusive -> load(RETURNED) == before : load(RETURNED) % 16 == before % 16)
#endif

mtype = { lockRequest, unlockRequest, ping };

chan requests = [NEAR + 1] of { mtype };
bool armed[NEAR], granted;
byte holders, writes; /* only to be checked */

inline take() {
	if
	:: exclusive = true
	:: exclusive = false
	fi;
	d_step { drain(); before = mem[TAKEN]; mem[TAKEN] = before + weight }
}

inline enter() {
	d_step { assert(holders % 16 == 0 && (!exclusive || holders == 0)); holders = holders + weight }
}

inline access() {
	d_step {
		assert(load(DATA) == writes);
		if
		:: exclusive -> writes++; plain(DATA, writes)
		:: else
		fi
	};
	holders = holders - weight
}

inline wake(origin) {
	if
	:: load(asleep(origin)) != 0 -> armed[origin] = false
	:: else
	fi
}

inline handOver() {
#ifdef MUTANT_RELAXED_RETURN
	mem[RETURNED] = mem[RETURNED] + weight;
#else
	add(RETURNED, weight);
#endif
	if
	:: load(SLEEPERS) != 0 -> wake(0); wake(1)
	:: else
	fi
}

active [NEAR] proctype near() {
	byte before;
	bool exclusive;

	/* acquire */
	take();
	if
	:: admits
	:: else ->
		add(asleep(_pid), 1);
		add(SLEEPERS, 1);
		do /* WaitUntil */
		:: armed[_pid % NEAR] = true;
#ifdef MUTANT_SLEEPER_DOES_NOT_LOOK_AGAIN
			!armed[_pid % NEAR];
#endif
			if
			:: admits -> break
			:: else -> !armed[_pid % NEAR]
			fi
		od;
		armed[_pid % NEAR] = false;
		add(SLEEPERS, -1);
		add(asleep(_pid), -1)
	fi;
	enter();
	access();

	/* release */
	handOver();
	if
	:: load(PROXIES) != 0 -> requests ! ping
	:: else
	fi
}

active proctype far() {
	requests ! lockRequest;
	granted;
	requests ! unlockRequest
}

inline grant() {
	if
	:: waiting && admits ->
		add(PROXIES, -1);
		enter();
		d_step { waiting = false; granted = true }
	:: else
	fi
}

active proctype server() {
	byte before;
	bool exclusive, waiting;
end:	do
	:: requests ? lockRequest ->
		take();
		if
		:: admits -> enter(); granted = true
		:: else ->
			waiting = true;
			add(PROXIES, 1);
#ifndef MUTANT_PROXY_DOES_NOT_LOOK_AGAIN
			grant()
#endif
		fi
	:: requests ? unlockRequest -> access(); handOver(); grant()
	:: requests ? ping -> grant()
	od
}
