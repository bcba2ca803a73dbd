/* The changes between the queue and a fast box: internal/transport/sm/boxes.go and receive.go.
 *
 * Two senders compete for one box, and claim it or give it up at any moment.
 * The other models prove the queue and the ring, so they are channels here, and
 * the owner's word is only ever used atomically.
 *
 * Every message arrives once, in its sender's order and under its sender's name.
 * The first sender may die. Its messages still arrive, and its box is free again. */

#define SENDERS 2
#define MESSAGES 4 /* of each sender */
#define NOBODY SENDERS

#include "crash.h"

mtype = { message, open, close };

chan queue = [3] of { mtype, byte, byte }; /* form, sender, number */
chan box = [2] of { byte, byte };          /* the sender is there only to be checked */
byte owner = NOBODY;
byte count[SENDERS];
#define sent count[_pid]

active [SENDERS] proctype sender() {
	bool boxed;
	{
		do
		:: sent == MESSAGES -> break

		/* Send */
		:: atomic { sent < MESSAGES && boxed && nfull(box) -> sent++; box ! _pid, sent }
		:: atomic { sent < MESSAGES && !boxed && nfull(queue) -> sent++; queue ! message, _pid, sent }

		/* considerBox */
		:: atomic { !boxed && owner == NOBODY -> owner = _pid };
			if
			:: atomic { nfull(queue) -> queue ! open, _pid, 0; boxed = true }
			:: full(queue) -> owner = NOBODY
			fi

		/* reviewBoxes */
		:: atomic { boxed && nfull(queue) -> queue ! close, _pid, 0; boxed = false }
#ifdef MUTANT_SENDER_FREES
			; owner = NOBODY
#endif
		od
	} unless crash(_pid == 0)
}

byte got[SENDERS];
bool buried;

inline deliver(from, number) {
	got[from]++;
	assert(number == got[from])
}

inline takeFromBox() {
	atomic { box ? from, number; assert(from == inbox); deliver(from, number); from = 0; number = 0 }
}

active proctype receiver() {
	byte inbox = NOBODY; /* whose box is open */
	byte from, number;
	mtype form;
end:	do
#ifdef MUTANT_POLLS_UNOPENED_BOX
	:: atomic { box ? from, number; deliver(from, number) }
#else
	:: inbox != NOBODY && nempty(box) -> takeFromBox()
#endif
	/* Bury, once the queue has been read up to the dead sender's last record */
#ifdef MUTANT_BURIAL_PASSES_THE_QUEUE
	:: dead && !buried ->
#else
	:: dead && !buried && !(queue ?? [message, 0, _] || queue ?? [open, 0, _] || queue ?? [close, 0, _]) ->
#endif
		do
		:: inbox == 0 && nempty(box) -> takeFromBox()
		:: inbox != 0 || empty(box) -> break
		od;
		atomic { inbox = (inbox == 0 -> NOBODY : inbox); owner = (owner == 0 -> NOBODY : owner); buried = true }

	/* Peek leaves the record's slot taken until the end. */
	:: queue ? <form, from, number> ->
		if
		:: form == message -> deliver(from, number)
		:: form == open -> assert(inbox == NOBODY); inbox = from
		:: form == close ->
			assert(inbox == from);
#ifndef MUTANT_NO_DRAIN_AT_CLOSE
			do
			:: nempty(box) -> takeFromBox()
			:: empty(box) -> break
			od;
#endif
			inbox = NOBODY;
			owner = NOBODY
		fi;
		atomic { queue ? _, _, _; form = 0; from = 0; number = 0 }
	od
}

/* If a message is stranded, this never ends. */
active proctype allArrive() {
	(got[0] == MESSAGES || buried && got[0] == count[0] && owner != 0) && got[1] == MESSAGES
}

KILLER
