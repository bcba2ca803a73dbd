// The C side of profiles, traces and hang reports. internal/abi/record.go has the same structs.
#ifndef TANDEM_RECORD_H
#define TANDEM_RECORD_H

#include "bridge.h"

enum { MAX_FRAMES = 16, KEPT_CALLS = 32, RECENT_CALLS = 64, MAX_FUNCTIONS = 1024, CACHE_SIZE = 4096 };

// The return addresses of a stack, from the inside out. Go finds the program's among them.
struct frames {
	word count, returns[MAX_FRAMES];
	word index, site;
};

// What a function that may end in C moves, and to whom.
enum { COUNT, DATATYPE, RANK, OBJECT, FACTS };
enum { MOVES_NOTHING, TRANSFERS, IS_COLLECTIVE, IS_FENCE };

struct quick_function {
	word export;
	uint8_t kind, args[FACTS]; // which of its arguments each fact is
};

// A collective has its plan for a COUNT. It and a fence have a number.
struct recorded_call {
	word id, site, facts[FACTS], number, began, ended;
	word repeats, time, longest; // of the like calls that soon followed
};

struct recording {
	word on;
	word goroutine; // of the one thread that still takes quick paths, and owns all down to recent
	word count;
	struct recorded_call calls[KEPT_CALLS]; // that have ended in C, and that Go has yet to count
	word open, until, last;                 // the burst's first entry, its limit, and when its last call ended
	uint8_t recent[RECENT_CALLS];           // an index of calls, by a hash of its site and rank
	struct quick_function functions[MAX_FUNCTIONS];
	uint64_t places[CACHE_SIZE], sites[CACHE_SIZE];
};

#pragma GCC visibility push(hidden)
extern struct recording tandem_recording;
int tandem_record(int id, word *args);
word tandem_export(const char *name);
void tandem_unwind(struct frames *f, void *frame);
int tandem_where(struct frames *f); // returns the function that this thread is in, or -1
int tandem_in_go(int (*function)(int id, word *args), int id, word *args);
#pragma GCC visibility pop

int tandemLocate(int id, word *frames);
int tandemEnterRecorded(int id, word *entry);

#endif
