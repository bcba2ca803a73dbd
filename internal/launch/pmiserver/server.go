// Package pmiserver is the launcher's side of PMI-1, the protocol through which
// the ranks of a job learn who they are and exchange their addresses. It serves
// Tandem's client and MPICH's.
package pmiserver

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"strconv"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// Job is what a Server tells its clients.
type Job struct {
	Name        string // of the key-value space: one word
	Size        int
	Universe    int   // -1 for no limit; 0 stands for Size
	Nodes       []int // each rank's node; nil lets the clients find out
	Secret      []byte
	Coordinator bool // the server only lets the ranks meet, and cannot start or watch processes
	Hosts       int  // how many the job may use

	Alias     string // the name of this node, if it is made up
	Pretended bool   // so are all Nodes but 0

	Spawned bool
	Values  map[string]string // in the store from the start
	Partial bool              // a Directory has the rest of the store
}

// Spread returns the job as the Server of one of several nodes is told it, which takes
// no more bytes in a larger job.
func (j Job) Spread() Job {
	if j.Partial = true; !j.Pretended {
		values := map[string]string{pmiwire.MappingKey: pmiwire.FormatMapping(j.Nodes)}
		maps.Copy(values, j.Values)
		j.Nodes, j.Values = nil, values
	}
	return j
}

// NewSecret makes a job's secret.
func NewSecret() []byte {
	secret := make([]byte, 32)
	rand.Read(secret)
	return secret
}

// EventKind says what a rank did.
type EventKind uint8

// The kinds of Event.
const (
	Initialized EventKind = iota + 1
	Entered               // the barrier, with Entries and Wanted; it waits for Release
	Continues             // the job is to outlive its ranks
	Joined                // it has finished Init
	Asked                 // with Request; it waits for Reply
	Finalized
	Aborted   // with Code
	Inspected // with Report, which is empty if the client cannot describe itself
	Missed    // the key in Wanted, in a Partial store; it waits for Reply
)

// Event is something that a rank did which concerns the whole job.
type Event struct {
	Kind    EventKind
	Rank    int
	Code    int             `json:",omitempty"`
	Entries []Entry         `json:",omitempty"`
	Wanted  string          `json:",omitempty"` // keys, with commas between
	Report  []byte          `json:",omitempty"`
	Request pmiwire.Message `json:",omitempty"`
}

// Server answers the ranks of one node. Its owner connects the nodes: it passes
// Entered events to the job's Fence, and the result to every node's Release.
type Server struct {
	// Notices reach each rank that has finished Init.
	Notices notice.Log

	job     Job
	notify  func(Event)
	given   map[string]string // what the store holds without any put
	mapping string            // as the reply to init carries it, if it does

	mu       sync.Mutex
	store    map[string]string
	sessions map[int]*session // by rank
	outdated bool             // a rank has started a program since the last barrier
}

// session is one rank's connection.
type session struct {
	conn         io.ReadWriteCloser
	rank, appNum int
	puts         []Entry // since its last barrier; only Serve touches them
	joined       bool    // from init to finalize; likewise
	inits        int     // likewise
	unfollow     func()  // ends its notices; likewise

	// Server.mu guards these.
	waiting, inspectable bool
	wanted               string // the keys whose values go with the barrier's reply
}

// NewServer returns a server that reports to notify. A request is answered
// only after notify has returned, so a rank's events always precede its exit.
func NewServer(job Job, notify func(Event)) *Server {
	s := &Server{job: job, notify: notify, given: map[string]string{}, sessions: make(map[int]*session)}
	maps.Copy(s.given, job.Values)
	if job.Nodes != nil {
		s.given[pmiwire.MappingKey] = pmiwire.FormatMapping(job.Nodes)
	}
	s.store = maps.Clone(s.given)
	if mapping := s.store[pmiwire.MappingKey]; mapping != "" && len(mapping) <= maxCarriedMapping {
		s.mapping = pmiwire.PutPair(pmiwire.MappingKey, mapping)
	}
	return s
}

// maxCarriedMapping allows for MPICH's client, which reads the reply to init into a short buffer.
const maxCarriedMapping = 256

// Serve answers a rank until it hangs up or aborts, and closes conn. It goes on
// after finalize, since a rank that is a script may run several MPI programs.
// The error is nil unless the client broke the protocol.
func (s *Server) Serve(conn io.ReadWriteCloser, rank, appNum int) error {
	c := &session{conn: conn, rank: rank, appNum: appNum, unfollow: func() {}}
	s.mu.Lock()
	s.sessions[rank] = c
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		delete(s.sessions, rank)
		s.mu.Unlock()
		conn.Close()
		c.unfollow()
	}()
	lines := pmiwire.NewScanner(conn)
	for lines.Scan() {
		m := pmiwire.Parse(lines.Text())
		if m["cmd"] == "abort" {
			code, err := strconv.Atoi(m["exitcode"])
			if err != nil {
				code = 1
			}
			s.notify(Event{Kind: Aborted, Rank: rank, Code: code})
			return nil
		}
		if m["cmd"] == "init" && c.joined {
			return errors.New("a second MPI program has called Init in it before the first called Finalize; a rank runs one at a time")
		}
		if !s.answer(c, m) {
			return fmt.Errorf("its PMI request %.80q is not supported", lines.Text())
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("its PMI request passes the limit of %d MiB", pmiwire.MaxLine>>20)
	}
	return nil
}

