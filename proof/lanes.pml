/* The lanes of internal/coll/sm: claim, retire, post and release in group.go, and
 * await in step.go.
 *
 * Either one member writes for two readers, or a pair exchange records in bounce
 * buffers. Odd calls have two steps, so slots are not taken in order. Members may
 * skip calls, as one with a bad argument does.
 *
 * A reader gets the very record that it awaits, whole. It gives up only on a record
 * that was never posted, and nobody waits for ever. Member 1 of a pair, and so both a
 * writer and a reader, may die. The other stops at the first call that needs it. */

#define CALLS 3
#define SLOTS 2
#define RING 3 /* words; a payload has one or two */

#define stampOf(call) (2 * (call))
#define slotOf(stamp) (((stamp) / 2 + (stamp) % 2) % SLOTS)
#define content(writer, stamp) (2 * (stamp) + (writer))

#define LANE (2 * SLOTS + RING + 1)
#define stampAt(m, stamp) ((m) * LANE + slotOf(stamp))
#define whereAt(m, stamp) (stampAt(m, stamp) + SLOTS) /* twice the payload's address, and 1 if it is long */
#define ringAt(m) ((m) * LANE + 2 * SLOTS)
#define bounceAt(m) (ringAt(m) + RING)
#define isBounce(address) ((address) % LANE == 2 * SLOTS + RING)
#define doneAt(m) (2 * LANE + (m))
#define WORDS (2 * LANE + 3)
#include "memory.h"

#define FAN 1
#define PAIR 2
byte shape;

#define me (_pid - WORDS)
#define other (shape == PAIR -> 1 - me : 0)
#define size (shape == FAN && stamp % 2 == 0 -> 2 : 1)

byte posted[2]; /* a bit for each stamp; only for the assertion */

bool dead;

/* crash.h would make too many states. The others can tell only what a member has stored. */
inline mayDie() {
	if
	:: atomic { d_step { shape == PAIR && me == 1 -> drain(); dead = true }; goto end }
	:: true
	fi
}

#define oldest (retired % SLOTS)
#define hasRead(reader) (stamps[oldest] < load(doneAt(reader)))

inline retire() {
	assert(retired < issued);
	if
	:: stamps[oldest] < known || hasRead(1 - me)
	:: dead -> goto end
	fi;
#ifndef MUTANT_ONE_READER_RETIRES
	shape == PAIR || hasRead(2);
#endif
	d_step { busy[slotOf(stamps[oldest])] = false; freed = ends[oldest]; stamps[oldest] = 0; ends[oldest] = 0; retired++ }
}

inline claim() {
#ifndef MUTANT_NO_SLOT_CHECK
	do
	:: busy[slotOf(stamp)] -> retire()
	:: else -> break
	od;
#endif
	if
	:: d_step { bounces != 0 ->
		at = bounce[bounces - 1];
#ifndef MUTANT_GIVER_KEEPS_BOUNCE
		bounces--; bounce[bounces] = 0
#endif
	}
	:: else ->
		d_step { head = (head % RING + size > RING -> head + RING - head % RING : head); at = ringAt(me) + head % RING; head = head + size };
#ifndef MUTANT_NO_RING_CHECK
		do
		:: head - freed > RING -> retire()
		:: else -> break
		od
#endif
	fi;
	atomic { busy[slotOf(stamp)] = true; stamps[issued % SLOTS] = stamp; ends[issued % SLOTS] = head; issued++ }
}

inline post() {
	claim();
	d_step {
		plain(at, content(me, stamp));
		plain(at + size - 1, content(me, stamp));
		plain(whereAt(me, stamp), 2 * at + size - 1)
	};
	mayDie();
	d_step {
#ifdef MUTANT_PLAIN_STAMP
		plain(stampAt(me, stamp), stamp);
#else
		release(stampAt(me, stamp), stamp);
#endif
		posted[me] = posted[me] | 1 << stamp; at = 0
	}
}

#define arrived (load(stampAt(other, stamp)) == stamp)

inline take() {
	mayDie();
	if
	:: arrived
	:: dead -> /* mourn */
#ifndef MUTANT_MOURNER_DOES_NOT_LOOK_AGAIN
		if
		:: arrived
		:: else ->
#endif
			assert((posted[other] & 1 << stamp) == 0);
			goto end
#ifndef MUTANT_MOURNER_DOES_NOT_LOOK_AGAIN
		fi
#endif
	:: load(doneAt(other)) >= stampOf(call + 1) -> /* Suspect */
#ifndef MUTANT_SUSPECT_DOES_NOT_LOOK_AGAIN
		if
		:: arrived
		:: else ->
#endif
			assert((posted[other] & 1 << stamp) == 0);
			break
#ifndef MUTANT_SUSPECT_DOES_NOT_LOOK_AGAIN
		fi
#endif
	fi;
	d_step {
		/* A member that has begun a call has finished the earlier ones. */
		known = stampOf(call);
		at = load(whereAt(other, stamp))
	};
	d_step {
		assert(load(at / 2) == content(other, stamp) && load(at / 2 + at % 2) == content(other, stamp));
		if
		:: isBounce(at / 2) -> bounce[bounces] = at / 2; bounces++
		:: else
		fi;
		at = 0
	}
}

active [3] proctype member() {
	byte call, stamp, at;
	byte stamps[SLOTS], ends[SLOTS], issued, retired, head, freed;
	byte known; /* at most the other's done */
	bool busy[SLOTS];
	byte bounce[2], bounces;

	if
	:: d_step { me == 0 -> shape = FAN }
	:: d_step { me == 0 -> shape = PAIR }
	:: me != 0 && shape != 0
	fi;
	if
	:: shape == PAIR && me == 2 -> goto end
	:: d_step { shape == PAIR && me != 2 -> bounce[0] = bounceAt(me); bounces = 1 }
	:: shape == FAN
	fi;

	for (call : 1 .. CALLS) {
		if
		:: stamp = stampOf(call);
			do
			:: if
				:: shape == PAIR || me == 0 -> post()
				:: else
				fi;
				if
				:: shape == PAIR || me != 0 -> take()
				:: else
				fi;
				if
				:: d_step { stamp % 2 < call % 2 -> stamp++; release(doneAt(me), stamp) }
				:: else -> break
				fi
			od
		:: shape == PAIR || me == 2 /* the call is skipped */
		fi;
		stamp = 0;
		release(doneAt(me), stampOf(call + 1)) /* Finish */
	}
end:	skip
}
