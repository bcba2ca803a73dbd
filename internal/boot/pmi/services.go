package pmi

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"

	"github.com/tandem-mpi/tandem/internal/launch/names"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// Facts are what a launcher says of a world when a rank connects.
type Facts struct {
	World   string // its name
	Alias   string // of this node, if it is made up
	Hosts   int    // how many the job may use; 0 if that is unknown
	Spawned bool
	Spawns  bool // the launcher can start more worlds
	Tells   bool // and it tells of deaths
}

// Facts returns those of this rank's world.
func (c *Client) Facts() Facts { return c.facts }

// Universe returns how many processes the job has room for; it is not positive if that is unknown.
func (c *Client) Universe() int {
	if c.native {
		return c.universe
	}
	m, _ := c.Call("cmd=get_universe_size", "universe_size")
	size, _ := strconv.Atoi(m["size"])
	return size
}

// StartWorld has a launcher that Spawns start a world, and returns its name.
func (c *Client) StartWorld(request pmiwire.Spawn) (string, error) {
	if !c.native {
		return "", c.spawnByHydra(request)
	}
	line := "cmd=spawn value=" + request.Encode()
	if len(line) >= pmiwire.MaxLine {
		return "", fmt.Errorf("the commands and the environment pass the limit of %d MiB", pmiwire.MaxLine>>21)
	}
	m, err := c.Call(line, "spawn_result")
	if reason, _ := hex.DecodeString(m["value"]); len(reason) > 0 {
		err = errors.New(string(reason))
	}
	return m["world"], err
}

// Publish is that of [names.Service].
func (c *Client) Publish(name, port string) error {
	const most = 1000 // Slurm reads 1024 bytes of a request.
	request := "cmd=publish_name service=" + name + " port=" + port
	if len(request) > most && !c.native || len(request) >= pmiwire.MaxLine {
		return errors.New("the port's text is too long for this launcher's name service")
	}
	_, err := c.askNames(request, "publish_result", names.ErrTaken)
	return err
}

// Lookup is that of [names.Service].
func (c *Client) Lookup(name string) (string, error) {
	port, err := c.askNames("cmd=lookup_name service="+name, "lookup_result", names.ErrUnknown)
	if err == nil && port == "" {
		err = names.ErrUnknown
	}
	return port, err
}

// Unpublish is that of [names.Service].
func (c *Client) Unpublish(name string) error {
	_, err := c.askNames("cmd=unpublish_name service="+name, "unpublish_result", names.ErrUnknown)
	return err
}

func (c *Client) askNames(request, reply string, refusal error) (port string, err error) {
	m, err := c.Call(request, reply)
	if m.Failed() || m["info"] == "fail" { // Slurm sends no rc.
		err = refusal
	}
	return m["port"], err
}
