package bench

import (
	"embed"
	"regexp"
)

//go:embed twin
var twinFiles embed.FS

// twinSource returns a file of the twin with those that it includes, since the compiler reads from a pipe.
func twinSource(name string) string {
	text, err := twinFiles.ReadFile("twin/" + name)
	if err != nil {
		panic(err)
	}
	include := regexp.MustCompile(`(?m)^#include "(.*)"$`)
	return include.ReplaceAllStringFunc(string(text), func(line string) string { return twinSource(include.FindStringSubmatch(line)[1]) })
}
