package main

import (
	"fmt"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

// openMPILibrary serves programs built with Open MPI 4 or 5. Their mpi_f08 has no large
// counts, and passes buffers as mpif.h does.
func openMPILibrary(all []routine, handles []fint) string {
	l := newLibrary("openmpi", namedHandles(handles), func(name string) []string {
		names := append(everySpelling(name), name+"_f", name+"_f08")
		if name[0] != 'P' {
			names = append(names, "o"+strings.ToLower(name)+"_f")
		}
		return names
	})
	f08 := func(function, name string) { l.export(function, gfortran(name+"_f08"), gfortran("P"+name+"_f08")) }
	for _, r := range all {
		if r.large {
			continue
		}
		l.add(r)
		f08(r.body(), r.prefix+r.name)
		if r.chapter == "collectives" && r.use() == whileStarted { // extensions in Open MPI 4
			l.exportOld(r.body(), "MPIX_"+r.name)
			f08(r.body(), "MPIX_"+r.name)
		}
	}
	f08(syncReg.body(), "MPI_"+syncReg.name)
	l.export("f_Buffer_detach", "ompi_buffer_detach_f08", "pompi_buffer_detach_f08")
	f08("f_Neighbor_alltoallv_init", "MPI_Ineighbor_alltoallv_init") // as Open MPI 5 misspells it

	for _, h := range handles {
		fmt.Fprintf(l, "const MPI_Fint %s = %s;\n", inModule("mpi_f08_types", h.name), h.value)
		fmt.Fprintf(l, "MPI_Fint ompi_f08_%s = %s;\n", strings.TrimSuffix(strings.ToLower(h.name), "_t"), h.value)
	}
	for _, module := range []string{"mpi_f08_types", "mpi_types"} { // in versions 4 and 5
		l.handleTypes(module)
		for _, kind := range table.HandleTypes {
			l.export("f_equal", inModule(module, "ompi_"+kind+"_op_eq"))
			l.export("f_unequal", inModule(module, "ompi_"+kind+"_op_ne"))
		}
	}
	l.pointerTypes("mpi_f08_types")
	l.f08Callbacks()

	eachSize("1:character,int8 2:int16 4:logical,int32,real32 8:int64,real64,complex32 16:real128,complex64 32:complex128", func(function, name string) {
		for rank := range 16 {
			shape := fmt.Sprint("r", rank)
			if rank == 0 {
				shape = "scalar"
			}
			l.export(function, gfortran("MPI_Sizeof_"+name+"_"+shape), gfortran("PMPI_Sizeof_"+name+"_"+shape))
		}
	})
	return l.source()
}

// namedHandles returns, for each kind, a C array of the predefined handles by their Fortran values.
func namedHandles(handles []fint) string {
	var b strings.Builder
	for _, kind := range table.HandleTypes {
		fmt.Fprintf(&b, "static const MPI_%s %[1]s_named[] = {", kind)
		for _, h := range handles {
			if h.kind == kind {
				fmt.Fprintf(&b, "[%s] = %s, ", h.value, h.name)
			}
		}
		b.WriteString("};\n")
	}
	return b.String()
}