// answer handles one request and reports whether it knew it.
func (s *Server) answer(c *session, m pmiwire.Message) bool {
	switch m["cmd"] {
	case "init":
		if m["pmi_version"] != "1" {
			c.reply("response_to_init rc=1 pmi_version=1 pmi_subversion=1")
			break
		}
		c.joined = true
		c.inits++
		s.set(&s.outdated, true)
		s.notify(Event{Kind: Initialized, Rank: c.rank})
		c.reply("response_to_init rc=0 pmi_version=1 pmi_subversion=1 tandem=1 batch=1 kvsname=%s appnum=%d universe=%d hosts=%d coordinator=%t alias=%s%s",
			pmiwire.Life(s.job.Name, c.inits), c.appNum, s.universe(), s.job.Hosts, s.job.Coordinator, s.alias(c.rank), s.mapping)
	case "get_maxes":
		c.reply("maxes rc=0 kvsname_max=256 keylen_max=64 vallen_max=1024")
	case "get_appnum":
		c.reply("appnum rc=0 appnum=%d", c.appNum)
	case "get_universe_size":
		c.reply("universe_size rc=0 size=%d", s.universe())
	case "get_my_kvsname":
		c.reply("my_kvsname rc=0 kvsname=%s", s.job.Name)
	case "get_secret":
		c.reply("secret rc=0 value=%x", s.job.Secret)
	case "put":
		c.puts = append(c.puts, Entry{m["key"], m["value"]})
		c.reply("put_result rc=0")
	case "get":
		s.mu.Lock()
		value, found := s.store[m["key"]]
		s.mu.Unlock()
		if found || !s.job.Partial {
			c.reply("%s", getResult(value, found))
		} else {
			s.notify(Event{Kind: Missed, Rank: c.rank, Wanted: m["key"]})
		}
	case "barrier_in":
		for key, value := range m.Puts {
			c.puts = append(c.puts, Entry{key, value})
		}
		s.mu.Lock()
		c.waiting, c.wanted = true, m["get"]
		s.mu.Unlock()
		s.notify(Event{Kind: Entered, Rank: c.rank, Entries: c.puts, Wanted: m["get"]})
		c.puts = nil
	case "finalize":
		c.joined = false
		c.unfollow()
		s.set(&c.inspectable, false)
		s.notify(Event{Kind: Finalized, Rank: c.rank})
		c.reply("finalize_ack rc=0")
	case "continue":
		s.notify(Event{Kind: Continues, Rank: c.rank})
		c.reply("continuing rc=0")
	case "spawn", "publish_name", "lookup_name", "unpublish_name":
		s.notify(Event{Kind: Asked, Rank: c.rank, Request: m})
	case "watch":
		s.set(&c.inspectable, true)
		c.unfollow()
		c.unfollow = s.Notices.Follow(func(n notice.Notice) { fmt.Fprint(c.conn, n.Line()) })
		s.notify(Event{Kind: Joined, Rank: c.rank})
	case "inspection":
		report, _ := hex.DecodeString(m["value"]) // The report's reader judges it.
		s.notify(Event{Kind: Inspected, Rank: c.rank, Report: report})
	default:
		return false
	}
	return true
}

func (s *Server) universe() int { return cmp.Or(s.job.Universe, s.job.Size) }

func (s *Server) alias(rank int) string {
	if s.job.Pretended && s.job.Nodes[rank] != 0 {
		return strconv.Itoa(s.job.Nodes[rank])
	}
	return s.job.Alias
}

func (s *Server) set(flag *bool, value bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*flag = value
}

// reply never blocks for a client that keeps to one request at a time. A dead
// client shows in Serve's next read.
func (c *session) reply(format string, args ...any) {
	fmt.Fprintf(c.conn, "cmd="+format+"\n", args...)
}

// Reply answers an Asked or Missed event with what follows "cmd=", unless the rank has gone.
func (s *Server) Reply(rank int, text string) {
	s.mu.Lock()
	c := s.sessions[rank]
	s.mu.Unlock()
	if c != nil {
		c.reply("%s", text)
	}
}

// Release publishes a completed barrier's entries and lets its ranks go on.
func (s *Server) Release(entries []Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.outdated { // All ranks have left any earlier program, whose keys would mislead this one.
		s.store, s.outdated = maps.Clone(s.given), false
	}
	for _, e := range entries {
		s.store[e.Key] = e.Value
	}
	for _, c := range s.sessions {
		if c.waiting {
			c.waiting = false
			c.reply("barrier_out rc=0%s", s.pairs(c.wanted))
		}
	}
}

// pairs looks up a list of keys. The caller holds mu.
func (s *Server) pairs(keys string) string {
	var pairs strings.Builder
	for key := range strings.FieldsFuncSeq(keys, func(r rune) bool { return r == ',' }) {
		pairs.WriteString(pmiwire.PutPair(key, s.store[key]))
	}
	return pairs.String()
}

// Inspect asks a rank to describe itself. An Inspected event follows, unless
// the rank is stopped or dies first.
func (s *Server) Inspect(rank int) {
	s.mu.Lock()
	c := s.sessions[rank]
	able := c != nil && c.inspectable
	s.mu.Unlock()
	if able {
		c.reply("inspect")
	} else {
		s.notify(Event{Kind: Inspected, Rank: rank})
	}
}
