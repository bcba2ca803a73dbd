/* Receives that the C library starts and completes by itself: tools/libmpi/quick_messages.h,
 * internal/p2p/submission.go and the errand of internal/sys/biased.
 *
 * The program posts receives that all match, each in C or in Go, and then waits for each
 * in C or in Go, or computes. The progress goroutine polls at any time. The lists are
 * counts here, and their words pass through the store buffers.
 *
 * Receive n gets message n, and all complete even if the program only computes. */

#define MESSAGES 3

#define BIASED 0    /* towards the program's goroutine */
#define INSIDE 1
#define DUE 2
#define SUBMITTED 3 /* the receives in C's list, which are the youngest */
#define WORDS 4
#include "memory.h"

bool mu, slow;
byte holders;
byte sent, taken;      /* the ends of the box */
byte unexpected;       /* messages that Go keeps: the last that were taken */
byte started, posted;  /* receives in all, and those in Go's list */
byte done;
hidden byte count;

/* The receives complete in their order, each with the message of its number. */
inline complete(receive, message) {
	assert(receive == done && message == done);
	done++
}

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

inline enter() {
	d_step { holders++; assert(holders == 1) }
}

/* The way of a bias owner, from C and from Go. */
inline tryAsOwner(ok) {
	ok = load(BIASED);
	if
	:: ok ->
		release(INSIDE, 1);
		ok = load(BIASED);
		if
		:: ok -> enter()
		:: else -> release(INSIDE, 0)
		fi
	:: else
	fi
}

inline lockSlowly() {
	d_step { !mu -> drain(); mu = true };
	if
	:: load(BIASED) -> store(BIASED, 0); fenceAll(); load(INSIDE) == 0
	:: else
	fi;
	enter();
	slow = true
}

inline unlock(mayBias) {
	holders--;
	if
	:: slow ->
		slow = false;
		if
		:: mayBias -> store(BIASED, 1)
		:: skip
		fi;
		d_step { drain(); mu = false }
#ifdef MUTANT_RELAXED_UNLOCK
	:: else -> plain(INSIDE, 0)
#else
	:: else -> release(INSIDE, 0)
#endif
	fi
}

/* Engine.post */
inline post(receive) {
	if
	:: unexpected != 0 -> complete(receive, taken - unexpected); unexpected--
	:: else -> assert(receive == done + posted); posted++
	fi
}

/* Submissions.takeOver */
inline errand() {
	if
	:: load(DUE) ->
		plain(DUE, 0);
		do
		:: load(SUBMITTED) != 0 -> d_step { count = load(SUBMITTED); post(started - count); plain(SUBMITTED, count - 1) }
		:: else -> break
		od;
		skip
	:: else
	fi
}

inline lockInGo(ok) {
	tryAsOwner(ok);
	if
#ifdef MUTANT_OWNER_SKIPS_ERRAND
	:: ok
#else
	:: ok -> errand()
#endif
	:: else -> lockSlowly(); errand()
	fi
}

inline pollInGo() {
	d_step {
		if
		:: taken < sent && posted != 0 -> complete(done, taken); posted--; taken++
		:: taken < sent && posted == 0 -> unexpected++; taken++
		:: else
		fi
	}
}

active proctype program() {
	bool ok;
	do
	:: started < MESSAGES -> /* submit */
		tryAsOwner(ok);
		if
		:: ok ->
			if
#ifdef MUTANT_SUBMITS_PAST_UNEXPECTED
			:: true ->
#else
			:: unexpected != 0
			:: else ->
#endif
				d_step { started++; count = load(SUBMITTED); plain(SUBMITTED, count + 1) }; plain(DUE, 1)
			fi;
			unlock(false)
		:: else
		fi
	:: started < MESSAGES -> lockInGo(ok); d_step { post(started); started++ }; unlock(true)
	:: done < started && taken < sent -> /* look */
		tryAsOwner(ok);
		if
		:: ok ->
			if
#ifdef MUTANT_OVERTAKES_POSTED
			:: taken < sent && load(SUBMITTED) != 0 ->
#else
			:: taken < sent && load(SUBMITTED) != 0 && posted == 0 ->
#endif
				d_step { count = load(SUBMITTED); complete(started - count, taken); taken++; plain(SUBMITTED, count - 1) }
			:: else
			fi;
			unlock(false)
		:: else
		fi
	:: done < started && taken < sent -> lockInGo(ok); pollInGo(); unlock(true)
	:: started == MESSAGES -> break
	od;
	done == MESSAGES /* it computes */
}

active proctype sender() {
	do
	:: d_step { sent < MESSAGES -> sent++ }
	:: sent == MESSAGES -> break
	od
}

/* A sender that stalls wakes it up, but only for a message that is still in the box. */
active proctype progress() {
end:	do
	:: taken < sent ->
		lockSlowly();
#ifndef MUTANT_REVOKER_SKIPS_ERRAND
		errand();
#endif
		pollInGo();
		unlock(false)
	od
}
