/* The doorbell of internal/transport/bell.go, as internal/progress uses it in drive.go
 * and background.go.
 *
 * Two senders commit a record each and ring. The program waits for one record
 * and then computes, with the progress goroutine in charge of the rest; or it leaves all
 * to the progress goroutine, and comes back to wait at any moment.
 *
 * No wake-up is lost: no timeout or spurious wake-up helps out here. That takes a
 * sequentially consistent commit; README.md says what holds after a release store.
 * The first sender may die, and its burial then counts as its record. */

#define SENDERS 2

#define ARMED 0
#define WOKEN 1
#define record(sender) (2 + (sender) % SENDERS)
#define WORDS (2 + SENDERS)
#include "memory.h"
#include "crash.h"

#define NOBODY 0
#define WAITER 1
#define BACKGROUND 2

bool sleeping[2]; /* in the kernel, on ARMED and on WOKEN */

inline futexSleep(word, value) {
	d_step { drain(); sleeping[word] = mem[word] == value };
	!sleeping[word]
}

inline wakeUp() {
	swap(WOKEN, 1, old);
	if
	:: old == 0 -> sleeping[WOKEN] = false
	:: else -> old = 0
	fi
}

inline ring() {
	if
	:: load(ARMED) != NOBODY ->
		swap(ARMED, NOBODY, old);
		if
		:: old == WAITER -> d_step { sleeping[ARMED] = false; old = 0 }
		:: old == BACKGROUND -> wakeUp()
		:: else
		fi
	:: else
	fi
}

active [SENDERS] proctype sender() {
	byte old;
	{
#ifdef MUTANT_RELEASE_COMMIT
		release(record(_pid), 1);
#else
		store(record(_pid), 1);
#endif
		ring()
	} unless crash(_pid % SENDERS == 0)
}

/* The engine's lock, and what it guards. */
bool locked, waiting, asleep, taken[SENDERS];
byte armed;

#define ready (taken[0] || taken[1])

inline lock() {
	atomic { !locked -> locked = true }
}

inline disarm() {
	if
	:: armed != NOBODY -> armed = NOBODY; store(ARMED, NOBODY)
	:: else
	fi
}

inline arm(sleeper) {
	disarm();
	armed = sleeper;
#ifdef MUTANT_RELEASE_ARM
	release(ARMED, sleeper)
#else
	store(ARMED, sleeper)
#endif
}

inline advance() {
	d_step { worked = !taken[0] && load(record(0)); taken[0] = taken[0] || worked };
	if
	:: d_step { !taken[1] && load(record(1)) -> taken[1] = true; worked = true }
	:: else
	fi
}

active proctype program() {
	byte old;
	bool worked;
	if
	:: wakeUp() /* Done */
	:: skip
	fi;

	/* Block */
	lock();
	waiting = true;
	disarm();
	do
	:: ready -> break
	:: else ->
		advance();
		if
		:: ready
		:: else -> /* sleep */
			arm(WAITER);
#ifndef MUTANT_WAITER_DOES_NOT_LOOK_AGAIN
			advance();
#endif
			if
			:: ready
			:: else ->
				d_step { asleep = true; locked = false };
				futexSleep(ARMED, WAITER);
				lock();
				asleep = false
			fi;
			disarm()
		fi
	od;
	atomic { waiting = false; locked = false };
	wakeUp() /* Done */
}

active proctype background() {
	byte old;
	bool worked;
	do
	:: /* AwaitWakeUp */
		do
		:: swap(WOKEN, 0, old);
			if
			:: old != 0 -> old = 0; break
			:: else ->
				d_step { drain(); sleeping[WOKEN] = mem[WOKEN] == 0 };
end:				!sleeping[WOKEN]
			fi
		od;

		/* serve */
		lock();
		do
		:: if
			:: armed == BACKGROUND -> disarm()
			:: else
			fi;
			advance();
			if
			:: worked ->
				if
				:: asleep -> ring() /* satisfy */
				:: else
				fi
			:: !worked && waiting -> break
			:: else ->
				arm(BACKGROUND);
#ifndef MUTANT_BACKGROUND_DOES_NOT_LOOK_AGAIN
				advance();
#endif
				if
				:: !worked -> break
				:: else
				fi
			fi
		od;
		locked = false
	od
}

active proctype burial() {
	byte old;
end:	dead;
	lock();
#ifndef MUTANT_NO_JOLT
	store(WOKEN, 1);
	sleeping[ARMED] = false;
	sleeping[WOKEN] = false;
#endif
	taken[0] = true;
	if
	:: armed == WAITER -> ring() /* Rouse */
	:: else
	fi;
	locked = false
}

/* If a record is stranded, this never ends. */
active proctype allArrive() {
	taken[0] && taken[1]
}

KILLER
