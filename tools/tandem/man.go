package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

// manCommand does without cobra/doc, whose initialization would add a millisecond to
// every job's start, and which knows neither run's flags nor the names of values.
func manCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "man DIR",
		Short:   "Write a manual page for each command",
		Example: "  tandem man ~/.local/share/man/man1",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := os.MkdirAll(args[0], 0o777)
			if err == nil {
				err = writePages(cmd.Root(), args[0])
			}
			return fail(cmd, err)
		},
	}
}

func pageName(cmd *cobra.Command) string { return strings.ReplaceAll(cmd.CommandPath(), " ", "-") }

// writePages writes the pages of cmd and of all commands below it.
func writePages(cmd *cobra.Command, dir string) error {
	var related []string
	if cmd.HasParent() {
		related = append(related, pageName(cmd.Parent())+"(1)")
	}
	for _, sub := range cmd.Commands() {
		if !sub.IsAvailableCommand() {
			continue
		}
		if err := writePages(sub, dir); err != nil {
			return err
		}
		related = append(related, pageName(sub)+"(1)")
	}
	return os.WriteFile(filepath.Join(dir, pageName(cmd)+".1"), []byte(page(cmd, related)), 0o666)
}

// page sets a command's help in roff. A short line that ends in a colon is a heading.
func page(cmd *cobra.Command, related []string) string {
	var help, page strings.Builder
	defer cmd.SetOut(cmd.OutOrStdout())
	cmd.SetOut(&help)
	cmd.HelpFunc()(cmd, nil)

	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "~", `\(ti`, "^", `\(ha`).Replace
	fmt.Fprintf(&page, ".TH %s 1 \"\" \"Tandem %s\"\n.SH NAME\n%s \\- %s\n.SH DESCRIPTION\n.nf\n",
		strings.ToUpper(pageName(cmd)), version(), pageName(cmd), escape(cmd.Short))
	for line := range strings.Lines(help.String()) {
		if heading, ok := strings.CutSuffix(line, ":\n"); ok && line[0] != ' ' && len(strings.Fields(heading)) <= 3 {
			fmt.Fprintf(&page, ".SH %s\n.nf\n", strings.ToUpper(heading))
		} else {
			page.WriteString(`\&` + escape(line))
		}
	}
	fmt.Fprintf(&page, ".SH SEE ALSO\n%s\n", strings.Join(related, ", "))
	return page.String()
}
