package pmiwire

// A Process names a rank of any world of a job.
type Process struct {
	World string // one word, which no other world of any job has
	Rank  int
}

// A Command is a program that some ranks of a spawned world run.
type Command struct {
	Path  string // a bare name is looked up in PATH and then in Dir; empty for this executable
	Args  []string
	Env   []string // NAME=VALUE, on top of the caller's environment
	Dir   string   // empty for the caller's
	Ranks int
	Hosts []string // as in "a" or "b:4"; none for wherever the job has room
}
