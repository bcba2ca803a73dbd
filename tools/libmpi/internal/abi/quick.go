package abi

import (
	"hash/crc32"
	"reflect"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/biased"
	"github.com/tandem-mpi/tandem/internal/sys/cpaths"
	"github.com/tandem-mpi/tandem/internal/transport/sm"
	"github.com/tandem-mpi/tandem/tools/libmpi/internal/mirror"
)

// Quick leads C to all that its quick paths use: see tools/libmpi/quick.h.
type Quick struct {
	// suspensions is nil while there is no job. Its store publishes the rest.
	suspensions atomic.Pointer[atomic.Int32]
	threaded    bool
	untyped     bool // messages carry no type codes
	engine      *p2p.Engine
	submissions *p2p.Submissions
	lazyLocks   *atomic.Int32

	comms     *table[Comm, *Comm]
	datatypes *table[Datatype, *Datatype]
	requests  *table[Request, *Request]
	wins      *table[Win, *Win]
	ops       *table[Op, *Op]
	groups    *table[Group, *Group]
	messages  *table[Message, *Message]
	attached  *atomic.Pointer[attachment]

	marks     uint64  // C's: see Request.mark
	retrying  uintptr //nolint:unused // C's: see record.c
	shortcuts [shortcuts]shortcut
}

// A shortcut spares C the five loads in a row that lead from a handle to its window,
// which take as long as a Put. The windows in the first slots have one.
type shortcut struct {
	handle Handle
	window *rma.Window
}

const shortcuts = 32

// setShortcut makes or, with a zero s, ends that of the window h.
func setShortcut(h Handle, s shortcut) {
	if h&slotMask < shortcuts {
		quick.shortcuts[h&slotMask] = s
	}
}

