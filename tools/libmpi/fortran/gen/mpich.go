package main

import (
	"fmt"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

// mpichLacking are the extensions for streams and thread communicators.
const mpichLacking = `Allreduce_enqueue Comm_get_stream Comm_test_threadcomm Info_set_hex Irecv_enqueue Isend_enqueue
	Recv_enqueue Request_is_complete Send_enqueue Start_progress_thread Stop_progress_thread Stream_comm_create
	Stream_comm_create_multiplex Stream_create Stream_free Stream_irecv Stream_isend Stream_progress Stream_recv Stream_send
	Threadcomm_finish Threadcomm_free Threadcomm_init Threadcomm_start Wait_enqueue Waitall_enqueue`

// mpichLibrary serves programs built with MPICH 4 or 5, and the mpif.h of Intel MPI.
func mpichLibrary(all []routine, handles []fint) string {
	l := newLibrary("mpich", "", everySpelling)
	f08 := func(function, specific string) {
		l.export(function, gfortran(specific), gfortran("P"+strings.Replace(specific, "_", "R_", 1)))
	}
	for _, r := range all {
		l.add(r)
		if !r.inF08() {
			continue
		}
		function := l.withDescriptors(r, "native")
		f08(function, r.specific())
		if r.large { // as MPICH 4.0 names them
			f08(function, strings.Replace(r.specific(), "_c_f08", "_f08", 1)+"_large")
		}
	}
	f08(syncReg.body(), syncReg.specific())
	for what := range strings.FieldsSeq("class code string") { // the names of a draft
		f08("f_Remove_error_"+what, "MPI_Delete_error_"+what+"_f08")
	}

	extension := func(function, name string, specifics ...string) {
		l.exportOld(function, "MPIX_"+name)
		for _, suffix := range specifics {
			f08(function, "MPIX_"+name+suffix)
		}
	}
	extension("f_GPU_query_support", "GPU_query_support", "_f08")
	for kind := range strings.FieldsSeq("cuda hip ze") {
		extension("f_no_gpu", "Query_"+kind+"_support", "_f08")
	}
	for name := range strings.FieldsSeq(mpichLacking) {
		fmt.Fprintf(l, "LACKING(%s)\n", name)
		extension("f_"+name, name, "_f08", "_f08ts", "_c_f08ts")
	}
	l.export("f_F_sync_reg", "mpirinitc_", "mpirinitf_") // there is nothing to set up

	l.mpichModules(handles)
	return l.source()
}

func (l *library) mpichModules(handles []fint) {
	const old, types = "mpi_constants", "mpi_f08_types"
	for _, h := range handles {
		fmt.Fprintf(l, "const MPI_Fint %s = %s;\n", inModule("mpi_f08_compile_constants", h.name), h.value)
	}
	for _, module := range []string{old, types} {
		l.handleTypes(module)
		l.derivedType(module, module, "Mpix_stream", "handle")
	}
	l.derivedType("mpi_c_interface_types", "mpi_c_interface_types", "C_status", "status")
	l.pointerTypes("mpi_c_interface_types")
	l.f08Callbacks()

	for _, kind := range append([]string{"Stream"}, table.HandleTypes...) {
		name := "MPI_" + kind
		if kind == "Stream" {
			name = "MPIX_Stream"
		}
		for op, function := range map[string]string{"eq": "f_equal", "neq": "f_unequal"} {
			l.export(function, inModule(old, kind+op), inModule(types, name+"_"+op),
				inModule(types, name+"_f08_"+op+"_f"), inModule(types, name+"_f_"+op+"_f08"))
		}
		l.export("f_same_handle", inModule(types, name+"_c2f"), inModule(types, name+"_f2c"))
	}
	for way := range strings.FieldsSeq("c2f08 f082c f082f f2f08") {
		l.export("f_Status_f2f08", inModule(types, "MPI_Status_"+way), inModule(types, "PMPI_Status_"+way))
	}
	l.export("f_assign_status", inModule(types, "MPI_Status_c_assign_f08"), inModule(types, "MPI_Status_f08_assign_c"))

	eachSize("1:ch,ch1,i1 2:i2 4:i,i4,l,l4,r,r4 8:cx,cx8,d,i8,r8 16:cx16", func(function, name string) {
		l.export(function, inModule("mpi_sizeofs", "MPI_Sizeof_"+name), inModule("mpi_sizeofs", "MPI_Sizeof_"+name+"v"))
	})
	eachSize("1:character,xint8 2:xint16 4:logical,xint32,xreal32 8:xint64,xreal64,xcomplex32 16:xreal128,xcomplex64 32:xcomplex128", func(function, name string) {
		l.export(function, inModule(types, "MPI_Sizeof_"+name))
	})
}
