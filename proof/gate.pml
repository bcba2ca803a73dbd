/* The gate that keeps accumulates atomic: internal/rma/gate.go.
 *
 * Three goroutines, of which two belong to one process and share its flag, each
 * add 1 to a word twice: by a hardware atomic, or by a kernel's plain load and
 * store. Two atomics in a row under the mutex open the gate.
 *
 * No update is lost, and everybody finishes, although the process with one goroutine may die. */

#define ORIGINS 3
#define ROUNDS 2
#define STREAK 2

#define MUTEX 0
#define SHUT 1
#define DATA 2
#define inside(process) (3 + (process))
#define WORDS 5
#include "memory.h"
#include "crash.h"

#define mine inside(_pid % 2)

byte streak; /* under the mutex, like DATA's plain store, which stands for both */
byte added;  /* only to be checked */

inline lock() {
	if
	:: d_step { mem[MUTEX] == 0 -> drain(); mem[MUTEX] = 1 + _pid % 2 }
	:: d_step { mem[MUTEX] == 1 && dead -> drain(); mem[MUTEX] = 2 };
#ifndef MUTANT_STOLEN_GATE_STAYS_SHUT
		store(SHUT, 0)
#endif
	fi
}

inline unlock() {
#ifdef MUTANT_RELAXED_UNLOCK
	plain(MUTEX, 0)
#else
	release(MUTEX, 0)
#endif
}

inline hardwareAtomic() {
	d_step { drain(); assert(mem[DATA] == added); mem[DATA]++; added++ }
}

inline single() {
	if
	:: load(SHUT) == 0 ->
#ifdef MUTANT_PLAIN_FLAG
		d_step { flagged = load(mine) == 0 && holder[mine] == 0; if :: flagged -> plain(mine, 1) :: else fi };
#else
#ifdef MUTANT_GOROUTINES_SHARE_THE_FLAG
		store(mine, 1); flagged = true;
#else
		compareAndSwap(mine, 0, 1, flagged);
#endif
#endif
#ifndef MUTANT_NO_SECOND_LOOK
		if
		:: flagged && load(SHUT) != 0 -> release(mine, 0); flagged = false
		:: else
		fi
#endif
	:: else
	fi;
	if
	:: flagged -> hardwareAtomic(); release(mine, 0); flagged = false
	:: else ->
		lock();
		hardwareAtomic();
		if
		:: streak == STREAK - 1 -> store(SHUT, 0); streak = STREAK
		:: streak < STREAK - 1 -> streak++
		:: else
		fi;
		unlock()
	fi
}

inline kernel() {
	lock();
	streak = 0;
	if
	:: load(SHUT) == 0 ->
#ifdef MUTANT_PLAIN_SHUT
		plain(SHUT, 1);
#else
		store(SHUT, 1);
#endif
		load(inside(0)) == 0 || dead;
#ifndef MUTANT_ONE_FLAG_UNSEEN
		load(inside(1)) == 0
#endif
	:: else
	fi;
	seen = load(DATA);
	d_step { assert(seen == added); added++; plain(DATA, seen + 1); seen = 0 };
	unlock()
}

active [ORIGINS] proctype origin() {
	byte round, seen;
	bool flagged;
	{
		do
		:: round < ROUNDS -> single(); round++
		:: round < ROUNDS -> kernel(); round++
		:: else -> break
		od
	} unless crash(_pid % 2 == 0)
}

KILLER
