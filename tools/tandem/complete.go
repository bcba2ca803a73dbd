package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/internal/launch/cmdline"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// completeRun offers flags, and after --set the settings. Any other word is a file.
func completeRun(_ *cobra.Command, before []string, word string) (found []cobra.Completion, _ cobra.ShellCompDirective) {
	offer := func(text, help string) {
		if strings.HasPrefix(text, word) {
			found = append(found, cobra.CompletionWithDesc(text, help))
		}
	}
	if len(before) > 0 && strings.TrimLeft(before[len(before)-1], "-") == "set" {
		for _, setting := range new(param.Values).All() {
			offer(setting.Name+"=", setting.Help)
		}
		return found, cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp
	}
	for _, name := range cmdline.FlagNames() {
		if strings.HasPrefix(word, "--") {
			offer(name, cmdline.Help(name))
		} else if word != "" {
			offer(name[1:], cmdline.Help(name))
		}
	}
	return found, cobra.ShellCompDirectiveDefault
}
