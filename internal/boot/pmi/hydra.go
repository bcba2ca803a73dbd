package pmi

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/launch/remote"
)

// hydraPrefix starts the name of each of Hydra's worlds.
const hydraPrefix = "kvs_"

// spawnByHydra uses PMI's own spawn. The ranks get Hydra's environment, and the commands' variables.
func (c *Client) spawnByHydra(request pmiwire.Spawn) error {
	var blocks []string
	for i, command := range request.Commands {
		// Hydra ends the whole job if it cannot start a program.
		if _, err := node.Find(node.Program{Args: []string{command.Path}, Env: command.Env, Dir: command.Dir}); err != nil {
			return err
		}
		args := shellArgs(command)
		lines := []string{"mcmd=spawn", fmt.Sprint("nprocs=", command.Ranks), "execname=/bin/sh",
			fmt.Sprint("totspawns=", len(request.Commands)), fmt.Sprint("spawnssofar=", i+1)}
		for k, arg := range args {
			lines = append(lines, fmt.Sprintf("arg%d=%s", k+1, arg))
		}
		lines = append(lines, fmt.Sprint("argcnt=", len(args)), fmt.Sprint("preput_num=", len(request.Values)))
		k := 0
		for key, value := range request.Values {
			lines = append(lines, fmt.Sprintf("preput_key_%d=%s", k, key), fmt.Sprintf("preput_val_%d=%s", k, value))
			k++
		}
		if hosts := strings.Join(command.Hosts, ","); hosts == "" {
			lines = append(lines, "info_num=0")
		} else if _, err := place.ParseHostList(hosts, place.Hydra); err != nil {
			return err
		} else {
			lines = append(lines, "info_num=1", "info_key_0=hosts", "info_val_0="+strings.Join(strings.Fields(hosts), ","))
		}
		blocks = append(blocks, strings.Join(append(lines, "endcmd"), "\n"))
	}
	_, err := c.Call(strings.Join(blocks, "\n"), "spawn_result")
	return err
}

// shellArgs returns the arguments with which a shell runs a command. Hydra's spawn
// takes no variables, and its versions differ on blanks, backslashes and "=" in a
// value. So the command travels in base64, in pieces that fit a value.
func shellArgs(c pmiwire.Command) []string {
	const pieceLength = 900
	// The second shell finds the program: env would take a path with "=" for a variable.
	words := slices.Concat([]string{"exec", "env", "--"}, c.Env, []string{"/bin/sh", "-c", `command -v "$0" >/dev/null && exec "$0" "$@"; exec "./$0" "$@"`, c.Path}, c.Args)
	script := "cd " + remote.Quote(c.Dir) + " &&"
	for _, word := range words {
		script += " " + remote.Quote(word)
	}
	script += "  "[:(3-len(script)%3)%3] // so that it needs no padding
	args := []string{"-c", `eval${IFS}"$(echo${IFS}"$@"|base64${IFS}-di)"`, "sh"}
	for piece := range slices.Chunk([]byte(base64.StdEncoding.EncodeToString([]byte(script))), pieceLength) {
		args = append(args, string(piece))
	}
	return args
}
