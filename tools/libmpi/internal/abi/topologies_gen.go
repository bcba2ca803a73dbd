// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[620] = function{"MPI_Cart_coords", owner{commKind, 0, false}, func(a *Args) error {
		mpiCartCoords(comms.get(Handle(a[0])), a[1], a[2], Ints{Addr(a[3]), false})
		return nil
	}}
	functions[621] = function{"MPI_Cart_create", owner{commKind, 0, false}, func(a *Args) error {
		need(a[5], "comm_cart")
		r5, err := mpiCartCreate(comms.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, a[4] != 0)
		*at[Handle](Addr(a[5])) = comms.handleOf(r5)
		return err
	}}
	functions[622] = function{"MPI_Cart_get", owner{commKind, 0, false}, func(a *Args) error {
		mpiCartGet(comms.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, Ints{Addr(a[4]), false})
		return nil
	}}
	functions[623] = function{"MPI_Cart_map", owner{commKind, 0, false}, func(a *Args) error {
		need(a[4], "newrank")
		r4 := mpiCartMap(comms.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false})
		Ints{Addr(a[4]), false}.set(r4)
		return nil
	}}
	functions[624] = function{"MPI_Cart_rank", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "rank")
		r2, err := mpiCartRank(comms.get(Handle(a[0])), Ints{Addr(a[1]), false})
		if err == nil {
			Ints{Addr(a[2]), false}.set(r2)
		}
		return err
	}}
	functions[625] = function{"MPI_Cart_shift", owner{commKind, 0, false}, func(a *Args) error {
		need(a[3], "rank_source")
		need(a[4], "rank_dest")
		r3, r4, err := mpiCartShift(comms.get(Handle(a[0])), a[1], a[2])
		if err == nil {
			Ints{Addr(a[3]), false}.set(r3)
			Ints{Addr(a[4]), false}.set(r4)
		}
		return err
	}}
	functions[626] = function{"MPI_Cart_sub", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "newcomm")
		r2, err := mpiCartSub(comms.get(Handle(a[0])), Ints{Addr(a[1]), false})
		*at[Handle](Addr(a[2])) = comms.handleOf(r2)
		return err
	}}
	functions[627] = function{"MPI_Cartdim_get", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "ndims")
		r1 := mpiCartdimGet(comms.get(Handle(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[628] = function{"MPI_Dims_create", owner{}, func(a *Args) error {
		mpiDimsCreate(a[0], a[1], Ints{Addr(a[2]), false})
		return nil
	}}
	functions[629] = function{"MPI_Dist_graph_create", owner{commKind, 0, false}, func(a *Args) error {
		need(a[8], "comm_dist_graph")
		r8, err := mpiDistGraphCreate(comms.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, infoOrNil(Handle(a[6])), a[7] != 0)
		*at[Handle](Addr(a[8])) = comms.handleOf(r8)
		return err
	}}
	functions[630] = function{"MPI_Dist_graph_create_adjacent", owner{commKind, 0, false}, func(a *Args) error {
		need(a[9], "comm_dist_graph")
		r9, err := mpiDistGraphCreateAdjacent(comms.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, a[4], Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, infoOrNil(Handle(a[7])), a[8] != 0)
		*at[Handle](Addr(a[9])) = comms.handleOf(r9)
		return err
	}}
	functions[631] = function{"MPI_Dist_graph_neighbors", owner{commKind, 0, false}, func(a *Args) error {
		mpiDistGraphNeighbors(comms.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, a[4], Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false})
		return nil
	}}
	functions[632] = function{"MPI_Dist_graph_neighbors_count", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "indegree")
		need(a[2], "outdegree")
		need(a[3], "weighted")
		r1, r2, r3 := mpiDistGraphNeighborsCount(comms.get(Handle(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		Ints{Addr(a[2]), false}.set(r2)
		*at[int32](Addr(a[3])) = flag(r3)
		return nil
	}}
	functions[633] = function{"MPI_Graph_create", owner{commKind, 0, false}, func(a *Args) error {
		need(a[5], "comm_graph")
		r5, err := mpiGraphCreate(comms.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, a[4] != 0)
		*at[Handle](Addr(a[5])) = comms.handleOf(r5)
		return err
	}}
	functions[634] = function{"MPI_Graph_get", owner{commKind, 0, false}, func(a *Args) error {
		mpiGraphGet(comms.get(Handle(a[0])), a[1], a[2], Ints{Addr(a[3]), false}, Ints{Addr(a[4]), false})
		return nil
	}}
	functions[635] = function{"MPI_Graph_map", owner{commKind, 0, false}, func(a *Args) error {
		need(a[4], "newrank")
		r4 := mpiGraphMap(comms.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false})
		Ints{Addr(a[4]), false}.set(r4)
		return nil
	}}
	functions[636] = function{"MPI_Graph_neighbors", owner{commKind, 0, false}, func(a *Args) error {
		mpiGraphNeighbors(comms.get(Handle(a[0])), a[1], a[2], Ints{Addr(a[3]), false})
		return nil
	}}
	functions[637] = function{"MPI_Graph_neighbors_count", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "nneighbors")
		r2 := mpiGraphNeighborsCount(comms.get(Handle(a[0])), a[1])
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[638] = function{"MPI_Graphdims_get", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "nnodes")
		need(a[2], "nedges")
		r1, r2 := mpiGraphdimsGet(comms.get(Handle(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[639] = function{"MPI_Topo_test", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "status")
		r1, err := mpiTopoTest(comms.get(Handle(a[0])))
		if err == nil {
			Ints{Addr(a[1]), false}.set(int(r1))
		}
		return err
	}}
}