// mirrored is all that C reads or writes of Go's memory.
var mirrored = mirror.Fields{
	"abi.Quick":      "suspensions threaded untyped engine submissions lazyLocks comms datatypes requests wins ops groups messages attached marks retrying shortcuts",
	"abi.shortcut":   "handle window",
	"abi.table":      "mu slots spare named",
	"abi.slot":       "handle next value",
	"abi.object":     "handle",
	"abi.site":       "object",
	"abi.Comm":       "site Comm session attached",
	"abi.Datatype":   "Type committed",
	"abi.Group":      "Group",
	"abi.Message":    "object site held",
	"abi.Op":         "Op",
	"abi.Request":    "object mark active site persistent generalized blocking submission",
	"abi.Status":     "source tag code cancelled bytesLow bytesHigh",
	"abi.Win":        "site Window",
	"abi.attachment": "SendBuffer",

	"core.Comm":       "base freed channel",
	"core.Group":      "members",
	"core.Persistent": "message collective buffered",
	"core.SendBuffer": "Size",
	"core.Window":     "Window",
	"comm.Comm":       "Context Rank Local Peers Inter Neighbours",
	"comm.Neighbours": "Sources Destinations",
	"datatype.Type":   "size runLimit lb extent trueLB element kind",
	"reduce.Op":       "id",
	"reduce.Kernel":   "unit",

	"coll.Channel":      "mu ailing blocked ledger lastPlan tally cache unfinished shared",
	"coll.cache":        "plans",
	"coll.plan":         "key summary kernel sentType receivedType tally direct",
	"coll.key":          "root op send recv gap form inPlace lenient bothGroups terms name layouts",
	"coll.layoutKey":    "counts displs",
	"coll.outline":      "origin count length of",
	"coll.tally":        "bytes senders receivers pairs",
	"coll.Persistent":   "ch plan mems",
	"digest.Ledger":     "count history shared digest excused runs begun",
	"digest.Call":       "Summary code shared",
	"digest.Run":        "First Summary",
	"digest.Summary":    "Size",
	"lanes.Group":       "me own first members scratch slots segment stream oversubscribed",
	"lanes.member":      "lane bell done",
	"lanes.posting":     "stamp readers",
	"lanes.stream":      "calm backOff",
	"lanes.lane":        "done wantRoom wantsRoom slots",
	"lanes.slot":        "stamp digest where",
	"lanes.Program":     "symmetric short table",
	"lanes.short":       "ok posts ahead readers notify sources actions posted",
	"lanes.shortAction": "do n dst a b move",
	"lanes.move":        "occurrence expected",
	"lanes.shortSpot":   "base offset",

	"rma.Window":     "targets open pollMask mark inside barrier comm far self links closing mu epochs arrivedInC ticks reads",
	"rma.target":     "mem unit lastDisp open mark control link near carefree bell in out mailbox hold starts exposures",
	"rma.epochs":     "closed access fences locks heldAll exposed targets origins",
	"rma.link":       "next busy",
	"rma.control":    "lock gate asleep",
	"rma.windowLock": "ticketLock sleepers",
	"rma.ticketLock": "taken returned",
	"rma.gate":       "mutex shut streak",
	"rma.mailbox":    "state",
	"rma.barrier":    "arrived ended",
	"rma.signals":    "posts completes",

	"p2p.Engine":          "Loop unpolled firstPeer peers posted unexpected outbox departures active",
	"p2p.table":           "slots free",
	"p2p.slot":            "generation next",
	"p2p.Held":            "Taken key size data",
	"p2p.peer":            "neighbour traffic busy throttled",
	"p2p.Traffic":         "SentMessages SentBytes ReceivedMessages ReceivedBytes",
	"p2p.postedQueue":     "order",
	"p2p.unexpectedQueue": "order",
	"p2p.outbox":          "awaited",
	"p2p.departures":      "seen",
	"p2p.message":         "entry",
	"p2p.entry":           "key",
	"p2p.key":             "context rest",
	"p2p.request":         "engine generation link state status err key wild",
	"p2p.Request":         "r generation",
	"p2p.Status":          "Source Tag Bytes marks",
	"p2p.marks":           "Cancelled",
	"p2p.Persistent":      "receives contiguous mode peer envelope flat",
	"p2p.Envelope":        "Context Source Tag",
	"p2p.Submission":      "started link key wild flat pinned id peer request done status",
	"p2p.Submissions":     "receives sends spent",
	"progress.Loop":       "mu oversubscribed transports standing spins bell pending openSends waiters armed idlePolls pollers",

	"sm.module":        "queue inboxes turn bounces sends minBounced layout boxesScarce",
	"sm.layout":        "mem ranks",
	"sm.inbox":         "RingReader rank seat",
	"sm.endpoint":      "t box bell guest sends",
	"sm.bounce":        "number read",
	"sm.fragment":      "size offset at length",
	"transport.Bell":   "armed woken stirred",
	"fifo.RingReader":  "ring next shared",
	"fifo.RingWriter":  "ring releases limit",
	"fifo.ring":        "header stamp position mask shift data",
	"fifo.releases":    "shared seen",
	"fifo.QueueReader": "header expected",

	"biased.Mutex": "owner due",
	"biased.owner": "goroutine inside",
	"list.List":    "head tail",
	"list.Link":    "prev next Owner",
}

// Layouts returns C's mirrors of Go's structs as this compiler has laid them out, and a sum of that text.
func Layouts() (text string, sum uint32) {
	text = mirror.Structs(mirrored, append(sm.Mirrored(), reflect.TypeFor[Quick](), reflect.TypeFor[Status]())...)
	return text, crc32.ChecksumIEEE([]byte(text))
}

var (
	quick       = new(Quick) // C's, if its mirrors are right
	submissions *p2p.Submissions
)

// ServeQuickPaths lets C work through q from each job's start on, if the sum of the
// layouts that it was compiled with is right. Otherwise every call enters Go.
func ServeQuickPaths(q *Quick, sum uint32) {
	if _, right := Layouts(); sum == right {
		quick = q
		biased.ServeC()
	}
}

func openQuickPaths(j *core.Job) {
	engine := j.Engine()
	submissions = engine.Submissions()
	*quick = Quick{
		threaded: threaded, untyped: !j.ComparesTypes(), engine: engine, submissions: submissions, lazyLocks: rma.LazyLocks(),
		comms: &comms, datatypes: &datatypes, requests: &requests, wins: &wins, ops: &ops, groups: &groups, messages: &messages,
		attached: &processAttached, marks: quick.marks,
	}
	quick.suspensions.Store(&cpaths.Suspensions)
}

func closeQuickPaths() { quick.suspensions.Store(nil) }
