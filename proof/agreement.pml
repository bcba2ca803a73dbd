/* The agreement behind Agree and Shrink: internal/core/consensus.
 *
 * Of three members, any two may die at any moment, and any tail of what they have
 * sent may be lost. The news reaches each of the others when it will, even before those
 * messages. A vote is its member's bit. The package's tests have the forgetting.
 *
 * The living all decide, decide alike, and leave out none of themselves. */

#define N 3

mtype = { vote, decided, decision };

chan wires[N * N] = [2] of { mtype, byte };
#define wire(from, to) wires[(from) * N + (to)]

byte dead;       /* a bit for each member, as in the others */
byte fated;      /* those that will die */
bool chosen;
byte outcome[N]; /* 0 until it has decided */

#define me _pid
#define only(m) (1 << (m))
#define has(set, m) (((set) & only(m)) != 0)
#define leader (has(known, 0) -> (has(known, 1) -> 2 : 1) : 0)

inline tell() {
	if
	:: !has(dead, peer) -> wire(me, peer) ! kind, reported
	:: else
	fi
}

inline advance() {
	if
	:: leader == me && outcome[me] == 0 && (voters | known) == only(N) - 1 -> outcome[me] = voters & ~known
	:: else
	fi;
	if
	:: reportedTo != leader || reported != outcome[me] ->
		reportedTo = leader;
		reported = outcome[me];
		if
		:: leader != me -> kind = (reported == 0 -> vote : decided); peer = leader; tell()
		:: leader == me && reported != 0 ->
			kind = decision;
			for (peer : me + 1 .. N - 1) {
				tell()
			}
		:: else
		fi
	:: else
	fi;
	kind = 0;
	value = 0;
	peer = 0
}

inline receive() {
	wire(peer, me) ? kind, value;
	if
	:: kind != decision ->
		voters = voters | only(peer);
#ifndef MUTANT_LEADER_DECIDES_ANEW
		outcome[me] = (outcome[me] == 0 -> value : outcome[me])
#endif
	:: kind == decision ->
#ifndef MUTANT_TAKES_AN_OLD_DECISION
		value = (peer < reportedTo -> outcome[me] : value);
#endif
		assert(outcome[me] == 0 || outcome[me] == value);
		outcome[me] = value
	fi
}

/* One of the things that can happen with a peer. */
inline meet() {
	if
	:: nempty(wire(peer, me)) -> receive()
	:: nempty(wire(peer, me)) && has(dead, peer) -> /* the rest is lost */
		do
		:: wire(peer, me) ? _, _
		:: empty(wire(peer, me)) -> break
		od
	:: has(dead & ~known, peer) -> known = known | only(peer)
	fi;
	advance()
}

#define due(d) (len(wire((me + d) % N, me)) != 0 || has(dead & ~known, (me + d) % N))

active [N] proctype member() {
	byte known, voters = only(me), reportedTo = N, reported, value, peer;
	mtype kind;
	atomic { chosen -> advance() };
end:	do
	:: atomic { due(1) -> peer = (me + 1) % N; meet() }
	:: atomic { due(2) -> peer = (me + 2) % N; meet() }
	:: atomic { has(fated, me) -> dead = dead | only(me) }; break
	od
}

#define content(m) (has(dead, m) || (outcome[m] | dead) == only(N) - 1)
#define alike(a, b) (has(dead, a) || has(dead, b) || outcome[a] == outcome[b])

active proctype judge() {
	atomic { select (fated : 0 .. 6); chosen = true };
	timeout;
	assert(content(0) && content(1) && content(2) && alike(0, 1) && alike(0, 2) && alike(1, 2))
}
