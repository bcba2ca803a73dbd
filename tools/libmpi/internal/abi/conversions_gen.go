// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[173] = function{"MPI_Comm_c2f", owner{commKind, 0, false}, unsupported}
	functions[174] = function{"MPI_Comm_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[175] = function{"MPI_Errhandler_c2f", owner{errhandlerKind, 0, false}, unsupported}
	functions[176] = function{"MPI_Errhandler_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[177] = function{"MPI_File_c2f", owner{fileKind, 0, false}, unsupported}
	functions[178] = function{"MPI_File_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[179] = function{"MPI_Group_c2f", owner{}, unsupported}
	functions[180] = function{"MPI_Group_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[181] = function{"MPI_Info_c2f", owner{}, unsupported}
	functions[182] = function{"MPI_Info_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[183] = function{"MPI_Message_c2f", owner{}, unsupported}
	functions[184] = function{"MPI_Message_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[185] = function{"MPI_Op_c2f", owner{}, unsupported}
	functions[186] = function{"MPI_Op_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[187] = function{"MPI_Request_c2f", owner{}, unsupported}
	functions[188] = function{"MPI_Request_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[189] = function{"MPI_Session_c2f", owner{sessionKind, 0, false}, unsupported}
	functions[190] = function{"MPI_Session_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[191] = function{"MPI_Type_c2f", owner{}, unsupported}
	functions[192] = function{"MPI_Type_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[193] = function{"MPI_Win_c2f", owner{winKind, 0, false}, unsupported}
	functions[194] = function{"MPI_Win_f2c", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[195] = function{"MPI_Status_c2f", owner{}, func(a *Args) error {
		mpiStatusC2f(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[196] = function{"MPI_Status_c2f08", owner{}, func(a *Args) error {
		mpiStatusC2f(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[197] = function{"MPI_Status_f082c", owner{}, func(a *Args) error {
		mpiStatusC2f(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[198] = function{"MPI_Status_f082f", owner{}, func(a *Args) error {
		mpiStatusC2f(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[199] = function{"MPI_Status_f2c", owner{}, func(a *Args) error {
		mpiStatusC2f(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[200] = function{"MPI_Status_f2f08", owner{}, func(a *Args) error {
		mpiStatusC2f(Addr(a[0]), Addr(a[1]))
		return nil
	}}
}
