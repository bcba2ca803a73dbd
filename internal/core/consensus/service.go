package consensus

import (
	"slices"
	"sync"
)

// A Service is one process's part in all agreements. Its methods are safe from any goroutine.
type Service struct {
	self int
	send func(to int, message []byte)

	mu         sync.Mutex
	dead       map[int]bool
	agreements map[ID]*agreement
	left       bool
}

// An agreement exists from this process's vote, or from an earlier message about it.
type agreement struct {
	id      ID
	members []int32 // nil until this process votes
	me      int
	done    func(Vote) // nil once called

	own       Vote // its vote, and then the decision
	decided   bool
	announcer int      // the last leader that has sent it
	reported  struct { // what it has last told, as a leader to everybody
		leader  int
		decided bool
	}
	// heard holds the last report of each process. Before this one votes, it also holds reminders.
	heard map[int]message
	// The members before these places have reported, and have reported a decision.
	voters, holders int
}

// New returns the service of a process. send must keep the order of the messages to
// each process, this one included, and must not call the service.
func New(self int, send func(to int, message []byte)) *Service {
	return &Service{self: self, send: send, dead: map[int]bool{}, agreements: map[ID]*agreement{}}
}

func (s *Service) tell(to int, k kind, id ID, v Vote) {
	if !s.dead[to] {
		s.send(to, (&message{k, id, v}).encode())
	}
}

func (s *Service) agreement(id ID) *agreement {
	a := s.agreements[id]
	if a == nil {
		a = &agreement{id: id, heard: map[int]message{}}
		a.reported.leader = -1
		s.agreements[id] = a
	}
	return a
}

// Agree brings the vote of members[me]. done gets the decision, once this process
// knows of all the deaths in that. It must not call the service.
func (s *Service) Agree(id ID, members []int32, me int, v Vote, done func(Vote)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a := s.agreement(id)
	a.members, a.me, a.own, a.done = members, me, v, done
	for from, m := range a.heard {
		if m.kind == reminder {
			delete(a.heard, from)
		}
	}
	s.advance(a)
}

// Bury takes the news of a death. It counts from after the messages that have arrived.
func (s *Service) Bury(process int) {
	s.send(s.self, (&message{kind: burial, id: ID{Number: uint64(process)}}).encode())
}

// Remind has a leader ask those that it waits for to say if they have left.
func (s *Service) Remind(id ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if a := s.agreements[id]; a != nil && a.members != nil && !a.decided && s.leader(a) == a.me {
		for _, process := range a.members[a.me+1:] {
			if _, ok := a.heard[int(process)]; !ok {
				s.tell(int(process), reminder, id, Vote{})
			}
		}
	}
}

// Leave declares that this process will bring no more votes. The agreements that
// need one end with it as Absent.
func (s *Service) Leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.left = true
	for _, a := range s.agreements {
		s.advance(a)
	}
}

// Receive takes a message that another service, or this one, has sent.
func (s *Service) Receive(from int, encoded []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m, ok := decode(encoded)
	a := s.agreements[m.id]
	switch voted := a != nil && a.members != nil; {
	case !ok:
	case m.kind == burial:
		s.dead[int(m.id.Number)] = true
		for _, a := range s.agreements {
			s.advance(a)
		}
	case m.kind == vote || m.kind == reminder && !voted:
		a = s.agreement(m.id)
		a.heard[from] = m
		s.advance(a)
	case voted:
		s.take(a, from, m)
	// No decision comes before this process's vote, so it has forgotten that, or is absent.
	case m.kind == decision:
		s.tell(from, decided, m.id, m.Vote)
	case m.kind == decided:
		s.tell(from, forget, m.id, Vote{})
	}
}

// take is Receive for an agreement in which this process has voted.
func (s *Service) take(a *agreement, from int, m message) {
	switch place := func() int { return slices.Index(a.members, int32(from)) }; m.kind {
	case decided:
		if a.heard[from] = m; !a.decided {
			a.own, a.decided = m.Vote, true
		}
	case decision:
		if place() < a.reported.leader {
			return
		}
		a.own, a.decided, a.announcer = m.Vote, true, max(a.announcer, place())
	case forget:
		if place() < a.announcer { // a later leader still waits for this one's report
			return
		}
		for follower := range a.heard { // which has learnt of the leader's death sooner
			s.tell(follower, forget, a.id, Vote{})
		}
		delete(s.agreements, a.id)
		return
	case absent:
		if a.decided {
			return
		}
		blank := Vote{Terms: Terms{Flags: [2]int64{-1, -1}, Absent: uint32(place()) + 1}}
		if place() > a.me {
			a.heard[from] = message{kind: vote, Vote: blank}
			break
		}
		delete(s.agreements, a.id) // without its leader, each member ends alone
		a.done(blank)
		return
	}
	s.advance(a)
}

func (s *Service) leader(a *agreement) int {
	return slices.IndexFunc(a.members, func(process int32) bool { return !s.dead[int(process)] })
}

// advance does all that an agreement's state allows.
func (s *Service) advance(a *agreement) {
	if a.members == nil {
		s.decline(a)
		return
	}
	leader := s.leader(a)
	if leader == a.me && !a.decided && s.pass(a, &a.voters, vote) {
		s.decide(a)
	}
	if a.decided && slices.ContainsFunc(a.own.Failed, func(place uint32) bool {
		return int(place) < len(a.members) && !s.dead[int(a.members[place])]
	}) {
		return // the news is on its way
	}
	if r := &a.reported; r.leader != leader || r.decided != a.decided {
		switch r.leader, r.decided = leader, a.decided; {
		case leader != a.me && a.decided:
			s.tell(int(a.members[leader]), decided, a.id, a.own)
		case leader != a.me:
			s.tell(int(a.members[leader]), vote, a.id, a.own)
		case a.decided:
			s.announce(a, decision, a.own)
		}
	}
	if a.decided && a.done != nil {
		a.done(a.own)
		a.done = nil
	}
	if leader == a.me && a.decided && s.pass(a, &a.holders, decided) {
		s.announce(a, forget, Vote{})
		delete(s.agreements, a.id)
	}
}

// decline answers for a process that has left without voting.
func (s *Service) decline(a *agreement) {
	if s.left {
		for from := range a.heard {
			s.tell(from, absent, a.id, Vote{})
		}
		delete(s.agreements, a.id)
	}
}

// pass moves a cursor past the members that are dead or have reported that much, and
// says whether that is all of them.
func (s *Service) pass(a *agreement, cursor *int, least kind) bool {
	for ; *cursor < len(a.members); *cursor++ {
		process := int(a.members[*cursor])
		if m, ok := a.heard[process]; *cursor != a.me && !s.dead[process] && (!ok || m.kind < least) {
			return false
		}
	}
	return true
}

func (s *Service) decide(a *agreement) {
	var failed []uint32
	for place, process := range a.members {
		if s.dead[int(process)] {
			failed = append(failed, uint32(place))
		} else if place != a.me {
			a.own = a.own.with(a.heard[int(process)].Vote)
		}
	}
	a.own.Failed, a.decided = NewSet(append(failed, a.own.Failed...)), true
}

func (s *Service) announce(a *agreement, k kind, v Vote) {
	for _, process := range a.members[a.me+1:] {
		s.tell(int(process), k, a.id, v)
	}
}
