/* A call of a pool: mpi/pool/channel.go.
 *
 * The host sends a request that is longer than the ring, and the worker answers in
 * kind. Either sleeps whenever it cannot go on. The worker may crash at any step.
 *
 * Each end reads the bytes that the other wrote, in order. The host never hangs, and
 * gives up only on a reply that was not published whole. */

#define RING 2
#define PIECE 2
#define BYTES 3

#define REQUESTS 0
#define REPLIES 1
#define cell(ring, i) (RING * ring + (i) % RING)
#define WORDS (2 * RING)
#include "memory.h"

/* The counters are only accessed by sync/atomic. */
#define written(ring) (2 * ring)
#define read(ring) (2 * ring + 1)
byte position[4];
bool awaited[4];

bool crashed, ended; /* the host learns of a crash some time later */
bool rung;           /* a byte in the host's socket */
bool parked;         /* the worker is in the kernel */

#define ready(theirs, lead) (position[theirs] + lead != at)

inline publish(ours) {
	d_step {
#ifndef MUTANT_POSITION_PASSES_BYTES
		drain();
#endif
		position[ours] = at; published = at
	}
	atomic { wake = awaited[ours]; awaited[ours] = false }
	if
	:: d_step { wake && isHost -> parked = false; wake = false }
	:: d_step { wake && !isHost -> rung = true; wake = false }
	:: !wake
	fi
}

inline await(theirs, lead) {
	do
	:: ready(theirs, lead) -> break
	:: else ->
		awaited[theirs] = true;
#ifndef MUTANT_NO_SECOND_LOOK
		if
		:: ready(theirs, lead) -> break
		:: else
		fi;
#endif
		if
		:: isHost ->
			if
			:: d_step { rung -> rung = false }
#ifndef MUTANT_DEATH_WAKES_NOBODY
			:: ended ->
#ifdef MUTANT_DEATH_DISCARDS_REPLY
				broken = true;
#else
				broken = !ready(theirs, lead);
#endif
				break
#endif
			fi
		:: else -> parked = awaited[theirs]; !parked
		fi
	od;
	awaited[theirs] = false
}

inline advance(ours) {
	at++;
	if
	:: at - published >= PIECE -> publish(ours)
	:: else
	fi
}

inline put(ring) {
	d_step { at = 0; published = 0 }
	do
	:: at < BYTES && !broken ->
		await(read(ring), RING);
		if
		:: !broken -> plain(cell(ring, at), at + 1); advance(written(ring))
		:: else
		fi
	:: else -> break
	od;
	publish(written(ring))
}

inline get(ring) {
	d_step { at = 0; published = 0 }
	do
	:: at < BYTES && !broken ->
		await(written(ring), 0);
		if
		:: !broken -> assert(load(cell(ring, at)) == at + 1); advance(read(ring))
		:: else
		fi
	:: else -> break
	od
}

active proctype host() {
	bool isHost = true, broken, wake;
	byte at, published;
	put(REQUESTS);
	get(REPLIES);
	assert(!broken || crashed && position[written(REPLIES)] < BYTES)
}

active proctype worker() {
	bool isHost, broken, wake;
	byte at, published;
	{ get(REQUESTS); put(REPLIES) } unless { crashed }
}

/* Staying alive is a choice too, so that a crash hides no hang. */
active proctype fate() {
	if
	:: crashed = true; ended = true
	:: skip
	fi
}
