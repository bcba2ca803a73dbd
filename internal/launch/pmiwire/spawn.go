package pmiwire

import (
	"encoding/gob"
	"encoding/hex"
	"strconv"
	"strings"
)

// A Process names a rank of any world of a job.
type Process struct {
	World string // one word, which no other world of any job has
	Rank  int
}

// Life returns the name of a world whose ranks have called Init so many times. They
// are other processes each time, to whoever has known them before.
func Life(world string, inits int) string {
	if inits <= 1 {
		return world
	}
	return world + "." + strconv.Itoa(inits)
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

// A Spawn asks for a new world. Each command has its Path and its Dir.
type Spawn struct {
	Commands []Command
	Environ  []string          // the caller's
	Values   map[string]string // what the world finds in its store
}

// Encode returns the request as one word. Unlike JSON, gob keeps text that is not UTF-8.
func (s Spawn) Encode() string {
	var word strings.Builder
	_ = gob.NewEncoder(hex.NewEncoder(&word)).Encode(s) // It holds only numbers and strings.
	return word.String()
}

// DecodeSpawn undoes Encode.
func DecodeSpawn(word string) (s Spawn, err error) {
	err = gob.NewDecoder(hex.NewDecoder(strings.NewReader(word))).Decode(&s)
	return s, err
}

// SpawnedVariable is set in the processes of a spawned world.
const SpawnedVariable = "PMI_SPAWNED"
