// Package consensus lets the living members of a group decide on one value, whichever
// of them die meanwhile. Agree and Shrink rest on it. proof/agreement.pml checks it.
//
// It needs the news of deaths to be true, and to reach everybody in the end.
//
// Each member reports its vote to the leader, who is the first that it does not know
// to be dead, and reports again whenever the leader changes. Once the leader has heard
// from all the living, it combines their votes and announces the decision. A report
// from a member that has a decision carries it, and a later leader adopts that. A
// member takes no decision from a leader before the one that it last reported to, so
// two of the living never differ.
//
// A member returns to its program as soon as it has the decision, but may be needed
// by a later leader. So it reports the decision, and keeps it until the leader has had
// that from all and says to forget it.
package consensus
