// Package recorder notes where one rank's time goes, for a profile and a trace.
//
// All that it notes lies in a mapped file, the rank's part, and so outlives any death
// of the process. Package profile makes reports from the parts of a job.
//
// Counts, times and bytes are exact. Who waited for whom is sampled, so that it takes
// bounded memory and no message. The job's clock, on which all ranks agree, ticks once
// in each period, and a rank keeps only the spans that cover a tick: its calls, its waits,
// and the times between its arrivals at collectives. Together they show the state of
// the whole job at each tick. A rank that runs out of room doubles its period. No timer
// is involved: a span is examined when it ends.
//
// Each call of the program's begins with [Enter], or in the C library with [Track.Begin].
// While nothing is recorded, that costs a load and a branch.
package recorder
