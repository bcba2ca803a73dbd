package mpitest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/callsite"
)

// An account is what a rank leaves for its test, which alone can pair a message with its send.
type account struct {
	Rank int
	core.Balance
}

func writeAccount(dir string, a account) error {
	file, err := os.CreateTemp(dir, "rank")
	if err != nil {
		return err
	}
	defer file.Close()
	return json.NewEncoder(file).Encode(a)
}

// leftovers returns a line for each thing that the accounts in dir show to be left.
func leftovers(dir string) (string, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	accounts, sends := make([]account, len(files)), map[core.Route]callsite.Site{}
	for i, file := range files {
		text, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err == nil {
			err = json.Unmarshal(text, &accounts[i])
		}
		if err != nil {
			return "", err
		}
		for _, sent := range accounts[i].Sent {
			sends[sent.Route] = sent.Site
		}
	}
	counts := map[string]int{}
	for _, a := range accounts {
		for _, open := range a.Open {
			counts[fmt.Sprintf("rank %d: %s%s", a.Rank, open.What, madeAt(open.Site))]++
		}
		for _, r := range a.Unreceived {
			counts[fmt.Sprintf("rank %d: a message from rank %d with tag %d was never received%s", a.Rank, r.From.Rank, r.Tag, madeAt(sends[r]))]++
		}
	}
	var lines []string
	for line, count := range counts {
		if count > 1 {
			line += fmt.Sprintf(" (%d times)", count)
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n"), nil
}

func madeAt(s callsite.Site) string {
	if s.Source() == "" {
		return ""
	}
	return fmt.Sprintf(": %s at %s", s.Call, s.Source())
}
