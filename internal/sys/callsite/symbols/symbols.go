// Package symbols, once imported, lets [callsite.Resolve] read ELF and DWARF.
package symbols

import (
	"debug/dwarf"
	"debug/elf"
	"os"

	"github.com/tandem-mpi/tandem/internal/sys/callsite"
)

func init() { callsite.Resolve = resolve }

func resolve(sites ...*callsite.Site) {
	byObject := map[string][]*callsite.Site{}
	for _, s := range sites {
		if s.Object != "" && s.File == "" && s.Stamp == callsite.StampOf(s.Object) {
			byObject[s.Object] = append(byObject[s.Object], s)
		}
	}
	for path, sites := range byObject {
		resolveIn(path, sites)
	}
}

// resolveIn leaves as they are the sites of which it can learn nothing.
func resolveIn(path string, sites []*callsite.Site) {
	defer func() { _ = recover() }() // the two packages may panic on a damaged file
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	file, err := elf.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	static, _ := file.Symbols()
	dynamic, _ := file.DynamicSymbols()
	symbols := append(static, dynamic...)
	lines, _ := file.DWARF()
	for _, s := range sites {
		pc := addressOf(file, s.Offset) - 1 // within the call, and not after it
		for _, f := range symbols {
			if elf.ST_TYPE(f.Info) == elf.STT_FUNC && pc-f.Value < f.Size {
				s.Function = f.Name
				break
			}
		}
		if lines != nil {
			s.File, s.Line = lineAt(lines, pc)
		}
	}
}

func addressOf(file *elf.File, offset uint64) uint64 {
	for _, p := range file.Progs {
		if p.Type == elf.PT_LOAD && offset-p.Off < p.Filesz {
			return offset - p.Off + p.Vaddr
		}
	}
	return 0
}

// lineAt reads a unit's whole table, since LineReader.SeekPC takes its sequences to be in order.
func lineAt(d *dwarf.Data, pc uint64) (file string, line int) {
	unit, err := d.Reader().SeekPC(pc)
	if err != nil {
		return "", 0
	}
	table, _ := d.LineReader(unit)
	for last, row := (dwarf.LineEntry{EndSequence: true}), (dwarf.LineEntry{}); table != nil && table.Next(&row) == nil; last = row {
		if !last.EndSequence && last.Address <= pc && pc < row.Address && last.File != nil {
			return last.File.Name, last.Line
		}
	}
	return "", 0
}
