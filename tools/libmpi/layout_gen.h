// Code generated from Go's declarations by tools/libmpi/internal/mirror/gen. DO NOT EDIT.

#include <stdbool.h>
#include <stdint.h>

#define fifo_headerSize 0x8
#define fifo_recordAlign 0x20
#define fifo_lineSize 0x40
#define fifo_prefetchAhead 0x100
#define fifo_padding 0xffffff
#define fifo_lengthBits 0x18
#define fifo_lengthMask 0xffffff
#define fifo_stampShift 0x28
#define fifo_stampMask 0xffffff
#define datatype_Int32 0x2
#define datatype_Int64 0x3
#define datatype_Uint32 0x6
#define datatype_Uint64 0x7
#define datatype_Float64 0x9
#define reduce_Sum 0x1
#define reduce_Min 0x3
#define reduce_Max 0x4
#define reduce_BitAnd 0x5
#define reduce_BitOr 0x6
#define reduce_BitXor 0x7
#define reduce_LogicalAnd 0x8
#define reduce_LogicalOr 0x9
#define reduce_Replace 0xd
#define reduce_NoOp 0xe
#define transport_MaxShort 0x400
#define transport_Waiter 0x1
#define transport_Background 0x2
#define sm_areaSize 0x200000
#define sm_cellSize 0x1000
#define sm_bouncesAt 0x118000
#define sm_bounceSize 0x20000
#define sm_bounceCount 0x4
#define sm_inBounce 0x80000000
#define sm_reviewEvery 0x1000
#define sm_formShort 0x0
#define sm_formFragment 0x4000
#define sm_formWord 0x8000
#define sm_headerSize 0x14
#define sm_fragmentSize 0x2c
#define sm_wordSize 0x18
#define sm_wordABits 0x2f
#define progress_spins 0x80
#define progress_briskPolls 0xa0
#define p2p_scanLimit 0x8
#define p2p_pollEvery 0x40000
#define p2p_messageCost 0x180
#define p2p_kindMask 0xff
#define p2p_sourceMask 0xffffff00
#define p2p_tagMask 0xffffffff00000000
#define p2p_kindEager 0x0
#define p2p_kindSync 0xb
#define p2p_kindFIN 0x5
#define p2p_idSize 0x8
#define p2p_complete 0xa
#define p2p_Synchronous 0x1
#define comm_PointToPoint 0x0
#define coll_blocking 0x0
#define coll_nonblocking 0x1
#define coll_Barrier 0x0
#define coll_Bcast 0x1
#define coll_Gather 0x2
#define coll_Scatter 0x4
#define coll_Allgather 0x6
#define coll_Alltoall 0x8
#define coll_Reduce 0xb
#define coll_Allreduce 0xc
#define coll_ReduceScatterBlock 0xd
#define coll_Scan 0xf
#define coll_Exscan 0x10
#define coll_Gatherv 0x3
#define coll_Scatterv 0x5
#define coll_Allgatherv 0x7
#define coll_Alltoallv 0x9
#define coll_NeighborAllgather 0x11
#define coll_NeighborAllgatherv 0x12
#define coll_NeighborAlltoall 0x13
#define coll_NeighborAlltoallv 0x14
#define digest_typeBits 0x8
#define digest_typeMask 0xff
#define digest_historyCodes 0x7f
#define digest_maxRuns 0x100
#define lanes_slotCount 0x40
#define lanes_slotSize 0x80
#define lanes_maxInline 0x70
#define lanes_writeAhead 0x8
#define lanes_readAhead 0x6
#define lanes_stepBits 0x18
#define lanes_MaxSteps 0x1000000
#define lanes_ofScratch 0x2
#define lanes_ofSlots 0x3
#define lanes_copyBytes 0x1
#define lanes_fold 0x7
#define lanes_copyTable 0x5
#define lanes_lookUp 0x6
#define lanes_entrySize 0x8
#define lanes_offsetUnit 0x8
#define lanes_far 0x20000000
#define rma_mayAccess 0x1
#define rma_mayFlush 0x2
#define rma_holdShift 0x2
#define rma_idle 0x0
#define rma_fenced 0x1
#define rma_fenceUsed 0x2
#define rma_started 0x3
#define rma_locked 0x4
#define rma_lockedAll 0x5
#define rma_unheld 0x0
#define rma_inTransit 0x1
#define rma_unchecked 0x2
#define rma_heldShared 0x3
#define rma_heldExclusive 0x4
#define rma_heldAsGuest 0x5
#define rma_posted 0x2
#define abi_firstPage 0x1000
#define abi_predefinedHandles 0x300
#define abi_slotBits 0x1b
#define abi_slotMask 0x7ffffff
#define abi_nextGeneration 0x100000000
#define abi_shortcuts 0x20
#define abi_commKind 0x1
#define abi_datatypeKind 0x2
#define abi_groupKind 0x5
#define abi_messageKind 0x7
#define abi_opKind 0x8
#define abi_requestKind 0x9
#define abi_winKind 0xa

