/* A window's lock: internal/rma/ticket.go, lock.go and proxy.go.
 *
 * Two near origins use the ticket lock themselves. The target's server holds a
 * ticket for a far one, and does its access. Each takes the lock once, shared or
 * exclusive. The engine's sleep is a flag here, since bell.pml proves it.
 *
 * An exclusive holder is alone, a holder sees all earlier holders' plain stores,
 * and everybody gets the lock. One near origin may die: then a waiter may fail instead,
 * but none hangs. */

#define NEAR 2

#define TAKEN 0
#define RETURNED 1
#define SLEEPERS 2
#define PROXIES 3
#define DATA 4
#define asleep(origin) (5 + (origin) % NEAR)
#define WORDS (5 + NEAR)
#include "memory.h"
#include "crash.h"

/* A word's halves are four bits each. */
#define weight (exclusive -> 1 : 16)
#ifdef MUTANT_EXCLUSIVE_IGNORES_SHARED
#define admits (load(RETURNED) % 16 == before % 16)
#else
#define admits (exclusive -> load(RETURNED) == before : load(RETURNED) % 16 == before % 16)
#endif

mtype = { lockRequest, unlockRequest, ping };

chan requests = [NEAR + 2] of { mtype };
bool armed[NEAR], granted;
bool refused, lostShared, lostExclusive;
byte claim; /* the weight that the mortal origin has recorded, or 0 */
#define lost (lostExclusive || exclusive && lostShared)
#define mortal (_pid % NEAR == 0)
byte holders, writes; /* only to be checked */

inline record(value) {
	d_step { claim = (_pid < WORDS + NEAR && mortal -> value : claim) }
}

inline take() {
	if
	:: exclusive = true
	:: exclusive = false
	fi;
#ifndef MUTANT_CLAIM_AFTER_TICKET
	record(weight);
#endif
	d_step { drain(); before = mem[TAKEN]; mem[TAKEN] = before + weight }
#ifdef MUTANT_CLAIM_AFTER_TICKET
	; record(weight)
#endif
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

inline wakeSleepers() {
	if
	:: load(SLEEPERS) != 0 -> wake(0); wake(1)
	:: else
	fi
}

inline wakeAll() {
	wakeSleepers();
	if
	:: load(PROXIES) != 0 -> requests ! ping
	:: else
	fi
}

inline handOver() {
#ifdef MUTANT_RELAXED_RETURN
	mem[RETURNED] = mem[RETURNED] + weight
#else
	add(RETURNED, weight)
#endif
}

active [NEAR] proctype near() {
	byte before;
	bool exclusive, failed;
	{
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
				:: !admits && lost -> failed = true; break
				:: else -> !armed[_pid % NEAR]
				fi
			od;
			armed[_pid % NEAR] = false;
			add(SLEEPERS, -1);
			add(asleep(_pid), -1)
		fi;
		if
		:: failed -> lostExclusive = lostExclusive || exclusive; wakeAll() /* its ticket stays */
		:: else -> enter(); access(); handOver(); wakeAll(); record(0)
		fi
	} unless crash(mortal)
}

/* Mourn, at the target */
active proctype mourner() {
end:	dead && claim != 0;
	d_step { lostExclusive = lostExclusive || claim == 1; lostShared = claim != 1 };
	wakeAll()
}

active proctype far() {
	requests ! lockRequest;
	if
	:: granted -> requests ! unlockRequest
	:: refused
	fi
}

inline grant() {
	if
	:: waiting && admits ->
		add(PROXIES, -1);
		enter();
		d_step { waiting = false; granted = true }
	:: waiting && !admits && lost ->
		add(PROXIES, -1);
		d_step { waiting = false; refused = true; lostExclusive = lostExclusive || exclusive };
		wakeSleepers()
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
	:: requests ? unlockRequest -> access(); handOver(); wakeSleepers(); grant()
	:: requests ? ping -> grant()
	od
}

KILLER
