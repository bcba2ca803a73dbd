package proxy

import (
	"encoding/binary"
	"maps"
	"slices"
)

// The helper's file is mapped twice: to be executed, and to be written by the loader.
// The routines know these addresses.
const (
	pageSize     = 0x10000 // the largest that Linux uses
	textAddress  = 0x400000
	dataAddress  = textAddress + pageSize
	tableOffset  = 0x200 // of the imports' addresses
	codeOffset   = 0x300
	routineBytes = 0x100

	tableAddress    = dataAddress + tableOffset
	startAddress    = textAddress + codeOffset
	mainAddress     = startAddress + routineBytes
	serveAddress    = mainAddress + routineBytes
	callbackAddress = serveAddress + routineBytes
)

// The functions that the helper imports, by their places in its table.
const (
	libcStartMain = iota
	libcDaemon
	libcDlerror
	libcDlopen
	libcDlsym
	libcFree
	libcMemcpy
	libcMmap
	libcPthreadCreate
	libcSigprocmask
	libcStrlen
	libcSyscall
	imports

	tableBytes = 8 * imports
)

var importNames = [imports]string{
	libcStartMain: "__libc_start_main", libcDaemon: "daemon", libcDlerror: "dlerror", libcDlopen: "dlopen",
	libcDlsym: "dlsym", libcFree: "free", libcMemcpy: "memcpy", libcMmap: "mmap", libcPthreadCreate: "pthread_create",
	libcSigprocmask: "sigprocmask", libcStrlen: "strlen", libcSyscall: "syscall",
}

// ELF's records and numbers. Package debug/elf has them too, but would link a reader
// of DWARF into every program.
type (
	fileHeader struct {
		Ident                             [16]byte
		Type, Machine                     uint16
		Version                           uint32
		Entry, Segments, _                uint64
		_                                 uint32
		Size, SegmentSize, SegmentEntries uint16
		_                                 [3]uint16
	}
	segment struct {
		Type, Flags                                     uint32
		Offset, Address, _, FileSize, MemorySize, Align uint64
	}
	symbol struct {
		Name uint32
		Info byte
		_    [19]byte
	}
	relocation struct{ Address, Info, _ uint64 }
)

const (
	etExec = 2

	ptLoad, ptDynamic, ptInterp, ptPhdr, ptGNUStack = 1, 2, 3, 6, 0x6474e551
	pfX, pfW, pfR                                   = 1, 2, 4

	dtNeeded, dtHash, dtStrtab, dtSymtab                = 1, 4, 5, 6
	dtRela, dtRelasz, dtRelaent, dtStrsz, dtSyment      = 7, 8, 9, 10, 11
	globalFunction                                      = 0x12
	headerSize, segmentSize, symbolSize, relocationSize = 64, 56, 24, 24
)

// image returns the helper's executable, for the dynamic loader at a path.
func image(loader string) []byte {
	file := append(make([]byte, codeOffset), routines()...)
	add := func(data any) (offset uint64) {
		file = append(file, make([]byte, -len(file)&7)...)
		offset = uint64(len(file))
		file, _ = binary.Append(file, binary.LittleEndian, data) // All of it has a fixed size.
		return offset
	}
	names := []byte{0}
	name := func(text string) (offset uint64) {
		offset, names = uint64(len(names)), append(append(names, text...), 0)
		return offset
	}

	var dynamic [][2]uint64
	for _, library := range []string{"libc.so.6", "libdl.so.2", "libpthread.so.0"} { // one library from glibc 2.34 on, and in musl
		dynamic = append(dynamic, [2]uint64{dtNeeded, name(library)})
	}
	symbols, relocations := []symbol{{}}, []relocation{}
	for i, function := range importNames {
		relocations = append(relocations, relocation{Address: tableAddress + 8*uint64(i), Info: uint64(len(symbols))<<32 | relocateGlobal})
		symbols = append(symbols, symbol{Name: uint32(name(function)), Info: globalFunction})
	}
	hash := make([]uint32, 3+len(symbols)) // one bucket, which is empty
	hash[0], hash[1] = 1, uint32(len(symbols))
	tables := map[uint64]uint64{
		dtHash:   textAddress + add(hash),
		dtStrtab: textAddress + add(names), dtStrsz: uint64(len(names)),
		dtSymtab: textAddress + add(symbols), dtSyment: symbolSize,
		dtRela: textAddress + add(relocations), dtRelasz: imports * relocationSize, dtRelaent: relocationSize,
	}
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		dynamic = append(dynamic, [2]uint64{tag, tables[tag]})
	}
	dynamic = append(dynamic, [2]uint64{})
	dynamicOffset, loaderOffset := add(dynamic), add([]byte(loader+"\x00"))

	const segments = 6
	part := func(kind, flags uint32, mapping, offset uint64, size, align int) segment {
		return segment{Type: kind, Flags: flags, Offset: offset, Address: mapping + offset, FileSize: uint64(size), MemorySize: uint64(size), Align: uint64(align)}
	}
	_, _ = binary.Encode(file[:tableOffset], binary.LittleEndian, struct {
		fileHeader
		Segments [segments]segment
	}{
		fileHeader{Ident: [16]byte{0x7f, 'E', 'L', 'F', 2, 1, 1}, Type: etExec, Machine: machine, Version: 1, Entry: startAddress,
			Segments: headerSize, Size: headerSize, SegmentSize: segmentSize, SegmentEntries: segments},
		[...]segment{
			part(ptPhdr, pfR, textAddress, headerSize, segments*segmentSize, 8),
			part(ptInterp, pfR, textAddress, loaderOffset, len(loader)+1, 1),
			part(ptLoad, pfR|pfX, textAddress, 0, len(file), pageSize),
			part(ptLoad, pfR|pfW, dataAddress, tableOffset, len(file)-tableOffset, pageSize), // The headers must have one address.
			part(ptDynamic, pfR|pfW, dataAddress, dynamicOffset, 16*len(dynamic), 8),
			{Type: ptGNUStack, Flags: pfR | pfW},
		},
	})
	return file
}