#define LAYOUT_SUM 0xc4d1e267

struct sm_layout {
	struct { uint8_t *at; int64_t len, cap; } mem;
	int64_t ranks;
};
struct sm_module {
	char _0[16];
	struct fifo_QueueReader *queue;
	struct { struct sm_inbox *at; int64_t len, cap; } inboxes;
	int64_t turn;
	char _56[9008];
	struct { struct sm_bounce *at; int64_t len, cap; } bounces;
	char _9088[24];
	uint64_t sends;
	int64_t minBounced;
	char _9128[112];
	struct sm_layout layout;
	char _9272[80];
	bool boxesScarce;
	char _9353[7];
};
struct transport_Bell {
	uint32_t *armed;
	uint32_t *woken;
	char _16[8];
	uint32_t stirred;
	char _28[4];
};
struct sm_endpoint {
	struct sm_module *t;
	struct fifo_RingWriter *box;
	char _16[8];
	struct transport_Bell bell;
	char _56[56];
	void *guest;
	char _120[16];
	int64_t sends;
	char _144[48];
};
struct sm_fragment {
	uint64_t size;
	uint64_t offset;
	uint32_t at;
	uint32_t length;
};
struct abi_shortcut {
	uint64_t handle;
	struct rma_Window *window;
};
struct abi_Quick {
	int32_t *suspensions;
	bool threaded;
	bool untyped;
	char _10[6];
	struct p2p_Engine *engine;
	struct p2p_Submissions *submissions;
	int32_t *lazyLocks;
	struct abi_table_Comm *comms;
	struct abi_table_Datatype *datatypes;
	struct abi_table_Request *requests;
	struct abi_table_Win *wins;
	struct abi_table_Op *ops;
	struct abi_table_Group *groups;
	struct abi_table_Message *messages;
	struct abi_attachment **attached;
	uint64_t marks;
	uint64_t retrying;
	struct abi_shortcut shortcuts[32];
};
struct abi_Status {
	int32_t source;
	int32_t tag;
	int32_t code;
	int32_t cancelled;
	uint32_t bytesLow;
	uint32_t bytesHigh;
	char _24[8];
};
struct fifo_QueueReader {
	uint64_t *header;
	uint64_t expected;
	char _16[144];
};
struct sm_inbox {
	struct fifo_RingReader *RingReader;
	int64_t rank;
	int64_t seat;
	char _24[8];
};
struct sm_bounce {
	uint32_t number;
	uint32_t read;
};
struct fifo_ring {
	uint64_t *header;
	uint64_t stamp;
	uint64_t position;
	uint64_t mask;
	uint8_t shift;
	char _33[7];
	struct { uint8_t *at; int64_t len, cap; } data;
	char _64[24];
};
struct fifo_releases {
	uint64_t *shared;
	uint64_t seen;
};
struct fifo_RingWriter {
	struct fifo_ring ring;
	struct fifo_releases releases;
	uint64_t limit;
	char _112[8];
};
struct biased_Mutex {
	struct biased_owner *owner;
	char _8[13];
	bool due;
	char _22[66];
};
struct progress_Loop {
	struct biased_Mutex mu;
	char _88[20];
	uint32_t oversubscribed;
	struct { struct { void *type, *value; } *at; int64_t len, cap; } transports;
	int64_t standing;
	bool spins;
	char _145[7];
	struct transport_Bell *bell;
	char _160[24];
	int64_t pending;
	int64_t openSends;
	int64_t waiters;
	uint32_t armed;
	char _212[28];
	int64_t idlePolls;
	char _248[8];
	struct { struct { void *type, *value; } *at; int64_t len, cap; } pollers;
	char _280[216];
};
struct list_List_request {
	struct list_Link_request *head;
	struct list_Link_request *tail;
};
struct p2p_postedQueue {
	struct list_List_request order;
	char _16[136];
};
struct list_List_message {
	struct list_Link_message *head;
	struct list_Link_message *tail;
};
struct p2p_unexpectedQueue {
	struct list_List_message order;
	char _16[96];
};
struct p2p_table {
	struct { struct p2p_slot *at; int64_t len, cap; } slots;
	uint32_t free;
	char _28[4];
};
struct p2p_outbox {
	char _0[16];
	struct { struct p2p_peer **at; int64_t len, cap; } awaited;
	char _40[184];
};
struct p2p_departures {
	char _0[32];
	bool seen;
	char _33[119];
};
struct p2p_Engine {
	struct progress_Loop Loop;
	char _496[120];
	int64_t unpolled;
	char _624[112];
	int64_t firstPeer;
	struct { struct p2p_peer **at; int64_t len, cap; } peers;
	char _768[8];
	struct p2p_postedQueue posted;
	struct p2p_unexpectedQueue unexpected;
	char _1040[80];
	struct p2p_table active;
	char _1152[1616];
	struct p2p_outbox outbox;
	char _2992[264];
	struct p2p_departures departures;
	char _3408[1264];
};
struct list_List_Submission {
	struct list_Link_Submission *head;
	struct list_Link_Submission *tail;
};
struct p2p_Submissions {
	char _0[8];
	struct list_List_Submission receives;
	struct list_List_Submission sends;
	struct list_List_request spent;
};
struct abi_table_Comm {
	char _0[40];
	struct biased_Mutex mu;
	struct { struct abi_slot_Comm *at; int64_t len, cap; } *slots;
	struct { int32_t *at; int64_t len, cap; } spare;
	char _160[24];
	struct abi_Comm *named[768];
};
struct abi_table_Datatype {
	char _0[40];
	struct biased_Mutex mu;
	struct { struct abi_slot_Datatype *at; int64_t len, cap; } *slots;
	struct { int32_t *at; int64_t len, cap; } spare;
	char _160[24];
	struct abi_Datatype *named[768];
};
struct abi_table_Request {
	char _0[40];
	struct biased_Mutex mu;
	struct { struct abi_slot_Request *at; int64_t len, cap; } *slots;
	struct { int32_t *at; int64_t len, cap; } spare;
	char _160[24];
	struct abi_Request *named[768];
};
struct abi_table_Win {
	char _0[40];
	struct biased_Mutex mu;
	struct { struct abi_slot_Win *at; int64_t len, cap; } *slots;
	struct { int32_t *at; int64_t len, cap; } spare;
	char _160[24];
	struct abi_Win *named[768];
};
struct abi_table_Op {
	char _0[40];
	struct biased_Mutex mu;
	struct { struct abi_slot_Op *at; int64_t len, cap; } *slots;
	struct { int32_t *at; int64_t len, cap; } spare;
	char _160[24];
	struct abi_Op *named[768];
};
struct abi_table_Group {
	char _0[40];
	struct biased_Mutex mu;
	struct { struct abi_slot_Group *at; int64_t len, cap; } *slots;
	struct { int32_t *at; int64_t len, cap; } spare;
	char _160[24];
	struct abi_Group *named[768];
};
struct abi_table_Message {
	char _0[40];
	struct biased_Mutex mu;
	struct { struct abi_slot_Message *at; int64_t len, cap; } *slots;
	struct { int32_t *at; int64_t len, cap; } spare;
	char _160[24];
	struct abi_Message *named[768];
};
struct core_SendBuffer {
	int64_t Size;
	char _8[16];
};
struct abi_attachment {
	struct core_SendBuffer SendBuffer;
	char _24[8];
};
struct rma_epochs {
	struct { void *type, *value; } closed;
	uint8_t access;
	char _17[3];
	uint32_t fences;
	int64_t locks;
	int64_t heldAll;
	bool exposed;
	char _41[7];
	struct { struct rma_target **at; int64_t len, cap; } targets;
	struct { struct rma_target **at; int64_t len, cap; } origins;
};
struct rma_Window {
	struct { struct rma_target *at; int64_t len, cap; } targets;
	uint32_t open;
	uint32_t pollMask;
	uint32_t *inside;
	struct rma_barrier *barrier;
	struct comm_Comm *comm;
	char _56[16];
	bool far;
	char _73[7];
	struct rma_target *self;
	char _88[64];
	struct rma_link *links;
	char _160[8];
	uint32_t closing;
	char _172[4];
	uint32_t mark;
	char _180[188];
	struct biased_Mutex mu;
	struct rma_epochs epochs;
	char _552[80];
	bool arrivedInC;
	char _633[3];
	uint32_t ticks;
	uint32_t reads;
	char _644[132];
};
struct fifo_RingReader {
	struct fifo_ring ring;
	uint64_t next;
	uint64_t *shared;
};
struct biased_owner {
	uint64_t goroutine;
	uint32_t inside;
	char _12[4];
};
struct p2p_Traffic {
	char _0[16];
	uint64_t SentMessages;
	uint64_t SentBytes;
	uint64_t ReceivedMessages;
	uint64_t ReceivedBytes;
};
struct p2p_peer {
	char _0[40];
	struct { void *type, *value; } neighbour;
	char _56[8];
	struct p2p_Traffic traffic;
	char _112[1];
	bool busy;
	char _114[70];
	bool throttled;
	char _185[95];
};
struct list_Link_request {
	struct list_Link_request *prev;
	struct list_Link_request *next;
	struct p2p_request *Owner;
};
struct list_Link_message {
	struct list_Link_message *prev;
	struct list_Link_message *next;
	struct p2p_message *Owner;
};
struct p2p_slot {
	char _0[8];
	uint32_t generation;
	uint32_t next;
};
struct list_Link_Submission {
	struct list_Link_Submission *prev;
	struct list_Link_Submission *next;
	struct p2p_Submission *Owner;
};
struct abi_slot_Comm {
	uint64_t handle;
	uint64_t next;
	struct abi_Comm *value;
};
struct abi_object {
	uint64_t handle;
};
struct abi_site {
	struct abi_object object;
	char _8[8];
};
struct abi_Comm {
	struct abi_site site;
	struct core_Comm *Comm;
	char _24[32];
	void *session;
	char _64[48];
	struct abi_attachment *attached;
};
struct abi_slot_Datatype {
	uint64_t handle;
	uint64_t next;
	struct abi_Datatype *value;
};
struct abi_Datatype {
	char _0[8];
	struct datatype_Type *Type;
	char _16[64];
	bool committed;
	char _81[47];
};
struct abi_slot_Request {
	uint64_t handle;
	uint64_t next;
	struct abi_Request *value;
};
struct p2p_Request {
	struct p2p_request *r;
	uint64_t generation;
};
struct p2p_key {
	uint64_t context;
	uint64_t rest;
};
struct p2p_marks {
	char _0[4];
	bool Cancelled;
	char _5[3];
};
struct p2p_Status {
	int64_t Source;
	int64_t Tag;
	int64_t Bytes;
	struct p2p_marks marks;
};
struct p2p_Submission {
	bool started;
	char _1[7];
	struct list_Link_Submission link;
	struct p2p_key key;
	uint64_t wild;
	struct { uint8_t *at; int64_t len, cap; } flat;
	bool pinned;
	char _81[7];
	uint64_t id;
	int64_t peer;
	struct p2p_Request request;
	bool done;
	char _121[7];
	struct p2p_Status status;
	char _160[8];
};
struct abi_Request {
	struct abi_object object;
	uint64_t mark;
	struct p2p_Request active;
	struct abi_site *site;
	struct core_Persistent *persistent;
	void *generalized;
	bool blocking;
	char _57[7];
	struct p2p_Submission submission;
};
struct abi_slot_Win {
	uint64_t handle;
	uint64_t next;
	struct abi_Win *value;
};
struct abi_Win {
	struct abi_site site;
	struct core_Window *Window;
	char _24[40];
};
struct abi_slot_Op {
	uint64_t handle;
	uint64_t next;
	struct abi_Op *value;
};
struct abi_Op {
	char _0[8];
	struct reduce_Op *Op;
	char _16[16];
};
struct abi_slot_Group {
	uint64_t handle;
	uint64_t next;
	struct abi_Group *value;
};
struct core_Group {
	struct { int32_t *at; int64_t len, cap; } members;
};
struct abi_Group {
	char _0[8];
	struct core_Group Group;
	char _32[8];
};
struct abi_slot_Message {
	uint64_t handle;
	uint64_t next;
	struct abi_Message *value;
};
struct p2p_Held {
	bool Taken;
	char _1[7];
	struct p2p_key key;
	int64_t size;
	uint8_t data[256];
};
struct abi_Message {
	struct abi_object object;
	char _8[32];
	struct abi_site *site;
	struct p2p_Held held;
};
struct rma_target {
	struct { uint8_t *at; int64_t len, cap; } mem;
	int64_t unit;
	int64_t lastDisp;
	uint32_t open;
	uint32_t mark;
	struct rma_control *control;
	struct rma_link *link;
	bool near;
	bool carefree;
	char _66[30];
	struct transport_Bell *bell;
	struct rma_signals *in;
	struct rma_signals *out;
	char _120[56];
	struct rma_mailbox *mailbox;
	char _184[8];
	uint8_t hold;
	char _193[3];
	uint32_t starts;
	uint32_t exposures;
	char _204[4];
};
struct rma_barrier {
	uint32_t arrived;
	uint32_t ended;
};
struct comm_Comm {
	char _0[16];
	uint64_t Context;
	int64_t Rank;
	struct { int32_t *at; int64_t len, cap; } Local;
	struct { int32_t *at; int64_t len, cap; } Peers;
	bool Inter;
	char _81[7];
	struct comm_Neighbours *Neighbours;
	char _96[16];
};
struct rma_link {
	char _0[16];
	struct rma_link *next;
	char _24[16];
	uint32_t busy;
	char _44[108];
};
struct p2p_request {
	struct p2p_Engine *engine;
	uint64_t generation;
	struct list_Link_request link;
	char _40[13];
	uint8_t state;
	char _54[18];
	struct p2p_Status status;
	struct { void *type, *value; } err;
	char _120[24];
	struct p2p_key key;
	uint64_t wild;
	char _168[384];
};
struct p2p_entry_message {
	char _0[16];
	struct p2p_key key;
	char _32[8];
};
struct p2p_message {
	char _0[24];
	struct p2p_entry_message entry;
	char _64[248];
};
struct core_Comm {
	struct comm_Comm base;
	char _112[8];
	uint32_t freed;
	char _124[4];
	struct coll_Channel *channel;
	char _136[144];
};
struct datatype_Type {
	int64_t size;
	char _8[8];
	int64_t runLimit;
	int64_t lb;
	int64_t extent;
	int64_t trueLB;
	char _48[128];
	struct datatype_Type *element;
	uint8_t kind;
	char _185[143];
};
struct core_Persistent {
	struct p2p_Persistent *message;
	struct coll_Persistent *collective;
	struct p2p_Persistent *buffered;
	char _24[144];
};
struct core_Window {
	struct rma_Window *Window;
	char _8[8];
};
struct reduce_Op {
	uint8_t id;
	char _1[39];
};
struct rma_ticketLock {
	uint64_t taken;
	uint64_t returned;
};
struct rma_windowLock {
	struct rma_ticketLock ticketLock;
	char _16[4];
	uint32_t sleepers;
	char _24[16];
};
struct rma_gate {
	uint32_t mutex;
	uint32_t shut;
	uint32_t streak;
};
struct rma_control {
	struct rma_windowLock lock;
	char _40[88];
	struct rma_gate gate;
	char _140[244];
	uint32_t asleep;
	char _388[252];
};
struct rma_signals {
	uint32_t posts;
	uint32_t completes;
};
struct rma_mailbox {
	uint32_t state;
	char _4[33020];
};
struct comm_Neighbours {
	struct { int64_t *at; int64_t len, cap; } Sources;
	struct { int64_t *at; int64_t len, cap; } Destinations;
	char _48[72];
};
struct digest_Ledger {
	uint64_t count;
	uint64_t history;
	uint64_t shared;
	uint32_t digest;
	bool excused;
	char _29[3];
	struct { struct digest_Run *at; int64_t len, cap; } runs;
	int64_t begun;
};
struct coll_tally {
	uint64_t bytes;
	uint64_t senders;
	uint64_t receivers;
	uint64_t pairs;
};
struct list_List_operation {
	struct list_Link_operation *head;
	struct list_Link_operation *tail;
};
struct coll_Channel {
	char _0[168];
	struct biased_Mutex mu;
	bool ailing;
	bool blocked;
	char _258[6];
	struct digest_Ledger ledger;
	struct coll_plan *lastPlan;
	struct coll_tally tally;
	struct coll_cache *cache;
	char _376[8];
	struct list_List_operation unfinished;
	char _400[96];
	struct lanes_Group *shared;
	char _504[120];
};
struct p2p_Envelope {
	uint64_t Context;
	int64_t Source;
	int64_t Tag;
	char _24[8];
};
struct p2p_Persistent {
	char _0[24];
	bool receives;
	bool contiguous;
	uint8_t mode;
	char _27[5];
	int64_t peer;
	struct p2p_Envelope envelope;
	struct { uint8_t *at; int64_t len, cap; } flat;
	char _96[48];
};
struct coll_Persistent {
	struct coll_Channel *ch;
	struct coll_plan *plan;
	struct { uint8_t *at; int64_t len, cap; } mems[2];
	char _64[328];
};
struct digest_Summary {
	char _0[32];
	int64_t Size;
	char _40[24];
};
struct digest_Run {
	uint64_t First;
	struct digest_Summary Summary;
};
struct coll_outline {
	int64_t origin;
	int64_t count;
	int64_t length;
	struct datatype_Type *of;
};
struct coll_layoutKey {
	struct { int64_t *at; int64_t len, cap; } counts;
	struct { int64_t *at; int64_t len, cap; } displs;
	char _48[32];
};
struct coll_key {
	int64_t root;
	struct reduce_Op *op;
	struct coll_outline send;
	struct coll_outline recv;
	int64_t gap;
	uint8_t form;
	char _89[1];
	bool inPlace;
	bool lenient;
	bool bothGroups;
	char _93[3];
	uint32_t terms;
	char _100[4];
	struct { char *at; int64_t len; } name;
	struct coll_layoutKey layouts[2];
};
struct digest_Call {
	struct digest_Summary Summary;
	uint32_t code;
	char _68[4];
	uint64_t shared;
};
struct reduce_Kernel {
	char _0[16];
	struct datatype_Type *unit;
};
struct coll_plan {
	struct coll_key key;
	char _280[16];
	struct digest_Call summary;
	char _376[48];
	struct reduce_Kernel kernel;
	char _448[137];
	uint8_t sentType;
	uint8_t receivedType;
	char _587[5];
	struct coll_tally tally;
	char _624[848];
	struct lanes_Program *direct;
	char _1480[48];
};
struct coll_cache {
	struct { struct coll_plan **at; int64_t len, cap; } plans[22];
	char _528[8];
};
struct list_Link_operation {
	struct list_Link_operation *prev;
	struct list_Link_operation *next;
	void *Owner;
};
struct lanes_posting {
	uint64_t stamp;
	struct { int32_t *at; int64_t len, cap; } readers;
	char _32[8];
};
struct lanes_stream {
	int64_t calm;
	int64_t backOff;
};
struct lanes_Group {
	char _0[128];
	int32_t me;
	char _132[4];
	struct lanes_lane *own;
	struct lanes_lane *first;
	struct { struct lanes_member *at; int64_t len, cap; } members;
	char _176[24];
	struct { uint8_t *at; int64_t len, cap; } scratch;
	struct lanes_posting slots[64];
	char _2784[2656];
	struct { uint8_t *at; int64_t len, cap; } segment;
	char _5464[16];
	struct lanes_stream stream;
	char _5496[8];
	bool oversubscribed;
	char _5505[55];
};
struct lanes_short {
	bool ok;
	bool posts;
	char _2[6];
	uint64_t ahead;
	struct { int32_t *at; int64_t len, cap; } readers;
	struct { int32_t *at; int64_t len, cap; } notify;
	struct { int32_t *at; int64_t len, cap; } sources;
	struct { struct lanes_shortAction *at; int64_t len, cap; } actions;
	int64_t posted;
	char _120[16];
};
struct lanes_Program {
	char _0[64];
	bool symmetric;
	char _65[31];
	struct lanes_short short_;
	char _232[408];
	struct { uint8_t *at; int64_t len, cap; } table;
};
struct lanes_slot {
	uint64_t stamp;
	uint32_t digest;
	uint32_t where;
	char _16[112];
};
struct lanes_lane {
	char _0[128];
	uint64_t done;
	char _136[120];
	int64_t wantRoom;
	int64_t wantsRoom;
	char _272[112];
	struct lanes_slot slots[64];
};
struct lanes_member {
	struct lanes_lane *lane;
	char _8[8];
	struct transport_Bell *bell;
	uint64_t done;
};
struct lanes_shortSpot {
	uint64_t base;
	int64_t offset;
};
struct lanes_shortAction {
	uint8_t do_;
	char _1[7];
	int64_t n;
	struct lanes_shortSpot dst;
	struct lanes_shortSpot a;
	struct lanes_shortSpot b;
	struct lanes_move *move;
};
struct lanes_move {
	char _0[204];
	uint8_t occurrence;
	uint8_t expected;
	char _206[2];
};
