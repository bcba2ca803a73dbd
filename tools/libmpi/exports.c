// Code generated from tools/libmpi/table. DO NOT EDIT.

#include "local.h"

int PMPI_Attr_delete(MPI_Comm comm, int keyval) { return ENTER(0, (word)comm, (word)keyval); }
#pragma weak MPI_Attr_delete = PMPI_Attr_delete
#pragma weak Tandem_Attr_delete = PMPI_Attr_delete
int PMPI_Attr_get(MPI_Comm comm, int keyval, void *attribute_val, int *flag) { return ENTER(1, (word)comm, (word)keyval, (word)attribute_val, (word)flag); }
#pragma weak MPI_Attr_get = PMPI_Attr_get
#pragma weak Tandem_Attr_get = PMPI_Attr_get
int PMPI_Attr_put(MPI_Comm comm, int keyval, void *attribute_val) { return ENTER(2, (word)comm, (word)keyval, (word)attribute_val); }
#pragma weak MPI_Attr_put = PMPI_Attr_put
#pragma weak Tandem_Attr_put = PMPI_Attr_put
int PMPI_Comm_create_keyval(MPI_Comm_copy_attr_function *comm_copy_attr_fn, MPI_Comm_delete_attr_function *comm_delete_attr_fn, int *comm_keyval, void *extra_state) { return ENTER(3, (word)comm_copy_attr_fn, (word)comm_delete_attr_fn, (word)comm_keyval, (word)extra_state); }
#pragma weak MPI_Comm_create_keyval = PMPI_Comm_create_keyval
#pragma weak Tandem_Comm_create_keyval = PMPI_Comm_create_keyval
int PMPI_Comm_delete_attr(MPI_Comm comm, int comm_keyval) { return ENTER(4, (word)comm, (word)comm_keyval); }
#pragma weak MPI_Comm_delete_attr = PMPI_Comm_delete_attr
#pragma weak Tandem_Comm_delete_attr = PMPI_Comm_delete_attr
int PMPI_Comm_free_keyval(int *comm_keyval) { return ENTER(5, (word)comm_keyval); }
#pragma weak MPI_Comm_free_keyval = PMPI_Comm_free_keyval
#pragma weak Tandem_Comm_free_keyval = PMPI_Comm_free_keyval
int PMPI_Comm_get_attr(MPI_Comm comm, int comm_keyval, void *attribute_val, int *flag) { return ENTER(6, (word)comm, (word)comm_keyval, (word)attribute_val, (word)flag); }
#pragma weak MPI_Comm_get_attr = PMPI_Comm_get_attr
#pragma weak Tandem_Comm_get_attr = PMPI_Comm_get_attr
int PMPI_Comm_set_attr(MPI_Comm comm, int comm_keyval, void *attribute_val) { return ENTER(7, (word)comm, (word)comm_keyval, (word)attribute_val); }
#pragma weak MPI_Comm_set_attr = PMPI_Comm_set_attr
#pragma weak Tandem_Comm_set_attr = PMPI_Comm_set_attr
int PMPI_Keyval_create(MPI_Copy_function *copy_fn, MPI_Delete_function *delete_fn, int *keyval, void *extra_state) { return ENTER(8, (word)copy_fn, (word)delete_fn, (word)keyval, (word)extra_state); }
#pragma weak MPI_Keyval_create = PMPI_Keyval_create
#pragma weak Tandem_Keyval_create = PMPI_Keyval_create
int PMPI_Keyval_free(int *keyval) { return ENTER(9, (word)keyval); }
#pragma weak MPI_Keyval_free = PMPI_Keyval_free
#pragma weak Tandem_Keyval_free = PMPI_Keyval_free
int PMPI_Type_create_keyval(MPI_Type_copy_attr_function *type_copy_attr_fn, MPI_Type_delete_attr_function *type_delete_attr_fn, int *type_keyval, void *extra_state) { return ENTER(10, (word)type_copy_attr_fn, (word)type_delete_attr_fn, (word)type_keyval, (word)extra_state); }
#pragma weak MPI_Type_create_keyval = PMPI_Type_create_keyval
#pragma weak Tandem_Type_create_keyval = PMPI_Type_create_keyval
int PMPI_Type_delete_attr(MPI_Datatype datatype, int type_keyval) { return ENTER(11, (word)datatype, (word)type_keyval); }
#pragma weak MPI_Type_delete_attr = PMPI_Type_delete_attr
#pragma weak Tandem_Type_delete_attr = PMPI_Type_delete_attr
int PMPI_Type_free_keyval(int *type_keyval) { return ENTER(12, (word)type_keyval); }
#pragma weak MPI_Type_free_keyval = PMPI_Type_free_keyval
#pragma weak Tandem_Type_free_keyval = PMPI_Type_free_keyval
int PMPI_Type_get_attr(MPI_Datatype datatype, int type_keyval, void *attribute_val, int *flag) { return ENTER(13, (word)datatype, (word)type_keyval, (word)attribute_val, (word)flag); }
#pragma weak MPI_Type_get_attr = PMPI_Type_get_attr
#pragma weak Tandem_Type_get_attr = PMPI_Type_get_attr
int PMPI_Type_set_attr(MPI_Datatype datatype, int type_keyval, void *attribute_val) { return ENTER(14, (word)datatype, (word)type_keyval, (word)attribute_val); }
#pragma weak MPI_Type_set_attr = PMPI_Type_set_attr
#pragma weak Tandem_Type_set_attr = PMPI_Type_set_attr
int PMPI_Win_create_keyval(MPI_Win_copy_attr_function *win_copy_attr_fn, MPI_Win_delete_attr_function *win_delete_attr_fn, int *win_keyval, void *extra_state) { return ENTER(15, (word)win_copy_attr_fn, (word)win_delete_attr_fn, (word)win_keyval, (word)extra_state); }
#pragma weak MPI_Win_create_keyval = PMPI_Win_create_keyval
#pragma weak Tandem_Win_create_keyval = PMPI_Win_create_keyval
int PMPI_Win_delete_attr(MPI_Win win, int win_keyval) { return ENTER(16, (word)win, (word)win_keyval); }
#pragma weak MPI_Win_delete_attr = PMPI_Win_delete_attr
#pragma weak Tandem_Win_delete_attr = PMPI_Win_delete_attr
int PMPI_Win_free_keyval(int *win_keyval) { return ENTER(17, (word)win_keyval); }
#pragma weak MPI_Win_free_keyval = PMPI_Win_free_keyval
#pragma weak Tandem_Win_free_keyval = PMPI_Win_free_keyval
int PMPI_Win_get_attr(MPI_Win win, int win_keyval, void *attribute_val, int *flag) { return ENTER(18, (word)win, (word)win_keyval, (word)attribute_val, (word)flag); }
#pragma weak MPI_Win_get_attr = PMPI_Win_get_attr
#pragma weak Tandem_Win_get_attr = PMPI_Win_get_attr
int PMPI_Win_set_attr(MPI_Win win, int win_keyval, void *attribute_val) { return ENTER(19, (word)win, (word)win_keyval, (word)attribute_val); }
#pragma weak MPI_Win_set_attr = PMPI_Win_set_attr
#pragma weak Tandem_Win_set_attr = PMPI_Win_set_attr
int PMPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm)) return MPI_SUCCESS; return ENTER(20, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Allgather = PMPI_Allgather
#pragma weak Tandem_Allgather = PMPI_Allgather
int PMPI_Allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm)) return MPI_SUCCESS; return ENTER(21, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Allgather_c = PMPI_Allgather_c
#pragma weak Tandem_Allgather_c = PMPI_Allgather_c
int PMPI_Allgather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(22, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allgather_init = PMPI_Allgather_init
#pragma weak Tandem_Allgather_init = PMPI_Allgather_init
int PMPI_Allgather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(23, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allgather_init_c = PMPI_Allgather_init_c
#pragma weak Tandem_Allgather_init_c = PMPI_Allgather_init_c
int PMPI_Allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Allgatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm)) return MPI_SUCCESS; return ENTER(24, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm); }
#pragma weak MPI_Allgatherv = PMPI_Allgatherv
#pragma weak Tandem_Allgatherv = PMPI_Allgatherv
int PMPI_Allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Allgatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm)) return MPI_SUCCESS; return ENTER(25, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm); }
#pragma weak MPI_Allgatherv_c = PMPI_Allgatherv_c
#pragma weak Tandem_Allgatherv_c = PMPI_Allgatherv_c
int PMPI_Allgatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(26, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allgatherv_init = PMPI_Allgatherv_init
#pragma weak Tandem_Allgatherv_init = PMPI_Allgatherv_init
int PMPI_Allgatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(27, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allgatherv_init_c = PMPI_Allgatherv_init_c
#pragma weak Tandem_Allgatherv_init_c = PMPI_Allgatherv_init_c
int PMPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { if (quick_Allreduce(sendbuf, recvbuf, count, datatype, op, comm)) return MPI_SUCCESS; return ENTER(28, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Allreduce = PMPI_Allreduce
#pragma weak Tandem_Allreduce = PMPI_Allreduce
int PMPI_Allreduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { if (quick_Allreduce(sendbuf, recvbuf, count, datatype, op, comm)) return MPI_SUCCESS; return ENTER(29, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Allreduce_c = PMPI_Allreduce_c
#pragma weak Tandem_Allreduce_c = PMPI_Allreduce_c
int PMPI_Allreduce_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(30, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allreduce_init = PMPI_Allreduce_init
#pragma weak Tandem_Allreduce_init = PMPI_Allreduce_init
int PMPI_Allreduce_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(31, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allreduce_init_c = PMPI_Allreduce_init_c
#pragma weak Tandem_Allreduce_init_c = PMPI_Allreduce_init_c
int PMPI_Alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Alltoall(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm)) return MPI_SUCCESS; return ENTER(32, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Alltoall = PMPI_Alltoall
#pragma weak Tandem_Alltoall = PMPI_Alltoall
int PMPI_Alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Alltoall(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm)) return MPI_SUCCESS; return ENTER(33, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Alltoall_c = PMPI_Alltoall_c
#pragma weak Tandem_Alltoall_c = PMPI_Alltoall_c
int PMPI_Alltoall_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(34, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoall_init = PMPI_Alltoall_init
#pragma weak Tandem_Alltoall_init = PMPI_Alltoall_init
int PMPI_Alltoall_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(35, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoall_init_c = PMPI_Alltoall_init_c
#pragma weak Tandem_Alltoall_init_c = PMPI_Alltoall_init_c
int PMPI_Alltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Alltoallv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm)) return MPI_SUCCESS; return ENTER(36, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm); }
#pragma weak MPI_Alltoallv = PMPI_Alltoallv
#pragma weak Tandem_Alltoallv = PMPI_Alltoallv
int PMPI_Alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Alltoallv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm)) return MPI_SUCCESS; return ENTER(37, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm); }
#pragma weak MPI_Alltoallv_c = PMPI_Alltoallv_c
#pragma weak Tandem_Alltoallv_c = PMPI_Alltoallv_c
int PMPI_Alltoallv_init(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(38, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoallv_init = PMPI_Alltoallv_init
#pragma weak Tandem_Alltoallv_init = PMPI_Alltoallv_init
int PMPI_Alltoallv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(39, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoallv_init_c = PMPI_Alltoallv_init_c
#pragma weak Tandem_Alltoallv_init_c = PMPI_Alltoallv_init_c
int PMPI_Alltoallw(const void *sendbuf, const int sendcounts[], const int sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(40, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm); }
#pragma weak MPI_Alltoallw = PMPI_Alltoallw
#pragma weak Tandem_Alltoallw = PMPI_Alltoallw
int PMPI_Alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(41, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm); }
#pragma weak MPI_Alltoallw_c = PMPI_Alltoallw_c
#pragma weak Tandem_Alltoallw_c = PMPI_Alltoallw_c
int PMPI_Alltoallw_init(const void *sendbuf, const int sendcounts[], const int sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(42, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoallw_init = PMPI_Alltoallw_init
#pragma weak Tandem_Alltoallw_init = PMPI_Alltoallw_init
int PMPI_Alltoallw_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(43, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoallw_init_c = PMPI_Alltoallw_init_c
#pragma weak Tandem_Alltoallw_init_c = PMPI_Alltoallw_init_c
int PMPI_Barrier(MPI_Comm comm) { if (quick_Barrier(comm)) return MPI_SUCCESS; return ENTER(44, (word)comm); }
#pragma weak MPI_Barrier = PMPI_Barrier
#pragma weak Tandem_Barrier = PMPI_Barrier
int PMPI_Barrier_init(MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(45, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Barrier_init = PMPI_Barrier_init
#pragma weak Tandem_Barrier_init = PMPI_Barrier_init
int PMPI_Bcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm) { if (quick_Bcast(buffer, count, datatype, root, comm)) return MPI_SUCCESS; return ENTER(46, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm); }
#pragma weak MPI_Bcast = PMPI_Bcast
#pragma weak Tandem_Bcast = PMPI_Bcast
int PMPI_Bcast_c(void *buffer, MPI_Count count, MPI_Datatype datatype, int root, MPI_Comm comm) { if (quick_Bcast(buffer, count, datatype, root, comm)) return MPI_SUCCESS; return ENTER(47, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm); }
#pragma weak MPI_Bcast_c = PMPI_Bcast_c
#pragma weak Tandem_Bcast_c = PMPI_Bcast_c
int PMPI_Bcast_init(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(48, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Bcast_init = PMPI_Bcast_init
#pragma weak Tandem_Bcast_init = PMPI_Bcast_init
int PMPI_Bcast_init_c(void *buffer, MPI_Count count, MPI_Datatype datatype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(49, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Bcast_init_c = PMPI_Bcast_init_c
#pragma weak Tandem_Bcast_init_c = PMPI_Bcast_init_c
int PMPI_Exscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { if (quick_Exscan(sendbuf, recvbuf, count, datatype, op, comm)) return MPI_SUCCESS; return ENTER(50, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Exscan = PMPI_Exscan
#pragma weak Tandem_Exscan = PMPI_Exscan
int PMPI_Exscan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { if (quick_Exscan(sendbuf, recvbuf, count, datatype, op, comm)) return MPI_SUCCESS; return ENTER(51, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Exscan_c = PMPI_Exscan_c
#pragma weak Tandem_Exscan_c = PMPI_Exscan_c
int PMPI_Exscan_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(52, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Exscan_init = PMPI_Exscan_init
#pragma weak Tandem_Exscan_init = PMPI_Exscan_init
int PMPI_Exscan_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(53, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Exscan_init_c = PMPI_Exscan_init_c
#pragma weak Tandem_Exscan_init_c = PMPI_Exscan_init_c
int PMPI_Gather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { if (quick_Gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm)) return MPI_SUCCESS; return ENTER(54, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Gather = PMPI_Gather
#pragma weak Tandem_Gather = PMPI_Gather
int PMPI_Gather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { if (quick_Gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm)) return MPI_SUCCESS; return ENTER(55, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Gather_c = PMPI_Gather_c
#pragma weak Tandem_Gather_c = PMPI_Gather_c
int PMPI_Gather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(56, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Gather_init = PMPI_Gather_init
#pragma weak Tandem_Gather_init = PMPI_Gather_init
int PMPI_Gather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(57, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Gather_init_c = PMPI_Gather_init_c
#pragma weak Tandem_Gather_init_c = PMPI_Gather_init_c
int PMPI_Gatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root, MPI_Comm comm) { if (quick_Gatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm)) return MPI_SUCCESS; return ENTER(58, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Gatherv = PMPI_Gatherv
#pragma weak Tandem_Gatherv = PMPI_Gatherv
int PMPI_Gatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, int root, MPI_Comm comm) { if (quick_Gatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm)) return MPI_SUCCESS; return ENTER(59, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Gatherv_c = PMPI_Gatherv_c
#pragma weak Tandem_Gatherv_c = PMPI_Gatherv_c
int PMPI_Gatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(60, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Gatherv_init = PMPI_Gatherv_init
#pragma weak Tandem_Gatherv_init = PMPI_Gatherv_init
int PMPI_Gatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(61, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Gatherv_init_c = PMPI_Gatherv_init_c
#pragma weak Tandem_Gatherv_init_c = PMPI_Gatherv_init_c
int PMPI_Iallgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Iallgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(62, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Iallgather = PMPI_Iallgather
#pragma weak Tandem_Iallgather = PMPI_Iallgather
int PMPI_Iallgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Iallgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(63, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Iallgather_c = PMPI_Iallgather_c
#pragma weak Tandem_Iallgather_c = PMPI_Iallgather_c
int PMPI_Iallgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Iallgatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(64, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Iallgatherv = PMPI_Iallgatherv
#pragma weak Tandem_Iallgatherv = PMPI_Iallgatherv
int PMPI_Iallgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Iallgatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(65, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Iallgatherv_c = PMPI_Iallgatherv_c
#pragma weak Tandem_Iallgatherv_c = PMPI_Iallgatherv_c
int PMPI_Iallreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { if (quick_Iallreduce(sendbuf, recvbuf, count, datatype, op, comm, request)) return MPI_SUCCESS; return ENTER(66, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iallreduce = PMPI_Iallreduce
#pragma weak Tandem_Iallreduce = PMPI_Iallreduce
int PMPI_Iallreduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { if (quick_Iallreduce(sendbuf, recvbuf, count, datatype, op, comm, request)) return MPI_SUCCESS; return ENTER(67, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iallreduce_c = PMPI_Iallreduce_c
#pragma weak Tandem_Iallreduce_c = PMPI_Iallreduce_c
int PMPI_Ialltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ialltoall(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(68, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ialltoall = PMPI_Ialltoall
#pragma weak Tandem_Ialltoall = PMPI_Ialltoall
int PMPI_Ialltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ialltoall(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(69, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ialltoall_c = PMPI_Ialltoall_c
#pragma weak Tandem_Ialltoall_c = PMPI_Ialltoall_c
int PMPI_Ialltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ialltoallv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(70, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ialltoallv = PMPI_Ialltoallv
#pragma weak Tandem_Ialltoallv = PMPI_Ialltoallv
int PMPI_Ialltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ialltoallv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(71, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ialltoallv_c = PMPI_Ialltoallv_c
#pragma weak Tandem_Ialltoallv_c = PMPI_Ialltoallv_c
int PMPI_Ialltoallw(const void *sendbuf, const int sendcounts[], const int sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(72, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)request); }
#pragma weak MPI_Ialltoallw = PMPI_Ialltoallw
#pragma weak Tandem_Ialltoallw = PMPI_Ialltoallw
int PMPI_Ialltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(73, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)request); }
#pragma weak MPI_Ialltoallw_c = PMPI_Ialltoallw_c
#pragma weak Tandem_Ialltoallw_c = PMPI_Ialltoallw_c
int PMPI_Ibarrier(MPI_Comm comm, MPI_Request *request) { if (quick_Ibarrier(comm, request)) return MPI_SUCCESS; return ENTER(74, (word)comm, (word)request); }
#pragma weak MPI_Ibarrier = PMPI_Ibarrier
#pragma weak Tandem_Ibarrier = PMPI_Ibarrier
int PMPI_Ibcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Ibcast(buffer, count, datatype, root, comm, request)) return MPI_SUCCESS; return ENTER(75, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Ibcast = PMPI_Ibcast
#pragma weak Tandem_Ibcast = PMPI_Ibcast
int PMPI_Ibcast_c(void *buffer, MPI_Count count, MPI_Datatype datatype, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Ibcast(buffer, count, datatype, root, comm, request)) return MPI_SUCCESS; return ENTER(76, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Ibcast_c = PMPI_Ibcast_c
#pragma weak Tandem_Ibcast_c = PMPI_Ibcast_c
int PMPI_Iexscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { if (quick_Iexscan(sendbuf, recvbuf, count, datatype, op, comm, request)) return MPI_SUCCESS; return ENTER(77, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iexscan = PMPI_Iexscan
#pragma weak Tandem_Iexscan = PMPI_Iexscan
int PMPI_Iexscan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { if (quick_Iexscan(sendbuf, recvbuf, count, datatype, op, comm, request)) return MPI_SUCCESS; return ENTER(78, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iexscan_c = PMPI_Iexscan_c
#pragma weak Tandem_Iexscan_c = PMPI_Iexscan_c
int PMPI_Igather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Igather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request)) return MPI_SUCCESS; return ENTER(79, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Igather = PMPI_Igather
#pragma weak Tandem_Igather = PMPI_Igather
int PMPI_Igather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Igather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request)) return MPI_SUCCESS; return ENTER(80, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Igather_c = PMPI_Igather_c
#pragma weak Tandem_Igather_c = PMPI_Igather_c
int PMPI_Igatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Igatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, request)) return MPI_SUCCESS; return ENTER(81, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Igatherv = PMPI_Igatherv
#pragma weak Tandem_Igatherv = PMPI_Igatherv
int PMPI_Igatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Igatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, request)) return MPI_SUCCESS; return ENTER(82, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Igatherv_c = PMPI_Igatherv_c
#pragma weak Tandem_Igatherv_c = PMPI_Igatherv_c
int PMPI_Ineighbor_allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ineighbor_allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(83, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_allgather = PMPI_Ineighbor_allgather
#pragma weak Tandem_Ineighbor_allgather = PMPI_Ineighbor_allgather
int PMPI_Ineighbor_allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ineighbor_allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(84, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_allgather_c = PMPI_Ineighbor_allgather_c
#pragma weak Tandem_Ineighbor_allgather_c = PMPI_Ineighbor_allgather_c
int PMPI_Ineighbor_allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ineighbor_allgatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(85, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_allgatherv = PMPI_Ineighbor_allgatherv
#pragma weak Tandem_Ineighbor_allgatherv = PMPI_Ineighbor_allgatherv
int PMPI_Ineighbor_allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ineighbor_allgatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(86, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_allgatherv_c = PMPI_Ineighbor_allgatherv_c
#pragma weak Tandem_Ineighbor_allgatherv_c = PMPI_Ineighbor_allgatherv_c
int PMPI_Ineighbor_alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ineighbor_alltoall(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(87, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoall = PMPI_Ineighbor_alltoall
#pragma weak Tandem_Ineighbor_alltoall = PMPI_Ineighbor_alltoall
int PMPI_Ineighbor_alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ineighbor_alltoall(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(88, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoall_c = PMPI_Ineighbor_alltoall_c
#pragma weak Tandem_Ineighbor_alltoall_c = PMPI_Ineighbor_alltoall_c
int PMPI_Ineighbor_alltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ineighbor_alltoallv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(89, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoallv = PMPI_Ineighbor_alltoallv
#pragma weak Tandem_Ineighbor_alltoallv = PMPI_Ineighbor_alltoallv
int PMPI_Ineighbor_alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { if (quick_Ineighbor_alltoallv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request)) return MPI_SUCCESS; return ENTER(90, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoallv_c = PMPI_Ineighbor_alltoallv_c
#pragma weak Tandem_Ineighbor_alltoallv_c = PMPI_Ineighbor_alltoallv_c
int PMPI_Ineighbor_alltoallw(const void *sendbuf, const int sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(91, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoallw = PMPI_Ineighbor_alltoallw
#pragma weak Tandem_Ineighbor_alltoallw = PMPI_Ineighbor_alltoallw
int PMPI_Ineighbor_alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(92, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoallw_c = PMPI_Ineighbor_alltoallw_c
#pragma weak Tandem_Ineighbor_alltoallw_c = PMPI_Ineighbor_alltoallw_c
int PMPI_Ireduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Ireduce(sendbuf, recvbuf, count, datatype, op, root, comm, request)) return MPI_SUCCESS; return ENTER(93, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Ireduce = PMPI_Ireduce
#pragma weak Tandem_Ireduce = PMPI_Ireduce
int PMPI_Ireduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Ireduce(sendbuf, recvbuf, count, datatype, op, root, comm, request)) return MPI_SUCCESS; return ENTER(94, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Ireduce_c = PMPI_Ireduce_c
#pragma weak Tandem_Ireduce_c = PMPI_Ireduce_c
int PMPI_Ireduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(95, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Ireduce_scatter = PMPI_Ireduce_scatter
#pragma weak Tandem_Ireduce_scatter = PMPI_Ireduce_scatter
int PMPI_Ireduce_scatter_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(96, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Ireduce_scatter_c = PMPI_Ireduce_scatter_c
#pragma weak Tandem_Ireduce_scatter_c = PMPI_Ireduce_scatter_c
int PMPI_Ireduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { if (quick_Ireduce_scatter_block(sendbuf, recvbuf, recvcount, datatype, op, comm, request)) return MPI_SUCCESS; return ENTER(97, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Ireduce_scatter_block = PMPI_Ireduce_scatter_block
#pragma weak Tandem_Ireduce_scatter_block = PMPI_Ireduce_scatter_block
int PMPI_Ireduce_scatter_block_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { if (quick_Ireduce_scatter_block(sendbuf, recvbuf, recvcount, datatype, op, comm, request)) return MPI_SUCCESS; return ENTER(98, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Ireduce_scatter_block_c = PMPI_Ireduce_scatter_block_c
#pragma weak Tandem_Ireduce_scatter_block_c = PMPI_Ireduce_scatter_block_c
int PMPI_Iscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { if (quick_Iscan(sendbuf, recvbuf, count, datatype, op, comm, request)) return MPI_SUCCESS; return ENTER(99, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iscan = PMPI_Iscan
#pragma weak Tandem_Iscan = PMPI_Iscan
int PMPI_Iscan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { if (quick_Iscan(sendbuf, recvbuf, count, datatype, op, comm, request)) return MPI_SUCCESS; return ENTER(100, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iscan_c = PMPI_Iscan_c
#pragma weak Tandem_Iscan_c = PMPI_Iscan_c
int PMPI_Iscatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Iscatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request)) return MPI_SUCCESS; return ENTER(101, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Iscatter = PMPI_Iscatter
#pragma weak Tandem_Iscatter = PMPI_Iscatter
int PMPI_Iscatter_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Iscatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request)) return MPI_SUCCESS; return ENTER(102, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Iscatter_c = PMPI_Iscatter_c
#pragma weak Tandem_Iscatter_c = PMPI_Iscatter_c
int PMPI_Iscatterv(const void *sendbuf, const int sendcounts[], const int displs[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Iscatterv(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, request)) return MPI_SUCCESS; return ENTER(103, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Iscatterv = PMPI_Iscatterv
#pragma weak Tandem_Iscatterv = PMPI_Iscatterv
int PMPI_Iscatterv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint displs[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { if (quick_Iscatterv(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, request)) return MPI_SUCCESS; return ENTER(104, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Iscatterv_c = PMPI_Iscatterv_c
#pragma weak Tandem_Iscatterv_c = PMPI_Iscatterv_c
int PMPI_Neighbor_allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Neighbor_allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm)) return MPI_SUCCESS; return ENTER(105, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_allgather = PMPI_Neighbor_allgather
#pragma weak Tandem_Neighbor_allgather = PMPI_Neighbor_allgather
int PMPI_Neighbor_allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Neighbor_allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm)) return MPI_SUCCESS; return ENTER(106, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_allgather_c = PMPI_Neighbor_allgather_c
#pragma weak Tandem_Neighbor_allgather_c = PMPI_Neighbor_allgather_c
int PMPI_Neighbor_allgather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(107, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_allgather_init = PMPI_Neighbor_allgather_init
#pragma weak Tandem_Neighbor_allgather_init = PMPI_Neighbor_allgather_init
int PMPI_Neighbor_allgather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(108, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_allgather_init_c = PMPI_Neighbor_allgather_init_c
#pragma weak Tandem_Neighbor_allgather_init_c = PMPI_Neighbor_allgather_init_c
int PMPI_Neighbor_allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Neighbor_allgatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm)) return MPI_SUCCESS; return ENTER(109, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_allgatherv = PMPI_Neighbor_allgatherv
#pragma weak Tandem_Neighbor_allgatherv = PMPI_Neighbor_allgatherv
int PMPI_Neighbor_allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Neighbor_allgatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm)) return MPI_SUCCESS; return ENTER(110, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_allgatherv_c = PMPI_Neighbor_allgatherv_c
#pragma weak Tandem_Neighbor_allgatherv_c = PMPI_Neighbor_allgatherv_c
int PMPI_Neighbor_allgatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(111, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_allgatherv_init = PMPI_Neighbor_allgatherv_init
#pragma weak Tandem_Neighbor_allgatherv_init = PMPI_Neighbor_allgatherv_init
int PMPI_Neighbor_allgatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(112, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_allgatherv_init_c = PMPI_Neighbor_allgatherv_init_c
#pragma weak Tandem_Neighbor_allgatherv_init_c = PMPI_Neighbor_allgatherv_init_c
int PMPI_Neighbor_alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Neighbor_alltoall(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm)) return MPI_SUCCESS; return ENTER(113, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_alltoall = PMPI_Neighbor_alltoall
#pragma weak Tandem_Neighbor_alltoall = PMPI_Neighbor_alltoall
int PMPI_Neighbor_alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Neighbor_alltoall(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm)) return MPI_SUCCESS; return ENTER(114, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_alltoall_c = PMPI_Neighbor_alltoall_c
#pragma weak Tandem_Neighbor_alltoall_c = PMPI_Neighbor_alltoall_c
int PMPI_Neighbor_alltoall_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(115, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoall_init = PMPI_Neighbor_alltoall_init
#pragma weak Tandem_Neighbor_alltoall_init = PMPI_Neighbor_alltoall_init
int PMPI_Neighbor_alltoall_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(116, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoall_init_c = PMPI_Neighbor_alltoall_init_c
#pragma weak Tandem_Neighbor_alltoall_init_c = PMPI_Neighbor_alltoall_init_c
int PMPI_Neighbor_alltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Neighbor_alltoallv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm)) return MPI_SUCCESS; return ENTER(117, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_alltoallv = PMPI_Neighbor_alltoallv
#pragma weak Tandem_Neighbor_alltoallv = PMPI_Neighbor_alltoallv
int PMPI_Neighbor_alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm) { if (quick_Neighbor_alltoallv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm)) return MPI_SUCCESS; return ENTER(118, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_alltoallv_c = PMPI_Neighbor_alltoallv_c
#pragma weak Tandem_Neighbor_alltoallv_c = PMPI_Neighbor_alltoallv_c
int PMPI_Neighbor_alltoallv_init(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(119, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoallv_init = PMPI_Neighbor_alltoallv_init
#pragma weak Tandem_Neighbor_alltoallv_init = PMPI_Neighbor_alltoallv_init
int PMPI_Neighbor_alltoallv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(120, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoallv_init_c = PMPI_Neighbor_alltoallv_init_c
#pragma weak Tandem_Neighbor_alltoallv_init_c = PMPI_Neighbor_alltoallv_init_c
int PMPI_Neighbor_alltoallw(const void *sendbuf, const int sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(121, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm); }
#pragma weak MPI_Neighbor_alltoallw = PMPI_Neighbor_alltoallw
#pragma weak Tandem_Neighbor_alltoallw = PMPI_Neighbor_alltoallw
int PMPI_Neighbor_alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(122, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm); }
#pragma weak MPI_Neighbor_alltoallw_c = PMPI_Neighbor_alltoallw_c
#pragma weak Tandem_Neighbor_alltoallw_c = PMPI_Neighbor_alltoallw_c
int PMPI_Neighbor_alltoallw_init(const void *sendbuf, const int sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(123, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoallw_init = PMPI_Neighbor_alltoallw_init
#pragma weak Tandem_Neighbor_alltoallw_init = PMPI_Neighbor_alltoallw_init
int PMPI_Neighbor_alltoallw_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(124, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoallw_init_c = PMPI_Neighbor_alltoallw_init_c
#pragma weak Tandem_Neighbor_alltoallw_init_c = PMPI_Neighbor_alltoallw_init_c
int PMPI_Reduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm) { if (quick_Reduce(sendbuf, recvbuf, count, datatype, op, root, comm)) return MPI_SUCCESS; return ENTER(125, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm); }
#pragma weak MPI_Reduce = PMPI_Reduce
#pragma weak Tandem_Reduce = PMPI_Reduce
int PMPI_Reduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm) { if (quick_Reduce(sendbuf, recvbuf, count, datatype, op, root, comm)) return MPI_SUCCESS; return ENTER(126, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm); }
#pragma weak MPI_Reduce_c = PMPI_Reduce_c
#pragma weak Tandem_Reduce_c = PMPI_Reduce_c
int PMPI_Reduce_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(127, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_init = PMPI_Reduce_init
#pragma weak Tandem_Reduce_init = PMPI_Reduce_init
int PMPI_Reduce_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(128, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_init_c = PMPI_Reduce_init_c
#pragma weak Tandem_Reduce_init_c = PMPI_Reduce_init_c
int PMPI_Reduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(129, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Reduce_scatter = PMPI_Reduce_scatter
#pragma weak Tandem_Reduce_scatter = PMPI_Reduce_scatter
int PMPI_Reduce_scatter_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(130, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Reduce_scatter_c = PMPI_Reduce_scatter_c
#pragma weak Tandem_Reduce_scatter_c = PMPI_Reduce_scatter_c
int PMPI_Reduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { if (quick_Reduce_scatter_block(sendbuf, recvbuf, recvcount, datatype, op, comm)) return MPI_SUCCESS; return ENTER(131, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Reduce_scatter_block = PMPI_Reduce_scatter_block
#pragma weak Tandem_Reduce_scatter_block = PMPI_Reduce_scatter_block
int PMPI_Reduce_scatter_block_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { if (quick_Reduce_scatter_block(sendbuf, recvbuf, recvcount, datatype, op, comm)) return MPI_SUCCESS; return ENTER(132, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Reduce_scatter_block_c = PMPI_Reduce_scatter_block_c
#pragma weak Tandem_Reduce_scatter_block_c = PMPI_Reduce_scatter_block_c
int PMPI_Reduce_scatter_block_init(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(133, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_scatter_block_init = PMPI_Reduce_scatter_block_init
#pragma weak Tandem_Reduce_scatter_block_init = PMPI_Reduce_scatter_block_init
int PMPI_Reduce_scatter_block_init_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(134, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_scatter_block_init_c = PMPI_Reduce_scatter_block_init_c
#pragma weak Tandem_Reduce_scatter_block_init_c = PMPI_Reduce_scatter_block_init_c
int PMPI_Reduce_scatter_init(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(135, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_scatter_init = PMPI_Reduce_scatter_init
#pragma weak Tandem_Reduce_scatter_init = PMPI_Reduce_scatter_init
int PMPI_Reduce_scatter_init_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(136, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_scatter_init_c = PMPI_Reduce_scatter_init_c
#pragma weak Tandem_Reduce_scatter_init_c = PMPI_Reduce_scatter_init_c
int PMPI_Scan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { if (quick_Scan(sendbuf, recvbuf, count, datatype, op, comm)) return MPI_SUCCESS; return ENTER(137, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Scan = PMPI_Scan
#pragma weak Tandem_Scan = PMPI_Scan
int PMPI_Scan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { if (quick_Scan(sendbuf, recvbuf, count, datatype, op, comm)) return MPI_SUCCESS; return ENTER(138, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Scan_c = PMPI_Scan_c
#pragma weak Tandem_Scan_c = PMPI_Scan_c
int PMPI_Scan_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(139, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scan_init = PMPI_Scan_init
#pragma weak Tandem_Scan_init = PMPI_Scan_init
int PMPI_Scan_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(140, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scan_init_c = PMPI_Scan_init_c
#pragma weak Tandem_Scan_init_c = PMPI_Scan_init_c
int PMPI_Scatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { if (quick_Scatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm)) return MPI_SUCCESS; return ENTER(141, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Scatter = PMPI_Scatter
#pragma weak Tandem_Scatter = PMPI_Scatter
int PMPI_Scatter_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { if (quick_Scatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm)) return MPI_SUCCESS; return ENTER(142, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Scatter_c = PMPI_Scatter_c
#pragma weak Tandem_Scatter_c = PMPI_Scatter_c
int PMPI_Scatter_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(143, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scatter_init = PMPI_Scatter_init
#pragma weak Tandem_Scatter_init = PMPI_Scatter_init
int PMPI_Scatter_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(144, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scatter_init_c = PMPI_Scatter_init_c
#pragma weak Tandem_Scatter_init_c = PMPI_Scatter_init_c
int PMPI_Scatterv(const void *sendbuf, const int sendcounts[], const int displs[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { if (quick_Scatterv(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm)) return MPI_SUCCESS; return ENTER(145, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Scatterv = PMPI_Scatterv
#pragma weak Tandem_Scatterv = PMPI_Scatterv
int PMPI_Scatterv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint displs[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { if (quick_Scatterv(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm)) return MPI_SUCCESS; return ENTER(146, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Scatterv_c = PMPI_Scatterv_c
#pragma weak Tandem_Scatterv_c = PMPI_Scatterv_c
int PMPI_Scatterv_init(const void *sendbuf, const int sendcounts[], const int displs[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(147, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scatterv_init = PMPI_Scatterv_init
#pragma weak Tandem_Scatterv_init = PMPI_Scatterv_init
int PMPI_Scatterv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint displs[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(148, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scatterv_init_c = PMPI_Scatterv_init_c
#pragma weak Tandem_Scatterv_init_c = PMPI_Scatterv_init_c
int PMPI_Comm_compare(MPI_Comm comm1, MPI_Comm comm2, int *result) { return ENTER(149, (word)comm1, (word)comm2, (word)result); }
#pragma weak MPI_Comm_compare = PMPI_Comm_compare
#pragma weak Tandem_Comm_compare = PMPI_Comm_compare
int PMPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *newcomm) { return ENTER(150, (word)comm, (word)group, (word)newcomm); }
#pragma weak MPI_Comm_create = PMPI_Comm_create
#pragma weak Tandem_Comm_create = PMPI_Comm_create
int PMPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *newcomm) { return ENTER(151, (word)comm, (word)group, (word)tag, (word)newcomm); }
#pragma weak MPI_Comm_create_group = PMPI_Comm_create_group
#pragma weak Tandem_Comm_create_group = PMPI_Comm_create_group
int PMPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(152, (word)comm, (word)newcomm); }
#pragma weak MPI_Comm_dup = PMPI_Comm_dup
#pragma weak Tandem_Comm_dup = PMPI_Comm_dup
int PMPI_Comm_dup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm) { return ENTER(153, (word)comm, (word)info, (word)newcomm); }
#pragma weak MPI_Comm_dup_with_info = PMPI_Comm_dup_with_info
#pragma weak Tandem_Comm_dup_with_info = PMPI_Comm_dup_with_info
int PMPI_Comm_free(MPI_Comm *comm) { return ENTER(154, (word)comm); }
#pragma weak MPI_Comm_free = PMPI_Comm_free
#pragma weak Tandem_Comm_free = PMPI_Comm_free
int PMPI_Comm_get_info(MPI_Comm comm, MPI_Info *info_used) { return ENTER(155, (word)comm, (word)info_used); }
#pragma weak MPI_Comm_get_info = PMPI_Comm_get_info
#pragma weak Tandem_Comm_get_info = PMPI_Comm_get_info
int PMPI_Comm_get_name(MPI_Comm comm, char *comm_name, int *resultlen) { return ENTER(156, (word)comm, (word)comm_name, (word)resultlen); }
#pragma weak MPI_Comm_get_name = PMPI_Comm_get_name
#pragma weak Tandem_Comm_get_name = PMPI_Comm_get_name
int PMPI_Comm_group(MPI_Comm comm, MPI_Group *group) { return ENTER(157, (word)comm, (word)group); }
#pragma weak MPI_Comm_group = PMPI_Comm_group
#pragma weak Tandem_Comm_group = PMPI_Comm_group
int PMPI_Comm_idup(MPI_Comm comm, MPI_Comm *newcomm, MPI_Request *request) { return ENTER(158, (word)comm, (word)newcomm, (word)request); }
#pragma weak MPI_Comm_idup = PMPI_Comm_idup
#pragma weak Tandem_Comm_idup = PMPI_Comm_idup
int PMPI_Comm_idup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm, MPI_Request *request) { return ENTER(159, (word)comm, (word)info, (word)newcomm, (word)request); }
#pragma weak MPI_Comm_idup_with_info = PMPI_Comm_idup_with_info
#pragma weak Tandem_Comm_idup_with_info = PMPI_Comm_idup_with_info
int PMPI_Comm_rank(MPI_Comm comm, int *rank) { if (quick_Comm_rank(comm, rank)) return MPI_SUCCESS; return ENTER(160, (word)comm, (word)rank); }
#pragma weak MPI_Comm_rank = PMPI_Comm_rank
#pragma weak Tandem_Comm_rank = PMPI_Comm_rank
int PMPI_Comm_remote_group(MPI_Comm comm, MPI_Group *group) { return ENTER(161, (word)comm, (word)group); }
#pragma weak MPI_Comm_remote_group = PMPI_Comm_remote_group
#pragma weak Tandem_Comm_remote_group = PMPI_Comm_remote_group
int PMPI_Comm_remote_size(MPI_Comm comm, int *size) { return ENTER(162, (word)comm, (word)size); }
#pragma weak MPI_Comm_remote_size = PMPI_Comm_remote_size
#pragma weak Tandem_Comm_remote_size = PMPI_Comm_remote_size
int PMPI_Comm_set_info(MPI_Comm comm, MPI_Info info) { return ENTER(163, (word)comm, (word)info); }
#pragma weak MPI_Comm_set_info = PMPI_Comm_set_info
#pragma weak Tandem_Comm_set_info = PMPI_Comm_set_info
int PMPI_Comm_set_name(MPI_Comm comm, const char *comm_name) { return ENTER(164, (word)comm, (word)comm_name); }
#pragma weak MPI_Comm_set_name = PMPI_Comm_set_name
#pragma weak Tandem_Comm_set_name = PMPI_Comm_set_name
int PMPI_Comm_size(MPI_Comm comm, int *size) { if (quick_Comm_size(comm, size)) return MPI_SUCCESS; return ENTER(165, (word)comm, (word)size); }
#pragma weak MPI_Comm_size = PMPI_Comm_size
#pragma weak Tandem_Comm_size = PMPI_Comm_size
int PMPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *newcomm) { return ENTER(166, (word)comm, (word)color, (word)key, (word)newcomm); }
#pragma weak MPI_Comm_split = PMPI_Comm_split
#pragma weak Tandem_Comm_split = PMPI_Comm_split
int PMPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm) { return ENTER(167, (word)comm, (word)split_type, (word)key, (word)info, (word)newcomm); }
#pragma weak MPI_Comm_split_type = PMPI_Comm_split_type
#pragma weak Tandem_Comm_split_type = PMPI_Comm_split_type
int PMPI_Comm_test_inter(MPI_Comm comm, int *flag) { return ENTER(168, (word)comm, (word)flag); }
#pragma weak MPI_Comm_test_inter = PMPI_Comm_test_inter
#pragma weak Tandem_Comm_test_inter = PMPI_Comm_test_inter
int PMPI_Intercomm_create(MPI_Comm local_comm, int local_leader, MPI_Comm peer_comm, int remote_leader, int tag, MPI_Comm *newintercomm) { return ENTER(169, (word)local_comm, (word)local_leader, (word)peer_comm, (word)remote_leader, (word)tag, (word)newintercomm); }
#pragma weak MPI_Intercomm_create = PMPI_Intercomm_create
#pragma weak Tandem_Intercomm_create = PMPI_Intercomm_create
int PMPI_Intercomm_merge(MPI_Comm intercomm, int high, MPI_Comm *newintracomm) { return ENTER(170, (word)intercomm, (word)high, (word)newintracomm); }
#pragma weak MPI_Intercomm_merge = PMPI_Intercomm_merge
#pragma weak Tandem_Intercomm_merge = PMPI_Intercomm_merge
int PMPI_Comm_create_from_group(MPI_Group group, const char *stringtag, MPI_Info info, MPI_Errhandler errhandler, MPI_Comm *newcomm) { return ENTER(171, (word)group, (word)stringtag, (word)info, (word)errhandler, (word)newcomm); }
#pragma weak MPI_Comm_create_from_group = PMPI_Comm_create_from_group
#pragma weak Tandem_Comm_create_from_group = PMPI_Comm_create_from_group
int PMPI_Intercomm_create_from_groups(MPI_Group local_group, int local_leader, MPI_Group remote_group, int remote_leader, const char *stringtag, MPI_Info info, MPI_Errhandler errhandler, MPI_Comm *newintercomm) { return ENTER(172, (word)local_group, (word)local_leader, (word)remote_group, (word)remote_leader, (word)stringtag, (word)info, (word)errhandler, (word)newintercomm); }
#pragma weak MPI_Intercomm_create_from_groups = PMPI_Intercomm_create_from_groups
#pragma weak Tandem_Intercomm_create_from_groups = PMPI_Intercomm_create_from_groups
MPI_Fint PMPI_Comm_c2f(MPI_Comm comm) { return local_toint(comm); }
#pragma weak MPI_Comm_c2f = PMPI_Comm_c2f
#pragma weak Tandem_Comm_c2f = PMPI_Comm_c2f
MPI_Comm PMPI_Comm_f2c(MPI_Fint comm) { MPI_Comm result[1]; if (!quick_fromint(comm, result)) ENTER(174, (word)comm, (word)result); return *result; }
#pragma weak MPI_Comm_f2c = PMPI_Comm_f2c
#pragma weak Tandem_Comm_f2c = PMPI_Comm_f2c
MPI_Fint PMPI_Errhandler_c2f(MPI_Errhandler errhandler) { return local_toint(errhandler); }
#pragma weak MPI_Errhandler_c2f = PMPI_Errhandler_c2f
#pragma weak Tandem_Errhandler_c2f = PMPI_Errhandler_c2f
MPI_Errhandler PMPI_Errhandler_f2c(MPI_Fint errhandler) { MPI_Errhandler result[1]; if (!quick_fromint(errhandler, result)) ENTER(176, (word)errhandler, (word)result); return *result; }
#pragma weak MPI_Errhandler_f2c = PMPI_Errhandler_f2c
#pragma weak Tandem_Errhandler_f2c = PMPI_Errhandler_f2c
MPI_Fint PMPI_File_c2f(MPI_File file) { return local_toint(file); }
#pragma weak MPI_File_c2f = PMPI_File_c2f
#pragma weak Tandem_File_c2f = PMPI_File_c2f
MPI_File PMPI_File_f2c(MPI_Fint file) { MPI_File result[1]; if (!quick_fromint(file, result)) ENTER(178, (word)file, (word)result); return *result; }
#pragma weak MPI_File_f2c = PMPI_File_f2c
#pragma weak Tandem_File_f2c = PMPI_File_f2c
MPI_Fint PMPI_Group_c2f(MPI_Group group) { return local_toint(group); }
#pragma weak MPI_Group_c2f = PMPI_Group_c2f
#pragma weak Tandem_Group_c2f = PMPI_Group_c2f
MPI_Group PMPI_Group_f2c(MPI_Fint group) { MPI_Group result[1]; if (!quick_fromint(group, result)) ENTER(180, (word)group, (word)result); return *result; }
#pragma weak MPI_Group_f2c = PMPI_Group_f2c
#pragma weak Tandem_Group_f2c = PMPI_Group_f2c
MPI_Fint PMPI_Info_c2f(MPI_Info info) { return local_toint(info); }
#pragma weak MPI_Info_c2f = PMPI_Info_c2f
#pragma weak Tandem_Info_c2f = PMPI_Info_c2f
MPI_Info PMPI_Info_f2c(MPI_Fint info) { MPI_Info result[1]; if (!quick_fromint(info, result)) ENTER(182, (word)info, (word)result); return *result; }
#pragma weak MPI_Info_f2c = PMPI_Info_f2c
#pragma weak Tandem_Info_f2c = PMPI_Info_f2c
MPI_Fint PMPI_Message_c2f(MPI_Message message) { return local_toint(message); }
#pragma weak MPI_Message_c2f = PMPI_Message_c2f
#pragma weak Tandem_Message_c2f = PMPI_Message_c2f
MPI_Message PMPI_Message_f2c(MPI_Fint message) { MPI_Message result[1]; if (!quick_fromint(message, result)) ENTER(184, (word)message, (word)result); return *result; }
#pragma weak MPI_Message_f2c = PMPI_Message_f2c
#pragma weak Tandem_Message_f2c = PMPI_Message_f2c
MPI_Fint PMPI_Op_c2f(MPI_Op op) { return local_toint(op); }
#pragma weak MPI_Op_c2f = PMPI_Op_c2f
#pragma weak Tandem_Op_c2f = PMPI_Op_c2f
MPI_Op PMPI_Op_f2c(MPI_Fint op) { MPI_Op result[1]; if (!quick_fromint(op, result)) ENTER(186, (word)op, (word)result); return *result; }
#pragma weak MPI_Op_f2c = PMPI_Op_f2c
#pragma weak Tandem_Op_f2c = PMPI_Op_f2c
MPI_Fint PMPI_Request_c2f(MPI_Request request) { return local_toint(request); }
#pragma weak MPI_Request_c2f = PMPI_Request_c2f
#pragma weak Tandem_Request_c2f = PMPI_Request_c2f
MPI_Request PMPI_Request_f2c(MPI_Fint request) { MPI_Request result[1]; if (!quick_fromint(request, result)) ENTER(188, (word)request, (word)result); return *result; }
#pragma weak MPI_Request_f2c = PMPI_Request_f2c
#pragma weak Tandem_Request_f2c = PMPI_Request_f2c
MPI_Fint PMPI_Session_c2f(MPI_Session session) { return local_toint(session); }
#pragma weak MPI_Session_c2f = PMPI_Session_c2f
#pragma weak Tandem_Session_c2f = PMPI_Session_c2f
MPI_Session PMPI_Session_f2c(MPI_Fint session) { MPI_Session result[1]; if (!quick_fromint(session, result)) ENTER(190, (word)session, (word)result); return *result; }
#pragma weak MPI_Session_f2c = PMPI_Session_f2c
#pragma weak Tandem_Session_f2c = PMPI_Session_f2c
MPI_Fint PMPI_Type_c2f(MPI_Datatype datatype) { return local_toint(datatype); }
#pragma weak MPI_Type_c2f = PMPI_Type_c2f
#pragma weak Tandem_Type_c2f = PMPI_Type_c2f
MPI_Datatype PMPI_Type_f2c(MPI_Fint datatype) { MPI_Datatype result[1]; if (!quick_fromint(datatype, result)) ENTER(192, (word)datatype, (word)result); return *result; }
#pragma weak MPI_Type_f2c = PMPI_Type_f2c
#pragma weak Tandem_Type_f2c = PMPI_Type_f2c
MPI_Fint PMPI_Win_c2f(MPI_Win win) { return local_toint(win); }
#pragma weak MPI_Win_c2f = PMPI_Win_c2f
#pragma weak Tandem_Win_c2f = PMPI_Win_c2f
MPI_Win PMPI_Win_f2c(MPI_Fint win) { MPI_Win result[1]; if (!quick_fromint(win, result)) ENTER(194, (word)win, (word)result); return *result; }
#pragma weak MPI_Win_f2c = PMPI_Win_f2c
#pragma weak Tandem_Win_f2c = PMPI_Win_f2c
int PMPI_Status_c2f(const MPI_Status *c_status, MPI_Fint *f_status) { return ENTER(195, (word)c_status, (word)f_status); }
#pragma weak MPI_Status_c2f = PMPI_Status_c2f
#pragma weak Tandem_Status_c2f = PMPI_Status_c2f
int PMPI_Status_c2f08(const MPI_Status *c_status, MPI_F08_status *f08_status) { return ENTER(196, (word)c_status, (word)f08_status); }
#pragma weak MPI_Status_c2f08 = PMPI_Status_c2f08
#pragma weak Tandem_Status_c2f08 = PMPI_Status_c2f08
int PMPI_Status_f082c(const MPI_F08_status *f08_status, MPI_Status *c_status) { return ENTER(197, (word)f08_status, (word)c_status); }
#pragma weak MPI_Status_f082c = PMPI_Status_f082c
#pragma weak Tandem_Status_f082c = PMPI_Status_f082c
int PMPI_Status_f082f(const MPI_F08_status *f08_status, MPI_Fint *f_status) { return ENTER(198, (word)f08_status, (word)f_status); }
#pragma weak MPI_Status_f082f = PMPI_Status_f082f
#pragma weak Tandem_Status_f082f = PMPI_Status_f082f
int PMPI_Status_f2c(const MPI_Fint *f_status, MPI_Status *c_status) { return ENTER(199, (word)f_status, (word)c_status); }
#pragma weak MPI_Status_f2c = PMPI_Status_f2c
#pragma weak Tandem_Status_f2c = PMPI_Status_f2c
int PMPI_Status_f2f08(const MPI_Fint *f_status, MPI_F08_status *f08_status) { return ENTER(200, (word)f_status, (word)f08_status); }
#pragma weak MPI_Status_f2f08 = PMPI_Status_f2f08
#pragma weak Tandem_Status_f2f08 = PMPI_Status_f2f08
int PMPI_Get_address(const void *location, MPI_Aint *address) { if (quick_Get_address(location, address)) return MPI_SUCCESS; return ENTER(201, (word)location, (word)address); }
#pragma weak MPI_Get_address = PMPI_Get_address
#pragma weak Tandem_Get_address = PMPI_Get_address
int PMPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize, int *position, MPI_Comm comm) { return ENTER(202, (word)inbuf, (word)incount, (word)datatype, (word)outbuf, (word)outsize, (word)position, (word)comm); }
#pragma weak MPI_Pack = PMPI_Pack
#pragma weak Tandem_Pack = PMPI_Pack
int PMPI_Pack_c(const void *inbuf, MPI_Count incount, MPI_Datatype datatype, void *outbuf, MPI_Count outsize, MPI_Count *position, MPI_Comm comm) { return ENTER(203, (word)inbuf, (word)incount, (word)datatype, (word)outbuf, (word)outsize, (word)position, (word)comm); }
#pragma weak MPI_Pack_c = PMPI_Pack_c
#pragma weak Tandem_Pack_c = PMPI_Pack_c
int PMPI_Pack_external(const char *datarep, const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, MPI_Aint outsize, MPI_Aint *position) { return ENTER(204, (word)datarep, (word)inbuf, (word)incount, (word)datatype, (word)outbuf, (word)outsize, (word)position); }
#pragma weak MPI_Pack_external = PMPI_Pack_external
#pragma weak Tandem_Pack_external = PMPI_Pack_external
int PMPI_Pack_external_c(const char *datarep, const void *inbuf, MPI_Count incount, MPI_Datatype datatype, void *outbuf, MPI_Count outsize, MPI_Count *position) { return ENTER(205, (word)datarep, (word)inbuf, (word)incount, (word)datatype, (word)outbuf, (word)outsize, (word)position); }
#pragma weak MPI_Pack_external_c = PMPI_Pack_external_c
#pragma weak Tandem_Pack_external_c = PMPI_Pack_external_c
int PMPI_Pack_external_size(const char *datarep, int incount, MPI_Datatype datatype, MPI_Aint *size) { return ENTER(206, (word)datarep, (word)incount, (word)datatype, (word)size); }
#pragma weak MPI_Pack_external_size = PMPI_Pack_external_size
#pragma weak Tandem_Pack_external_size = PMPI_Pack_external_size
int PMPI_Pack_external_size_c(const char *datarep, MPI_Count incount, MPI_Datatype datatype, MPI_Count *size) { return ENTER(207, (word)datarep, (word)incount, (word)datatype, (word)size); }
#pragma weak MPI_Pack_external_size_c = PMPI_Pack_external_size_c
#pragma weak Tandem_Pack_external_size_c = PMPI_Pack_external_size_c
int PMPI_Pack_size(int incount, MPI_Datatype datatype, MPI_Comm comm, int *size) { return ENTER(208, (word)incount, (word)datatype, (word)comm, (word)size); }
#pragma weak MPI_Pack_size = PMPI_Pack_size
#pragma weak Tandem_Pack_size = PMPI_Pack_size
int PMPI_Pack_size_c(MPI_Count incount, MPI_Datatype datatype, MPI_Comm comm, MPI_Count *size) { return ENTER(209, (word)incount, (word)datatype, (word)comm, (word)size); }
#pragma weak MPI_Pack_size_c = PMPI_Pack_size_c
#pragma weak Tandem_Pack_size_c = PMPI_Pack_size_c
int PMPI_Type_commit(MPI_Datatype *datatype) { return ENTER(210, (word)datatype); }
#pragma weak MPI_Type_commit = PMPI_Type_commit
#pragma weak Tandem_Type_commit = PMPI_Type_commit
int PMPI_Type_contiguous(int count, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(211, (word)count, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_contiguous = PMPI_Type_contiguous
#pragma weak Tandem_Type_contiguous = PMPI_Type_contiguous
int PMPI_Type_contiguous_c(MPI_Count count, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(212, (word)count, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_contiguous_c = PMPI_Type_contiguous_c
#pragma weak Tandem_Type_contiguous_c = PMPI_Type_contiguous_c
int PMPI_Type_create_darray(int size, int rank, int ndims, const int gsizes[], const int distribs[], const int dargs[], const int psizes[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(213, (word)size, (word)rank, (word)ndims, (word)gsizes, (word)distribs, (word)dargs, (word)psizes, (word)order, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_darray = PMPI_Type_create_darray
#pragma weak Tandem_Type_create_darray = PMPI_Type_create_darray
int PMPI_Type_create_darray_c(int size, int rank, int ndims, const MPI_Count gsizes[], const int distribs[], const int dargs[], const int psizes[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(214, (word)size, (word)rank, (word)ndims, (word)gsizes, (word)distribs, (word)dargs, (word)psizes, (word)order, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_darray_c = PMPI_Type_create_darray_c
#pragma weak Tandem_Type_create_darray_c = PMPI_Type_create_darray_c
int PMPI_Type_create_f90_complex(int p, int r, MPI_Datatype *newtype) { return ENTER(215, (word)p, (word)r, (word)newtype); }
#pragma weak MPI_Type_create_f90_complex = PMPI_Type_create_f90_complex
#pragma weak Tandem_Type_create_f90_complex = PMPI_Type_create_f90_complex
int PMPI_Type_create_f90_integer(int r, MPI_Datatype *newtype) { return ENTER(216, (word)r, (word)newtype); }
#pragma weak MPI_Type_create_f90_integer = PMPI_Type_create_f90_integer
#pragma weak Tandem_Type_create_f90_integer = PMPI_Type_create_f90_integer
int PMPI_Type_create_f90_real(int p, int r, MPI_Datatype *newtype) { return ENTER(217, (word)p, (word)r, (word)newtype); }
#pragma weak MPI_Type_create_f90_real = PMPI_Type_create_f90_real
#pragma weak Tandem_Type_create_f90_real = PMPI_Type_create_f90_real
int PMPI_Type_create_hindexed(int count, const int blocklengths[], const MPI_Aint displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(218, (word)count, (word)blocklengths, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hindexed = PMPI_Type_create_hindexed
#pragma weak Tandem_Type_create_hindexed = PMPI_Type_create_hindexed
int PMPI_Type_create_hindexed_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(219, (word)count, (word)blocklengths, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hindexed_c = PMPI_Type_create_hindexed_c
#pragma weak Tandem_Type_create_hindexed_c = PMPI_Type_create_hindexed_c
int PMPI_Type_create_hindexed_block(int count, int blocklength, const MPI_Aint displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(220, (word)count, (word)blocklength, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hindexed_block = PMPI_Type_create_hindexed_block
#pragma weak Tandem_Type_create_hindexed_block = PMPI_Type_create_hindexed_block
int PMPI_Type_create_hindexed_block_c(MPI_Count count, MPI_Count blocklength, const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(221, (word)count, (word)blocklength, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hindexed_block_c = PMPI_Type_create_hindexed_block_c
#pragma weak Tandem_Type_create_hindexed_block_c = PMPI_Type_create_hindexed_block_c
int PMPI_Type_create_hvector(int count, int blocklength, MPI_Aint stride, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(222, (word)count, (word)blocklength, (word)stride, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hvector = PMPI_Type_create_hvector
#pragma weak Tandem_Type_create_hvector = PMPI_Type_create_hvector
int PMPI_Type_create_hvector_c(MPI_Count count, MPI_Count blocklength, MPI_Count stride, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(223, (word)count, (word)blocklength, (word)stride, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hvector_c = PMPI_Type_create_hvector_c
#pragma weak Tandem_Type_create_hvector_c = PMPI_Type_create_hvector_c
int PMPI_Type_create_indexed_block(int count, int blocklength, const int displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(224, (word)count, (word)blocklength, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_indexed_block = PMPI_Type_create_indexed_block
#pragma weak Tandem_Type_create_indexed_block = PMPI_Type_create_indexed_block
int PMPI_Type_create_indexed_block_c(MPI_Count count, MPI_Count blocklength, const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(225, (word)count, (word)blocklength, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_indexed_block_c = PMPI_Type_create_indexed_block_c
#pragma weak Tandem_Type_create_indexed_block_c = PMPI_Type_create_indexed_block_c
int PMPI_Type_create_resized(MPI_Datatype oldtype, MPI_Aint lb, MPI_Aint extent, MPI_Datatype *newtype) { return ENTER(226, (word)oldtype, (word)lb, (word)extent, (word)newtype); }
#pragma weak MPI_Type_create_resized = PMPI_Type_create_resized
#pragma weak Tandem_Type_create_resized = PMPI_Type_create_resized
int PMPI_Type_create_resized_c(MPI_Datatype oldtype, MPI_Count lb, MPI_Count extent, MPI_Datatype *newtype) { return ENTER(227, (word)oldtype, (word)lb, (word)extent, (word)newtype); }
#pragma weak MPI_Type_create_resized_c = PMPI_Type_create_resized_c
#pragma weak Tandem_Type_create_resized_c = PMPI_Type_create_resized_c
int PMPI_Type_create_struct(int count, const int blocklengths[], const MPI_Aint displacements[], const MPI_Datatype types[], MPI_Datatype *newtype) { return ENTER(228, (word)count, (word)blocklengths, (word)displacements, (word)types, (word)newtype); }
#pragma weak MPI_Type_create_struct = PMPI_Type_create_struct
#pragma weak Tandem_Type_create_struct = PMPI_Type_create_struct
int PMPI_Type_create_struct_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], const MPI_Datatype types[], MPI_Datatype *newtype) { return ENTER(229, (word)count, (word)blocklengths, (word)displacements, (word)types, (word)newtype); }
#pragma weak MPI_Type_create_struct_c = PMPI_Type_create_struct_c
#pragma weak Tandem_Type_create_struct_c = PMPI_Type_create_struct_c
int PMPI_Type_create_subarray(int ndims, const int sizes[], const int subsizes[], const int starts[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(230, (word)ndims, (word)sizes, (word)subsizes, (word)starts, (word)order, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_subarray = PMPI_Type_create_subarray
#pragma weak Tandem_Type_create_subarray = PMPI_Type_create_subarray
int PMPI_Type_create_subarray_c(int ndims, const MPI_Count sizes[], const MPI_Count subsizes[], const MPI_Count starts[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(231, (word)ndims, (word)sizes, (word)subsizes, (word)starts, (word)order, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_subarray_c = PMPI_Type_create_subarray_c
#pragma weak Tandem_Type_create_subarray_c = PMPI_Type_create_subarray_c
int PMPI_Type_dup(MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(232, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_dup = PMPI_Type_dup
#pragma weak Tandem_Type_dup = PMPI_Type_dup
int PMPI_Type_free(MPI_Datatype *datatype) { return ENTER(233, (word)datatype); }
#pragma weak MPI_Type_free = PMPI_Type_free
#pragma weak Tandem_Type_free = PMPI_Type_free
int PMPI_Type_get_contents(MPI_Datatype datatype, int max_integers, int max_addresses, int max_datatypes, int integers[], MPI_Aint addresses[], MPI_Datatype datatypes[]) { return ENTER(234, (word)datatype, (word)max_integers, (word)max_addresses, (word)max_datatypes, (word)integers, (word)addresses, (word)datatypes); }
#pragma weak MPI_Type_get_contents = PMPI_Type_get_contents
#pragma weak Tandem_Type_get_contents = PMPI_Type_get_contents
int PMPI_Type_get_contents_c(MPI_Datatype datatype, MPI_Count max_integers, MPI_Count max_addresses, MPI_Count max_large_counts, MPI_Count max_datatypes, int integers[], MPI_Aint addresses[], MPI_Count large_counts[], MPI_Datatype datatypes[]) { return ENTER(235, (word)datatype, (word)max_integers, (word)max_addresses, (word)max_large_counts, (word)max_datatypes, (word)integers, (word)addresses, (word)large_counts, (word)datatypes); }
#pragma weak MPI_Type_get_contents_c = PMPI_Type_get_contents_c
#pragma weak Tandem_Type_get_contents_c = PMPI_Type_get_contents_c
int PMPI_Type_get_envelope(MPI_Datatype datatype, int *num_integers, int *num_addresses, int *num_datatypes, int *combiner) { return ENTER(236, (word)datatype, (word)num_integers, (word)num_addresses, (word)num_datatypes, (word)combiner); }
#pragma weak MPI_Type_get_envelope = PMPI_Type_get_envelope
#pragma weak Tandem_Type_get_envelope = PMPI_Type_get_envelope
int PMPI_Type_get_envelope_c(MPI_Datatype datatype, MPI_Count *num_integers, MPI_Count *num_addresses, MPI_Count *num_large_counts, MPI_Count *num_datatypes, int *combiner) { return ENTER(237, (word)datatype, (word)num_integers, (word)num_addresses, (word)num_large_counts, (word)num_datatypes, (word)combiner); }
#pragma weak MPI_Type_get_envelope_c = PMPI_Type_get_envelope_c
#pragma weak Tandem_Type_get_envelope_c = PMPI_Type_get_envelope_c
int PMPI_Type_get_extent(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent) { if (quick_Type_get_extent(datatype, lb, extent)) return MPI_SUCCESS; return ENTER(238, (word)datatype, (word)lb, (word)extent); }
#pragma weak MPI_Type_get_extent = PMPI_Type_get_extent
#pragma weak Tandem_Type_get_extent = PMPI_Type_get_extent
int PMPI_Type_get_extent_c(MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent) { if (quick_Type_get_extent(datatype, lb, extent)) return MPI_SUCCESS; return ENTER(239, (word)datatype, (word)lb, (word)extent); }
#pragma weak MPI_Type_get_extent_c = PMPI_Type_get_extent_c
#pragma weak Tandem_Type_get_extent_c = PMPI_Type_get_extent_c
int PMPI_Type_get_extent_x(MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent) { if (quick_Type_get_extent(datatype, lb, extent)) return MPI_SUCCESS; return ENTER(240, (word)datatype, (word)lb, (word)extent); }
#pragma weak MPI_Type_get_extent_x = PMPI_Type_get_extent_x
#pragma weak Tandem_Type_get_extent_x = PMPI_Type_get_extent_x
int PMPI_Type_get_name(MPI_Datatype datatype, char *type_name, int *resultlen) { return ENTER(241, (word)datatype, (word)type_name, (word)resultlen); }
#pragma weak MPI_Type_get_name = PMPI_Type_get_name
#pragma weak Tandem_Type_get_name = PMPI_Type_get_name
int PMPI_Type_get_true_extent(MPI_Datatype datatype, MPI_Aint *true_lb, MPI_Aint *true_extent) { return ENTER(242, (word)datatype, (word)true_lb, (word)true_extent); }
#pragma weak MPI_Type_get_true_extent = PMPI_Type_get_true_extent
#pragma weak Tandem_Type_get_true_extent = PMPI_Type_get_true_extent
int PMPI_Type_get_true_extent_c(MPI_Datatype datatype, MPI_Count *true_lb, MPI_Count *true_extent) { return ENTER(243, (word)datatype, (word)true_lb, (word)true_extent); }
#pragma weak MPI_Type_get_true_extent_c = PMPI_Type_get_true_extent_c
#pragma weak Tandem_Type_get_true_extent_c = PMPI_Type_get_true_extent_c
int PMPI_Type_get_true_extent_x(MPI_Datatype datatype, MPI_Count *true_lb, MPI_Count *true_extent) { return ENTER(244, (word)datatype, (word)true_lb, (word)true_extent); }
#pragma weak MPI_Type_get_true_extent_x = PMPI_Type_get_true_extent_x
#pragma weak Tandem_Type_get_true_extent_x = PMPI_Type_get_true_extent_x
int PMPI_Type_get_value_index(MPI_Datatype value_type, MPI_Datatype index_type, MPI_Datatype *pair_type) { return ENTER(245, (word)value_type, (word)index_type, (word)pair_type); }
#pragma weak MPI_Type_get_value_index = PMPI_Type_get_value_index
#pragma weak Tandem_Type_get_value_index = PMPI_Type_get_value_index
int PMPI_Type_indexed(int count, const int blocklengths[], const int displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(246, (word)count, (word)blocklengths, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_indexed = PMPI_Type_indexed
#pragma weak Tandem_Type_indexed = PMPI_Type_indexed
int PMPI_Type_indexed_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(247, (word)count, (word)blocklengths, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_indexed_c = PMPI_Type_indexed_c
#pragma weak Tandem_Type_indexed_c = PMPI_Type_indexed_c
int PMPI_Type_match_size(int typeclass, int size, MPI_Datatype *datatype) { return ENTER(248, (word)typeclass, (word)size, (word)datatype); }
#pragma weak MPI_Type_match_size = PMPI_Type_match_size
#pragma weak Tandem_Type_match_size = PMPI_Type_match_size
int PMPI_Type_set_name(MPI_Datatype datatype, const char *type_name) { return ENTER(249, (word)datatype, (word)type_name); }
#pragma weak MPI_Type_set_name = PMPI_Type_set_name
#pragma weak Tandem_Type_set_name = PMPI_Type_set_name
int PMPI_Type_size(MPI_Datatype datatype, int *size) { if (quick_Type_size(datatype, size)) return MPI_SUCCESS; return ENTER(250, (word)datatype, (word)size); }
#pragma weak MPI_Type_size = PMPI_Type_size
#pragma weak Tandem_Type_size = PMPI_Type_size
int PMPI_Type_size_c(MPI_Datatype datatype, MPI_Count *size) { if (quick_Type_size(datatype, size)) return MPI_SUCCESS; return ENTER(251, (word)datatype, (word)size); }
#pragma weak MPI_Type_size_c = PMPI_Type_size_c
#pragma weak Tandem_Type_size_c = PMPI_Type_size_c
int PMPI_Type_size_x(MPI_Datatype datatype, MPI_Count *size) { if (quick_Type_size(datatype, size)) return MPI_SUCCESS; return ENTER(252, (word)datatype, (word)size); }
#pragma weak MPI_Type_size_x = PMPI_Type_size_x
#pragma weak Tandem_Type_size_x = PMPI_Type_size_x
int PMPI_Type_vector(int count, int blocklength, int stride, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(253, (word)count, (word)blocklength, (word)stride, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_vector = PMPI_Type_vector
#pragma weak Tandem_Type_vector = PMPI_Type_vector
int PMPI_Type_vector_c(MPI_Count count, MPI_Count blocklength, MPI_Count stride, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(254, (word)count, (word)blocklength, (word)stride, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_vector_c = PMPI_Type_vector_c
#pragma weak Tandem_Type_vector_c = PMPI_Type_vector_c
int PMPI_Unpack(const void *inbuf, int insize, int *position, void *outbuf, int outcount, MPI_Datatype datatype, MPI_Comm comm) { return ENTER(255, (word)inbuf, (word)insize, (word)position, (word)outbuf, (word)outcount, (word)datatype, (word)comm); }
#pragma weak MPI_Unpack = PMPI_Unpack
#pragma weak Tandem_Unpack = PMPI_Unpack
int PMPI_Unpack_c(const void *inbuf, MPI_Count insize, MPI_Count *position, void *outbuf, MPI_Count outcount, MPI_Datatype datatype, MPI_Comm comm) { return ENTER(256, (word)inbuf, (word)insize, (word)position, (word)outbuf, (word)outcount, (word)datatype, (word)comm); }
#pragma weak MPI_Unpack_c = PMPI_Unpack_c
#pragma weak Tandem_Unpack_c = PMPI_Unpack_c
int PMPI_Unpack_external(const char datarep[], const void *inbuf, MPI_Aint insize, MPI_Aint *position, void *outbuf, int outcount, MPI_Datatype datatype) { return ENTER(257, (word)datarep, (word)inbuf, (word)insize, (word)position, (word)outbuf, (word)outcount, (word)datatype); }
#pragma weak MPI_Unpack_external = PMPI_Unpack_external
#pragma weak Tandem_Unpack_external = PMPI_Unpack_external
int PMPI_Unpack_external_c(const char datarep[], const void *inbuf, MPI_Count insize, MPI_Count *position, void *outbuf, MPI_Count outcount, MPI_Datatype datatype) { return ENTER(258, (word)datarep, (word)inbuf, (word)insize, (word)position, (word)outbuf, (word)outcount, (word)datatype); }
#pragma weak MPI_Unpack_external_c = PMPI_Unpack_external_c
#pragma weak Tandem_Unpack_external_c = PMPI_Unpack_external_c
MPI_Aint PMPI_Aint_add(MPI_Aint base, MPI_Aint disp) { return local_Aint_add(base, disp); }
#pragma weak MPI_Aint_add = PMPI_Aint_add
#pragma weak Tandem_Aint_add = PMPI_Aint_add
MPI_Aint PMPI_Aint_diff(MPI_Aint addr1, MPI_Aint addr2) { return local_Aint_diff(addr1, addr2); }
#pragma weak MPI_Aint_diff = PMPI_Aint_diff
#pragma weak Tandem_Aint_diff = PMPI_Aint_diff
int PMPI_Abi_get_fortran_booleans(int logical_size, void *logical_true, void *logical_false, int *is_set) { return ENTER(261, (word)logical_size, (word)logical_true, (word)logical_false, (word)is_set); }
#pragma weak MPI_Abi_get_fortran_booleans = PMPI_Abi_get_fortran_booleans
#pragma weak Tandem_Abi_get_fortran_booleans = PMPI_Abi_get_fortran_booleans
int PMPI_Abi_get_fortran_info(MPI_Info *info) { return ENTER(262, (word)info); }
#pragma weak MPI_Abi_get_fortran_info = PMPI_Abi_get_fortran_info
#pragma weak Tandem_Abi_get_fortran_info = PMPI_Abi_get_fortran_info
int PMPI_Abi_get_info(MPI_Info *info) { return ENTER(263, (word)info); }
#pragma weak MPI_Abi_get_info = PMPI_Abi_get_info
#pragma weak Tandem_Abi_get_info = PMPI_Abi_get_info
int PMPI_Abi_get_version(int *abi_major, int *abi_minor) { if (quick_Abi_get_version(abi_major, abi_minor)) return MPI_SUCCESS; return ENTER(264, (word)abi_major, (word)abi_minor); }
#pragma weak MPI_Abi_get_version = PMPI_Abi_get_version
#pragma weak Tandem_Abi_get_version = PMPI_Abi_get_version
int PMPI_Abi_set_fortran_booleans(int logical_size, void *logical_true, void *logical_false) { return ENTER(265, (word)logical_size, (word)logical_true, (word)logical_false); }
#pragma weak MPI_Abi_set_fortran_booleans = PMPI_Abi_set_fortran_booleans
#pragma weak Tandem_Abi_set_fortran_booleans = PMPI_Abi_set_fortran_booleans
int PMPI_Abi_set_fortran_info(MPI_Info info) { return ENTER(266, (word)info); }
#pragma weak MPI_Abi_set_fortran_info = PMPI_Abi_set_fortran_info
#pragma weak Tandem_Abi_set_fortran_info = PMPI_Abi_set_fortran_info
int PMPI_Abort(MPI_Comm comm, int errorcode) { if (quick_Abort(comm, errorcode)) return MPI_SUCCESS; return ENTER(267, (word)comm, (word)errorcode); }
#pragma weak MPI_Abort = PMPI_Abort
#pragma weak Tandem_Abort = PMPI_Abort
int PMPI_Finalize(void) { if (quick_Finalize()) return MPI_SUCCESS; return ENTER(268, 0); }
#pragma weak MPI_Finalize = PMPI_Finalize
#pragma weak Tandem_Finalize = PMPI_Finalize
int PMPI_Finalized(int *flag) { if (quick_Finalized(flag)) return MPI_SUCCESS; return ENTER(269, (word)flag); }
#pragma weak MPI_Finalized = PMPI_Finalized
#pragma weak Tandem_Finalized = PMPI_Finalized
int PMPI_Get_hw_resource_info(MPI_Info *hw_info) { return ENTER(270, (word)hw_info); }
#pragma weak MPI_Get_hw_resource_info = PMPI_Get_hw_resource_info
#pragma weak Tandem_Get_hw_resource_info = PMPI_Get_hw_resource_info
int PMPI_Get_library_version(char *version, int *resultlen) { if (quick_Get_library_version(version, resultlen)) return MPI_SUCCESS; return ENTER(271, (word)version, (word)resultlen); }
#pragma weak MPI_Get_library_version = PMPI_Get_library_version
#pragma weak Tandem_Get_library_version = PMPI_Get_library_version
int PMPI_Get_processor_name(char *name, int *resultlen) { return ENTER(272, (word)name, (word)resultlen); }
#pragma weak MPI_Get_processor_name = PMPI_Get_processor_name
#pragma weak Tandem_Get_processor_name = PMPI_Get_processor_name
int PMPI_Get_version(int *version, int *subversion) { if (quick_Get_version(version, subversion)) return MPI_SUCCESS; return ENTER(273, (word)version, (word)subversion); }
#pragma weak MPI_Get_version = PMPI_Get_version
#pragma weak Tandem_Get_version = PMPI_Get_version
int PMPI_Init(int *argc, char ***argv) { return ENTER(274, (word)argc, (word)argv); }
#pragma weak MPI_Init = PMPI_Init
#pragma weak Tandem_Init = PMPI_Init
int PMPI_Init_thread(int *argc, char ***argv, int required, int *provided) { return ENTER(275, (word)argc, (word)argv, (word)required, (word)provided); }
#pragma weak MPI_Init_thread = PMPI_Init_thread
#pragma weak Tandem_Init_thread = PMPI_Init_thread
int PMPI_Initialized(int *flag) { if (quick_Initialized(flag)) return MPI_SUCCESS; return ENTER(276, (word)flag); }
#pragma weak MPI_Initialized = PMPI_Initialized
#pragma weak Tandem_Initialized = PMPI_Initialized
int PMPI_Is_thread_main(int *flag) { return ENTER(277, (word)flag); }
#pragma weak MPI_Is_thread_main = PMPI_Is_thread_main
#pragma weak Tandem_Is_thread_main = PMPI_Is_thread_main
int PMPI_Pcontrol(const int level, ...) { return local_Pcontrol(level); }
#pragma weak MPI_Pcontrol = PMPI_Pcontrol
#pragma weak Tandem_Pcontrol = PMPI_Pcontrol
int PMPI_Query_thread(int *provided) { return ENTER(279, (word)provided); }
#pragma weak MPI_Query_thread = PMPI_Query_thread
#pragma weak Tandem_Query_thread = PMPI_Query_thread
double PMPI_Wtick(void) { return local_Wtick(); }
#pragma weak MPI_Wtick = PMPI_Wtick
#pragma weak Tandem_Wtick = PMPI_Wtick
double PMPI_Wtime(void) { return local_Wtime(); }
#pragma weak MPI_Wtime = PMPI_Wtime
#pragma weak Tandem_Wtime = PMPI_Wtime
MPI_Comm PMPI_Comm_fromint(int comm) { MPI_Comm result[1]; if (!quick_fromint(comm, result)) ENTER(282, (word)comm, (word)result); return *result; }
#pragma weak MPI_Comm_fromint = PMPI_Comm_fromint
#pragma weak Tandem_Comm_fromint = PMPI_Comm_fromint
int PMPI_Comm_toint(MPI_Comm comm) { return local_toint(comm); }
#pragma weak MPI_Comm_toint = PMPI_Comm_toint
#pragma weak Tandem_Comm_toint = PMPI_Comm_toint
MPI_Errhandler PMPI_Errhandler_fromint(int errhandler) { MPI_Errhandler result[1]; if (!quick_fromint(errhandler, result)) ENTER(284, (word)errhandler, (word)result); return *result; }
#pragma weak MPI_Errhandler_fromint = PMPI_Errhandler_fromint
#pragma weak Tandem_Errhandler_fromint = PMPI_Errhandler_fromint
int PMPI_Errhandler_toint(MPI_Errhandler errhandler) { return local_toint(errhandler); }
#pragma weak MPI_Errhandler_toint = PMPI_Errhandler_toint
#pragma weak Tandem_Errhandler_toint = PMPI_Errhandler_toint
MPI_File PMPI_File_fromint(int file) { MPI_File result[1]; if (!quick_fromint(file, result)) ENTER(286, (word)file, (word)result); return *result; }
#pragma weak MPI_File_fromint = PMPI_File_fromint
#pragma weak Tandem_File_fromint = PMPI_File_fromint
int PMPI_File_toint(MPI_File file) { return local_toint(file); }
#pragma weak MPI_File_toint = PMPI_File_toint
#pragma weak Tandem_File_toint = PMPI_File_toint
MPI_Group PMPI_Group_fromint(int group) { MPI_Group result[1]; if (!quick_fromint(group, result)) ENTER(288, (word)group, (word)result); return *result; }
#pragma weak MPI_Group_fromint = PMPI_Group_fromint
#pragma weak Tandem_Group_fromint = PMPI_Group_fromint
int PMPI_Group_toint(MPI_Group group) { return local_toint(group); }
#pragma weak MPI_Group_toint = PMPI_Group_toint
#pragma weak Tandem_Group_toint = PMPI_Group_toint
MPI_Info PMPI_Info_fromint(int info) { MPI_Info result[1]; if (!quick_fromint(info, result)) ENTER(290, (word)info, (word)result); return *result; }
#pragma weak MPI_Info_fromint = PMPI_Info_fromint
#pragma weak Tandem_Info_fromint = PMPI_Info_fromint
int PMPI_Info_toint(MPI_Info info) { return local_toint(info); }
#pragma weak MPI_Info_toint = PMPI_Info_toint
#pragma weak Tandem_Info_toint = PMPI_Info_toint
MPI_Message PMPI_Message_fromint(int message) { MPI_Message result[1]; if (!quick_fromint(message, result)) ENTER(292, (word)message, (word)result); return *result; }
#pragma weak MPI_Message_fromint = PMPI_Message_fromint
#pragma weak Tandem_Message_fromint = PMPI_Message_fromint
int PMPI_Message_toint(MPI_Message message) { return local_toint(message); }
#pragma weak MPI_Message_toint = PMPI_Message_toint
#pragma weak Tandem_Message_toint = PMPI_Message_toint
MPI_Op PMPI_Op_fromint(int op) { MPI_Op result[1]; if (!quick_fromint(op, result)) ENTER(294, (word)op, (word)result); return *result; }
#pragma weak MPI_Op_fromint = PMPI_Op_fromint
#pragma weak Tandem_Op_fromint = PMPI_Op_fromint
int PMPI_Op_toint(MPI_Op op) { return local_toint(op); }
#pragma weak MPI_Op_toint = PMPI_Op_toint
#pragma weak Tandem_Op_toint = PMPI_Op_toint
MPI_Request PMPI_Request_fromint(int request) { MPI_Request result[1]; if (!quick_fromint(request, result)) ENTER(296, (word)request, (word)result); return *result; }
#pragma weak MPI_Request_fromint = PMPI_Request_fromint
#pragma weak Tandem_Request_fromint = PMPI_Request_fromint
int PMPI_Request_toint(MPI_Request request) { return local_toint(request); }
#pragma weak MPI_Request_toint = PMPI_Request_toint
#pragma weak Tandem_Request_toint = PMPI_Request_toint
MPI_Session PMPI_Session_fromint(int session) { MPI_Session result[1]; if (!quick_fromint(session, result)) ENTER(298, (word)session, (word)result); return *result; }
#pragma weak MPI_Session_fromint = PMPI_Session_fromint
#pragma weak Tandem_Session_fromint = PMPI_Session_fromint
int PMPI_Session_toint(MPI_Session session) { return local_toint(session); }
#pragma weak MPI_Session_toint = PMPI_Session_toint
#pragma weak Tandem_Session_toint = PMPI_Session_toint
MPI_Datatype PMPI_Type_fromint(int datatype) { MPI_Datatype result[1]; if (!quick_fromint(datatype, result)) ENTER(300, (word)datatype, (word)result); return *result; }
#pragma weak MPI_Type_fromint = PMPI_Type_fromint
#pragma weak Tandem_Type_fromint = PMPI_Type_fromint
int PMPI_Type_toint(MPI_Datatype datatype) { return local_toint(datatype); }
#pragma weak MPI_Type_toint = PMPI_Type_toint
#pragma weak Tandem_Type_toint = PMPI_Type_toint
MPI_Win PMPI_Win_fromint(int win) { MPI_Win result[1]; if (!quick_fromint(win, result)) ENTER(302, (word)win, (word)result); return *result; }
#pragma weak MPI_Win_fromint = PMPI_Win_fromint
#pragma weak Tandem_Win_fromint = PMPI_Win_fromint
int PMPI_Win_toint(MPI_Win win) { return local_toint(win); }
#pragma weak MPI_Win_toint = PMPI_Win_toint
#pragma weak Tandem_Win_toint = PMPI_Win_toint
int PMPI_Add_error_class(int *errorclass) { return ENTER(304, (word)errorclass); }
#pragma weak MPI_Add_error_class = PMPI_Add_error_class
#pragma weak Tandem_Add_error_class = PMPI_Add_error_class
int PMPI_Add_error_code(int errorclass, int *errorcode) { return ENTER(305, (word)errorclass, (word)errorcode); }
#pragma weak MPI_Add_error_code = PMPI_Add_error_code
#pragma weak Tandem_Add_error_code = PMPI_Add_error_code
int PMPI_Add_error_string(int errorcode, const char *string) { return ENTER(306, (word)errorcode, (word)string); }
#pragma weak MPI_Add_error_string = PMPI_Add_error_string
#pragma weak Tandem_Add_error_string = PMPI_Add_error_string
int PMPI_Comm_call_errhandler(MPI_Comm comm, int errorcode) { return ENTER(307, (word)comm, (word)errorcode); }
#pragma weak MPI_Comm_call_errhandler = PMPI_Comm_call_errhandler
#pragma weak Tandem_Comm_call_errhandler = PMPI_Comm_call_errhandler
int PMPI_Comm_create_errhandler(MPI_Comm_errhandler_function *comm_errhandler_fn, MPI_Errhandler *errhandler) { return ENTER(308, (word)comm_errhandler_fn, (word)errhandler); }
#pragma weak MPI_Comm_create_errhandler = PMPI_Comm_create_errhandler
#pragma weak Tandem_Comm_create_errhandler = PMPI_Comm_create_errhandler
int PMPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler *errhandler) { return ENTER(309, (word)comm, (word)errhandler); }
#pragma weak MPI_Comm_get_errhandler = PMPI_Comm_get_errhandler
#pragma weak Tandem_Comm_get_errhandler = PMPI_Comm_get_errhandler
int PMPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler errhandler) { return ENTER(310, (word)comm, (word)errhandler); }
#pragma weak MPI_Comm_set_errhandler = PMPI_Comm_set_errhandler
#pragma weak Tandem_Comm_set_errhandler = PMPI_Comm_set_errhandler
int PMPI_Errhandler_free(MPI_Errhandler *errhandler) { return ENTER(311, (word)errhandler); }
#pragma weak MPI_Errhandler_free = PMPI_Errhandler_free
#pragma weak Tandem_Errhandler_free = PMPI_Errhandler_free
int PMPI_Error_class(int errorcode, int *errorclass) { return ENTER(312, (word)errorcode, (word)errorclass); }
#pragma weak MPI_Error_class = PMPI_Error_class
#pragma weak Tandem_Error_class = PMPI_Error_class
int PMPI_Error_string(int errorcode, char *string, int *resultlen) { return ENTER(313, (word)errorcode, (word)string, (word)resultlen); }
#pragma weak MPI_Error_string = PMPI_Error_string
#pragma weak Tandem_Error_string = PMPI_Error_string
int PMPI_File_call_errhandler(MPI_File fh, int errorcode) { return ENTER(314, (word)fh, (word)errorcode); }
#pragma weak MPI_File_call_errhandler = PMPI_File_call_errhandler
#pragma weak Tandem_File_call_errhandler = PMPI_File_call_errhandler
int PMPI_File_create_errhandler(MPI_File_errhandler_function *file_errhandler_fn, MPI_Errhandler *errhandler) { return ENTER(315, (word)file_errhandler_fn, (word)errhandler); }
#pragma weak MPI_File_create_errhandler = PMPI_File_create_errhandler
#pragma weak Tandem_File_create_errhandler = PMPI_File_create_errhandler
int PMPI_File_get_errhandler(MPI_File file, MPI_Errhandler *errhandler) { return ENTER(316, (word)file, (word)errhandler); }
#pragma weak MPI_File_get_errhandler = PMPI_File_get_errhandler
#pragma weak Tandem_File_get_errhandler = PMPI_File_get_errhandler
int PMPI_File_set_errhandler(MPI_File file, MPI_Errhandler errhandler) { return ENTER(317, (word)file, (word)errhandler); }
#pragma weak MPI_File_set_errhandler = PMPI_File_set_errhandler
#pragma weak Tandem_File_set_errhandler = PMPI_File_set_errhandler
int PMPI_Remove_error_class(int errorclass) { return ENTER(318, (word)errorclass); }
#pragma weak MPI_Remove_error_class = PMPI_Remove_error_class
#pragma weak Tandem_Remove_error_class = PMPI_Remove_error_class
int PMPI_Remove_error_code(int errorcode) { return ENTER(319, (word)errorcode); }
#pragma weak MPI_Remove_error_code = PMPI_Remove_error_code
#pragma weak Tandem_Remove_error_code = PMPI_Remove_error_code
int PMPI_Remove_error_string(int errorcode) { return ENTER(320, (word)errorcode); }
#pragma weak MPI_Remove_error_string = PMPI_Remove_error_string
#pragma weak Tandem_Remove_error_string = PMPI_Remove_error_string
int PMPI_Win_call_errhandler(MPI_Win win, int errorcode) { return ENTER(321, (word)win, (word)errorcode); }
#pragma weak MPI_Win_call_errhandler = PMPI_Win_call_errhandler
#pragma weak Tandem_Win_call_errhandler = PMPI_Win_call_errhandler
int PMPI_Win_create_errhandler(MPI_Win_errhandler_function *win_errhandler_fn, MPI_Errhandler *errhandler) { return ENTER(322, (word)win_errhandler_fn, (word)errhandler); }
#pragma weak MPI_Win_create_errhandler = PMPI_Win_create_errhandler
#pragma weak Tandem_Win_create_errhandler = PMPI_Win_create_errhandler
int PMPI_Win_get_errhandler(MPI_Win win, MPI_Errhandler *errhandler) { return ENTER(323, (word)win, (word)errhandler); }
#pragma weak MPI_Win_get_errhandler = PMPI_Win_get_errhandler
#pragma weak Tandem_Win_get_errhandler = PMPI_Win_get_errhandler
int PMPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler errhandler) { return ENTER(324, (word)win, (word)errhandler); }
#pragma weak MPI_Win_set_errhandler = PMPI_Win_set_errhandler
#pragma weak Tandem_Win_set_errhandler = PMPI_Win_set_errhandler
int PMPI_File_close(MPI_File *fh) { return ENTER(325, (word)fh); }
#pragma weak MPI_File_close = PMPI_File_close
#pragma weak Tandem_File_close = PMPI_File_close
int PMPI_File_delete(const char *filename, MPI_Info info) { return ENTER(326, (word)filename, (word)info); }
#pragma weak MPI_File_delete = PMPI_File_delete
#pragma weak Tandem_File_delete = PMPI_File_delete
int PMPI_File_get_amode(MPI_File fh, int *amode) { return ENTER(327, (word)fh, (word)amode); }
#pragma weak MPI_File_get_amode = PMPI_File_get_amode
#pragma weak Tandem_File_get_amode = PMPI_File_get_amode
int PMPI_File_get_atomicity(MPI_File fh, int *flag) { return ENTER(328, (word)fh, (word)flag); }
#pragma weak MPI_File_get_atomicity = PMPI_File_get_atomicity
#pragma weak Tandem_File_get_atomicity = PMPI_File_get_atomicity
int PMPI_File_get_byte_offset(MPI_File fh, MPI_Offset offset, MPI_Offset *disp) { return ENTER(329, (word)fh, (word)offset, (word)disp); }
#pragma weak MPI_File_get_byte_offset = PMPI_File_get_byte_offset
#pragma weak Tandem_File_get_byte_offset = PMPI_File_get_byte_offset
int PMPI_File_get_group(MPI_File fh, MPI_Group *group) { return ENTER(330, (word)fh, (word)group); }
#pragma weak MPI_File_get_group = PMPI_File_get_group
#pragma weak Tandem_File_get_group = PMPI_File_get_group
int PMPI_File_get_info(MPI_File fh, MPI_Info *info_used) { return ENTER(331, (word)fh, (word)info_used); }
#pragma weak MPI_File_get_info = PMPI_File_get_info
#pragma weak Tandem_File_get_info = PMPI_File_get_info
int PMPI_File_get_position(MPI_File fh, MPI_Offset *offset) { return ENTER(332, (word)fh, (word)offset); }
#pragma weak MPI_File_get_position = PMPI_File_get_position
#pragma weak Tandem_File_get_position = PMPI_File_get_position
int PMPI_File_get_position_shared(MPI_File fh, MPI_Offset *offset) { return ENTER(333, (word)fh, (word)offset); }
#pragma weak MPI_File_get_position_shared = PMPI_File_get_position_shared
#pragma weak Tandem_File_get_position_shared = PMPI_File_get_position_shared
int PMPI_File_get_size(MPI_File fh, MPI_Offset *size) { return ENTER(334, (word)fh, (word)size); }
#pragma weak MPI_File_get_size = PMPI_File_get_size
#pragma weak Tandem_File_get_size = PMPI_File_get_size
int PMPI_File_get_type_extent(MPI_File fh, MPI_Datatype datatype, MPI_Aint *extent) { return ENTER(335, (word)fh, (word)datatype, (word)extent); }
#pragma weak MPI_File_get_type_extent = PMPI_File_get_type_extent
#pragma weak Tandem_File_get_type_extent = PMPI_File_get_type_extent
int PMPI_File_get_type_extent_c(MPI_File fh, MPI_Datatype datatype, MPI_Count *extent) { return ENTER(336, (word)fh, (word)datatype, (word)extent); }
#pragma weak MPI_File_get_type_extent_c = PMPI_File_get_type_extent_c
#pragma weak Tandem_File_get_type_extent_c = PMPI_File_get_type_extent_c
int PMPI_File_get_view(MPI_File fh, MPI_Offset *disp, MPI_Datatype *etype, MPI_Datatype *filetype, char *datarep) { return ENTER(337, (word)fh, (word)disp, (word)etype, (word)filetype, (word)datarep); }
#pragma weak MPI_File_get_view = PMPI_File_get_view
#pragma weak Tandem_File_get_view = PMPI_File_get_view
int PMPI_File_iread(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(338, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread = PMPI_File_iread
#pragma weak Tandem_File_iread = PMPI_File_iread
int PMPI_File_iread_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(339, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_c = PMPI_File_iread_c
#pragma weak Tandem_File_iread_c = PMPI_File_iread_c
int PMPI_File_iread_all(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(340, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_all = PMPI_File_iread_all
#pragma weak Tandem_File_iread_all = PMPI_File_iread_all
int PMPI_File_iread_all_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(341, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_all_c = PMPI_File_iread_all_c
#pragma weak Tandem_File_iread_all_c = PMPI_File_iread_all_c
int PMPI_File_iread_at(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(342, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_at = PMPI_File_iread_at
#pragma weak Tandem_File_iread_at = PMPI_File_iread_at
int PMPI_File_iread_at_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(343, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_at_c = PMPI_File_iread_at_c
#pragma weak Tandem_File_iread_at_c = PMPI_File_iread_at_c
int PMPI_File_iread_at_all(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(344, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_at_all = PMPI_File_iread_at_all
#pragma weak Tandem_File_iread_at_all = PMPI_File_iread_at_all
int PMPI_File_iread_at_all_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(345, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_at_all_c = PMPI_File_iread_at_all_c
#pragma weak Tandem_File_iread_at_all_c = PMPI_File_iread_at_all_c
int PMPI_File_iread_shared(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(346, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_shared = PMPI_File_iread_shared
#pragma weak Tandem_File_iread_shared = PMPI_File_iread_shared
int PMPI_File_iread_shared_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(347, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_shared_c = PMPI_File_iread_shared_c
#pragma weak Tandem_File_iread_shared_c = PMPI_File_iread_shared_c
int PMPI_File_iwrite(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(348, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite = PMPI_File_iwrite
#pragma weak Tandem_File_iwrite = PMPI_File_iwrite
int PMPI_File_iwrite_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(349, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_c = PMPI_File_iwrite_c
#pragma weak Tandem_File_iwrite_c = PMPI_File_iwrite_c
int PMPI_File_iwrite_all(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(350, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_all = PMPI_File_iwrite_all
#pragma weak Tandem_File_iwrite_all = PMPI_File_iwrite_all
int PMPI_File_iwrite_all_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(351, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_all_c = PMPI_File_iwrite_all_c
#pragma weak Tandem_File_iwrite_all_c = PMPI_File_iwrite_all_c
int PMPI_File_iwrite_at(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(352, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_at = PMPI_File_iwrite_at
#pragma weak Tandem_File_iwrite_at = PMPI_File_iwrite_at
int PMPI_File_iwrite_at_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(353, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_at_c = PMPI_File_iwrite_at_c
#pragma weak Tandem_File_iwrite_at_c = PMPI_File_iwrite_at_c
int PMPI_File_iwrite_at_all(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(354, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_at_all = PMPI_File_iwrite_at_all
#pragma weak Tandem_File_iwrite_at_all = PMPI_File_iwrite_at_all
int PMPI_File_iwrite_at_all_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(355, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_at_all_c = PMPI_File_iwrite_at_all_c
#pragma weak Tandem_File_iwrite_at_all_c = PMPI_File_iwrite_at_all_c
int PMPI_File_iwrite_shared(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(356, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_shared = PMPI_File_iwrite_shared
#pragma weak Tandem_File_iwrite_shared = PMPI_File_iwrite_shared
int PMPI_File_iwrite_shared_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(357, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_shared_c = PMPI_File_iwrite_shared_c
#pragma weak Tandem_File_iwrite_shared_c = PMPI_File_iwrite_shared_c
int PMPI_File_open(MPI_Comm comm, const char *filename, int amode, MPI_Info info, MPI_File *fh) { return ENTER(358, (word)comm, (word)filename, (word)amode, (word)info, (word)fh); }
#pragma weak MPI_File_open = PMPI_File_open
#pragma weak Tandem_File_open = PMPI_File_open
int PMPI_File_preallocate(MPI_File fh, MPI_Offset size) { return ENTER(359, (word)fh, (word)size); }
#pragma weak MPI_File_preallocate = PMPI_File_preallocate
#pragma weak Tandem_File_preallocate = PMPI_File_preallocate
int PMPI_File_read(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(360, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read = PMPI_File_read
#pragma weak Tandem_File_read = PMPI_File_read
int PMPI_File_read_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(361, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_c = PMPI_File_read_c
#pragma weak Tandem_File_read_c = PMPI_File_read_c
int PMPI_File_read_all(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(362, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_all = PMPI_File_read_all
#pragma weak Tandem_File_read_all = PMPI_File_read_all
int PMPI_File_read_all_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(363, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_all_c = PMPI_File_read_all_c
#pragma weak Tandem_File_read_all_c = PMPI_File_read_all_c
int PMPI_File_read_all_begin(MPI_File fh, void *buf, int count, MPI_Datatype datatype) { return ENTER(364, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_all_begin = PMPI_File_read_all_begin
#pragma weak Tandem_File_read_all_begin = PMPI_File_read_all_begin
int PMPI_File_read_all_begin_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(365, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_all_begin_c = PMPI_File_read_all_begin_c
#pragma weak Tandem_File_read_all_begin_c = PMPI_File_read_all_begin_c
int PMPI_File_read_all_end(MPI_File fh, void *buf, MPI_Status *status) { return ENTER(366, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_read_all_end = PMPI_File_read_all_end
#pragma weak Tandem_File_read_all_end = PMPI_File_read_all_end
int PMPI_File_read_at(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(367, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_at = PMPI_File_read_at
#pragma weak Tandem_File_read_at = PMPI_File_read_at
int PMPI_File_read_at_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(368, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_at_c = PMPI_File_read_at_c
#pragma weak Tandem_File_read_at_c = PMPI_File_read_at_c
int PMPI_File_read_at_all(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(369, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_at_all = PMPI_File_read_at_all
#pragma weak Tandem_File_read_at_all = PMPI_File_read_at_all
int PMPI_File_read_at_all_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(370, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_at_all_c = PMPI_File_read_at_all_c
#pragma weak Tandem_File_read_at_all_c = PMPI_File_read_at_all_c
int PMPI_File_read_at_all_begin(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype) { return ENTER(371, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_at_all_begin = PMPI_File_read_at_all_begin
#pragma weak Tandem_File_read_at_all_begin = PMPI_File_read_at_all_begin
int PMPI_File_read_at_all_begin_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(372, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_at_all_begin_c = PMPI_File_read_at_all_begin_c
#pragma weak Tandem_File_read_at_all_begin_c = PMPI_File_read_at_all_begin_c
int PMPI_File_read_at_all_end(MPI_File fh, void *buf, MPI_Status *status) { return ENTER(373, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_read_at_all_end = PMPI_File_read_at_all_end
#pragma weak Tandem_File_read_at_all_end = PMPI_File_read_at_all_end
int PMPI_File_read_ordered(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(374, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_ordered = PMPI_File_read_ordered
#pragma weak Tandem_File_read_ordered = PMPI_File_read_ordered
int PMPI_File_read_ordered_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(375, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_ordered_c = PMPI_File_read_ordered_c
#pragma weak Tandem_File_read_ordered_c = PMPI_File_read_ordered_c
int PMPI_File_read_ordered_begin(MPI_File fh, void *buf, int count, MPI_Datatype datatype) { return ENTER(376, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_ordered_begin = PMPI_File_read_ordered_begin
#pragma weak Tandem_File_read_ordered_begin = PMPI_File_read_ordered_begin
int PMPI_File_read_ordered_begin_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(377, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_ordered_begin_c = PMPI_File_read_ordered_begin_c
#pragma weak Tandem_File_read_ordered_begin_c = PMPI_File_read_ordered_begin_c
int PMPI_File_read_ordered_end(MPI_File fh, void *buf, MPI_Status *status) { return ENTER(378, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_read_ordered_end = PMPI_File_read_ordered_end
#pragma weak Tandem_File_read_ordered_end = PMPI_File_read_ordered_end
int PMPI_File_read_shared(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(379, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_shared = PMPI_File_read_shared
#pragma weak Tandem_File_read_shared = PMPI_File_read_shared
int PMPI_File_read_shared_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(380, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_shared_c = PMPI_File_read_shared_c
#pragma weak Tandem_File_read_shared_c = PMPI_File_read_shared_c
int PMPI_File_seek(MPI_File fh, MPI_Offset offset, int whence) { return ENTER(381, (word)fh, (word)offset, (word)whence); }
#pragma weak MPI_File_seek = PMPI_File_seek
#pragma weak Tandem_File_seek = PMPI_File_seek
int PMPI_File_seek_shared(MPI_File fh, MPI_Offset offset, int whence) { return ENTER(382, (word)fh, (word)offset, (word)whence); }
#pragma weak MPI_File_seek_shared = PMPI_File_seek_shared
#pragma weak Tandem_File_seek_shared = PMPI_File_seek_shared
int PMPI_File_set_atomicity(MPI_File fh, int flag) { return ENTER(383, (word)fh, (word)flag); }
#pragma weak MPI_File_set_atomicity = PMPI_File_set_atomicity
#pragma weak Tandem_File_set_atomicity = PMPI_File_set_atomicity
int PMPI_File_set_info(MPI_File fh, MPI_Info info) { return ENTER(384, (word)fh, (word)info); }
#pragma weak MPI_File_set_info = PMPI_File_set_info
#pragma weak Tandem_File_set_info = PMPI_File_set_info
int PMPI_File_set_size(MPI_File fh, MPI_Offset size) { return ENTER(385, (word)fh, (word)size); }
#pragma weak MPI_File_set_size = PMPI_File_set_size
#pragma weak Tandem_File_set_size = PMPI_File_set_size
int PMPI_File_set_view(MPI_File fh, MPI_Offset disp, MPI_Datatype etype, MPI_Datatype filetype, const char *datarep, MPI_Info info) { return ENTER(386, (word)fh, (word)disp, (word)etype, (word)filetype, (word)datarep, (word)info); }
#pragma weak MPI_File_set_view = PMPI_File_set_view
#pragma weak Tandem_File_set_view = PMPI_File_set_view
int PMPI_File_sync(MPI_File fh) { return ENTER(387, (word)fh); }
#pragma weak MPI_File_sync = PMPI_File_sync
#pragma weak Tandem_File_sync = PMPI_File_sync
int PMPI_File_write(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(388, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write = PMPI_File_write
#pragma weak Tandem_File_write = PMPI_File_write
int PMPI_File_write_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(389, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_c = PMPI_File_write_c
#pragma weak Tandem_File_write_c = PMPI_File_write_c
int PMPI_File_write_all(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(390, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_all = PMPI_File_write_all
#pragma weak Tandem_File_write_all = PMPI_File_write_all
int PMPI_File_write_all_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(391, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_all_c = PMPI_File_write_all_c
#pragma weak Tandem_File_write_all_c = PMPI_File_write_all_c
int PMPI_File_write_all_begin(MPI_File fh, const void *buf, int count, MPI_Datatype datatype) { return ENTER(392, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_all_begin = PMPI_File_write_all_begin
#pragma weak Tandem_File_write_all_begin = PMPI_File_write_all_begin
int PMPI_File_write_all_begin_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(393, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_all_begin_c = PMPI_File_write_all_begin_c
#pragma weak Tandem_File_write_all_begin_c = PMPI_File_write_all_begin_c
int PMPI_File_write_all_end(MPI_File fh, const void *buf, MPI_Status *status) { return ENTER(394, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_write_all_end = PMPI_File_write_all_end
#pragma weak Tandem_File_write_all_end = PMPI_File_write_all_end
int PMPI_File_write_at(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(395, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_at = PMPI_File_write_at
#pragma weak Tandem_File_write_at = PMPI_File_write_at
int PMPI_File_write_at_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(396, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_at_c = PMPI_File_write_at_c
#pragma weak Tandem_File_write_at_c = PMPI_File_write_at_c
int PMPI_File_write_at_all(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(397, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_at_all = PMPI_File_write_at_all
#pragma weak Tandem_File_write_at_all = PMPI_File_write_at_all
int PMPI_File_write_at_all_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(398, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_at_all_c = PMPI_File_write_at_all_c
#pragma weak Tandem_File_write_at_all_c = PMPI_File_write_at_all_c
int PMPI_File_write_at_all_begin(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype datatype) { return ENTER(399, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_at_all_begin = PMPI_File_write_at_all_begin
#pragma weak Tandem_File_write_at_all_begin = PMPI_File_write_at_all_begin
int PMPI_File_write_at_all_begin_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(400, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_at_all_begin_c = PMPI_File_write_at_all_begin_c
#pragma weak Tandem_File_write_at_all_begin_c = PMPI_File_write_at_all_begin_c
int PMPI_File_write_at_all_end(MPI_File fh, const void *buf, MPI_Status *status) { return ENTER(401, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_write_at_all_end = PMPI_File_write_at_all_end
#pragma weak Tandem_File_write_at_all_end = PMPI_File_write_at_all_end
int PMPI_File_write_ordered(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(402, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_ordered = PMPI_File_write_ordered
#pragma weak Tandem_File_write_ordered = PMPI_File_write_ordered
int PMPI_File_write_ordered_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(403, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_ordered_c = PMPI_File_write_ordered_c
#pragma weak Tandem_File_write_ordered_c = PMPI_File_write_ordered_c
int PMPI_File_write_ordered_begin(MPI_File fh, const void *buf, int count, MPI_Datatype datatype) { return ENTER(404, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_ordered_begin = PMPI_File_write_ordered_begin
#pragma weak Tandem_File_write_ordered_begin = PMPI_File_write_ordered_begin
int PMPI_File_write_ordered_begin_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(405, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_ordered_begin_c = PMPI_File_write_ordered_begin_c
#pragma weak Tandem_File_write_ordered_begin_c = PMPI_File_write_ordered_begin_c
int PMPI_File_write_ordered_end(MPI_File fh, const void *buf, MPI_Status *status) { return ENTER(406, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_write_ordered_end = PMPI_File_write_ordered_end
#pragma weak Tandem_File_write_ordered_end = PMPI_File_write_ordered_end
int PMPI_File_write_shared(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(407, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_shared = PMPI_File_write_shared
#pragma weak Tandem_File_write_shared = PMPI_File_write_shared
int PMPI_File_write_shared_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(408, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_shared_c = PMPI_File_write_shared_c
#pragma weak Tandem_File_write_shared_c = PMPI_File_write_shared_c
int PMPI_Register_datarep(const char *datarep, MPI_Datarep_conversion_function *read_conversion_fn, MPI_Datarep_conversion_function *write_conversion_fn, MPI_Datarep_extent_function *dtype_file_extent_fn, void *extra_state) { return ENTER(409, (word)datarep, (word)read_conversion_fn, (word)write_conversion_fn, (word)dtype_file_extent_fn, (word)extra_state); }
#pragma weak MPI_Register_datarep = PMPI_Register_datarep
#pragma weak Tandem_Register_datarep = PMPI_Register_datarep
int PMPI_Register_datarep_c(const char *datarep, MPI_Datarep_conversion_function_c *read_conversion_fn, MPI_Datarep_conversion_function_c *write_conversion_fn, MPI_Datarep_extent_function *dtype_file_extent_fn, void *extra_state) { return ENTER(410, (word)datarep, (word)read_conversion_fn, (word)write_conversion_fn, (word)dtype_file_extent_fn, (word)extra_state); }
#pragma weak MPI_Register_datarep_c = PMPI_Register_datarep_c
#pragma weak Tandem_Register_datarep_c = PMPI_Register_datarep_c
int PMPI_Group_compare(MPI_Group group1, MPI_Group group2, int *result) { return ENTER(411, (word)group1, (word)group2, (word)result); }
#pragma weak MPI_Group_compare = PMPI_Group_compare
#pragma weak Tandem_Group_compare = PMPI_Group_compare
int PMPI_Group_difference(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) { return ENTER(412, (word)group1, (word)group2, (word)newgroup); }
#pragma weak MPI_Group_difference = PMPI_Group_difference
#pragma weak Tandem_Group_difference = PMPI_Group_difference
int PMPI_Group_excl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup) { return ENTER(413, (word)group, (word)n, (word)ranks, (word)newgroup); }
#pragma weak MPI_Group_excl = PMPI_Group_excl
#pragma weak Tandem_Group_excl = PMPI_Group_excl
int PMPI_Group_free(MPI_Group *group) { return ENTER(414, (word)group); }
#pragma weak MPI_Group_free = PMPI_Group_free
#pragma weak Tandem_Group_free = PMPI_Group_free
int PMPI_Group_incl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup) { return ENTER(415, (word)group, (word)n, (word)ranks, (word)newgroup); }
#pragma weak MPI_Group_incl = PMPI_Group_incl
#pragma weak Tandem_Group_incl = PMPI_Group_incl
int PMPI_Group_intersection(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) { return ENTER(416, (word)group1, (word)group2, (word)newgroup); }
#pragma weak MPI_Group_intersection = PMPI_Group_intersection
#pragma weak Tandem_Group_intersection = PMPI_Group_intersection
int PMPI_Group_range_excl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup) { return ENTER(417, (word)group, (word)n, (word)ranges, (word)newgroup); }
#pragma weak MPI_Group_range_excl = PMPI_Group_range_excl
#pragma weak Tandem_Group_range_excl = PMPI_Group_range_excl
int PMPI_Group_range_incl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup) { return ENTER(418, (word)group, (word)n, (word)ranges, (word)newgroup); }
#pragma weak MPI_Group_range_incl = PMPI_Group_range_incl
#pragma weak Tandem_Group_range_incl = PMPI_Group_range_incl
int PMPI_Group_rank(MPI_Group group, int *rank) { return ENTER(419, (word)group, (word)rank); }
#pragma weak MPI_Group_rank = PMPI_Group_rank
#pragma weak Tandem_Group_rank = PMPI_Group_rank
int PMPI_Group_size(MPI_Group group, int *size) { return ENTER(420, (word)group, (word)size); }
#pragma weak MPI_Group_size = PMPI_Group_size
#pragma weak Tandem_Group_size = PMPI_Group_size
int PMPI_Group_translate_ranks(MPI_Group group1, int n, const int ranks1[], MPI_Group group2, int ranks2[]) { return ENTER(421, (word)group1, (word)n, (word)ranks1, (word)group2, (word)ranks2); }
#pragma weak MPI_Group_translate_ranks = PMPI_Group_translate_ranks
#pragma weak Tandem_Group_translate_ranks = PMPI_Group_translate_ranks
int PMPI_Group_union(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) { return ENTER(422, (word)group1, (word)group2, (word)newgroup); }
#pragma weak MPI_Group_union = PMPI_Group_union
#pragma weak Tandem_Group_union = PMPI_Group_union
int PMPI_Info_create(MPI_Info *info) { return ENTER(423, (word)info); }
#pragma weak MPI_Info_create = PMPI_Info_create
#pragma weak Tandem_Info_create = PMPI_Info_create
int PMPI_Info_create_env(int argc, char *argv[], MPI_Info *info) { return ENTER(424, (word)argc, (word)argv, (word)info); }
#pragma weak MPI_Info_create_env = PMPI_Info_create_env
#pragma weak Tandem_Info_create_env = PMPI_Info_create_env
int PMPI_Info_delete(MPI_Info info, const char *key) { return ENTER(425, (word)info, (word)key); }
#pragma weak MPI_Info_delete = PMPI_Info_delete
#pragma weak Tandem_Info_delete = PMPI_Info_delete
int PMPI_Info_dup(MPI_Info info, MPI_Info *newinfo) { return ENTER(426, (word)info, (word)newinfo); }
#pragma weak MPI_Info_dup = PMPI_Info_dup
#pragma weak Tandem_Info_dup = PMPI_Info_dup
int PMPI_Info_free(MPI_Info *info) { return ENTER(427, (word)info); }
#pragma weak MPI_Info_free = PMPI_Info_free
#pragma weak Tandem_Info_free = PMPI_Info_free
int PMPI_Info_get(MPI_Info info, const char *key, int valuelen, char *value, int *flag) { return ENTER(428, (word)info, (word)key, (word)valuelen, (word)value, (word)flag); }
#pragma weak MPI_Info_get = PMPI_Info_get
#pragma weak Tandem_Info_get = PMPI_Info_get
int PMPI_Info_get_nkeys(MPI_Info info, int *nkeys) { return ENTER(429, (word)info, (word)nkeys); }
#pragma weak MPI_Info_get_nkeys = PMPI_Info_get_nkeys
#pragma weak Tandem_Info_get_nkeys = PMPI_Info_get_nkeys
int PMPI_Info_get_nthkey(MPI_Info info, int n, char *key) { return ENTER(430, (word)info, (word)n, (word)key); }
#pragma weak MPI_Info_get_nthkey = PMPI_Info_get_nthkey
#pragma weak Tandem_Info_get_nthkey = PMPI_Info_get_nthkey
int PMPI_Info_get_string(MPI_Info info, const char *key, int *buflen, char *value, int *flag) { return ENTER(431, (word)info, (word)key, (word)buflen, (word)value, (word)flag); }
#pragma weak MPI_Info_get_string = PMPI_Info_get_string
#pragma weak Tandem_Info_get_string = PMPI_Info_get_string
int PMPI_Info_get_valuelen(MPI_Info info, const char *key, int *valuelen, int *flag) { return ENTER(432, (word)info, (word)key, (word)valuelen, (word)flag); }
#pragma weak MPI_Info_get_valuelen = PMPI_Info_get_valuelen
#pragma weak Tandem_Info_get_valuelen = PMPI_Info_get_valuelen
int PMPI_Info_set(MPI_Info info, const char *key, const char *value) { return ENTER(433, (word)info, (word)key, (word)value); }
#pragma weak MPI_Info_set = PMPI_Info_set
#pragma weak Tandem_Info_set = PMPI_Info_set
int PMPI_Bsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { if (quick_Bsend(buf, count, datatype, dest, tag, comm)) return MPI_SUCCESS; return ENTER(434, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Bsend = PMPI_Bsend
#pragma weak Tandem_Bsend = PMPI_Bsend
int PMPI_Bsend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { if (quick_Bsend(buf, count, datatype, dest, tag, comm)) return MPI_SUCCESS; return ENTER(435, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Bsend_c = PMPI_Bsend_c
#pragma weak Tandem_Bsend_c = PMPI_Bsend_c
int PMPI_Bsend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(436, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Bsend_init = PMPI_Bsend_init
#pragma weak Tandem_Bsend_init = PMPI_Bsend_init
int PMPI_Bsend_init_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(437, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Bsend_init_c = PMPI_Bsend_init_c
#pragma weak Tandem_Bsend_init_c = PMPI_Bsend_init_c
int PMPI_Buffer_attach(void *buffer, int size) { return ENTER(438, (word)buffer, (word)size); }
#pragma weak MPI_Buffer_attach = PMPI_Buffer_attach
#pragma weak Tandem_Buffer_attach = PMPI_Buffer_attach
int PMPI_Buffer_attach_c(void *buffer, MPI_Count size) { return ENTER(439, (word)buffer, (word)size); }
#pragma weak MPI_Buffer_attach_c = PMPI_Buffer_attach_c
#pragma weak Tandem_Buffer_attach_c = PMPI_Buffer_attach_c
int PMPI_Buffer_detach(void *buffer_addr, int *size) { return ENTER(440, (word)buffer_addr, (word)size); }
#pragma weak MPI_Buffer_detach = PMPI_Buffer_detach
#pragma weak Tandem_Buffer_detach = PMPI_Buffer_detach
int PMPI_Buffer_detach_c(void *buffer_addr, MPI_Count *size) { return ENTER(441, (word)buffer_addr, (word)size); }
#pragma weak MPI_Buffer_detach_c = PMPI_Buffer_detach_c
#pragma weak Tandem_Buffer_detach_c = PMPI_Buffer_detach_c
int PMPI_Buffer_flush(void) { return ENTER(442, 0); }
#pragma weak MPI_Buffer_flush = PMPI_Buffer_flush
#pragma weak Tandem_Buffer_flush = PMPI_Buffer_flush
int PMPI_Buffer_iflush(MPI_Request *request) { return ENTER(443, (word)request); }
#pragma weak MPI_Buffer_iflush = PMPI_Buffer_iflush
#pragma weak Tandem_Buffer_iflush = PMPI_Buffer_iflush
int PMPI_Comm_attach_buffer(MPI_Comm comm, void *buffer, int size) { return ENTER(444, (word)comm, (word)buffer, (word)size); }
#pragma weak MPI_Comm_attach_buffer = PMPI_Comm_attach_buffer
#pragma weak Tandem_Comm_attach_buffer = PMPI_Comm_attach_buffer
int PMPI_Comm_attach_buffer_c(MPI_Comm comm, void *buffer, MPI_Count size) { return ENTER(445, (word)comm, (word)buffer, (word)size); }
#pragma weak MPI_Comm_attach_buffer_c = PMPI_Comm_attach_buffer_c
#pragma weak Tandem_Comm_attach_buffer_c = PMPI_Comm_attach_buffer_c
int PMPI_Comm_detach_buffer(MPI_Comm comm, void *buffer_addr, int *size) { return ENTER(446, (word)comm, (word)buffer_addr, (word)size); }
#pragma weak MPI_Comm_detach_buffer = PMPI_Comm_detach_buffer
#pragma weak Tandem_Comm_detach_buffer = PMPI_Comm_detach_buffer
int PMPI_Comm_detach_buffer_c(MPI_Comm comm, void *buffer_addr, MPI_Count *size) { return ENTER(447, (word)comm, (word)buffer_addr, (word)size); }
#pragma weak MPI_Comm_detach_buffer_c = PMPI_Comm_detach_buffer_c
#pragma weak Tandem_Comm_detach_buffer_c = PMPI_Comm_detach_buffer_c
int PMPI_Comm_flush_buffer(MPI_Comm comm) { return ENTER(448, (word)comm); }
#pragma weak MPI_Comm_flush_buffer = PMPI_Comm_flush_buffer
#pragma weak Tandem_Comm_flush_buffer = PMPI_Comm_flush_buffer
int PMPI_Comm_iflush_buffer(MPI_Comm comm, MPI_Request *request) { return ENTER(449, (word)comm, (word)request); }
#pragma weak MPI_Comm_iflush_buffer = PMPI_Comm_iflush_buffer
#pragma weak Tandem_Comm_iflush_buffer = PMPI_Comm_iflush_buffer
int PMPI_Ibsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { if (quick_Ibsend(buf, count, datatype, dest, tag, comm, request)) return MPI_SUCCESS; return ENTER(450, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Ibsend = PMPI_Ibsend
#pragma weak Tandem_Ibsend = PMPI_Ibsend
int PMPI_Ibsend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { if (quick_Ibsend(buf, count, datatype, dest, tag, comm, request)) return MPI_SUCCESS; return ENTER(451, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Ibsend_c = PMPI_Ibsend_c
#pragma weak Tandem_Ibsend_c = PMPI_Ibsend_c
int PMPI_Improbe(int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message, MPI_Status *status) { if (quick_Improbe(source, tag, comm, flag, message, status)) return MPI_SUCCESS; return ENTER(452, (word)source, (word)tag, (word)comm, (word)flag, (word)message, (word)status); }
#pragma weak MPI_Improbe = PMPI_Improbe
#pragma weak Tandem_Improbe = PMPI_Improbe
int PMPI_Imrecv(void *buf, int count, MPI_Datatype datatype, MPI_Message *message, MPI_Request *request) { if (quick_Imrecv(buf, count, datatype, message, request)) return MPI_SUCCESS; return ENTER(453, (word)buf, (word)count, (word)datatype, (word)message, (word)request); }
#pragma weak MPI_Imrecv = PMPI_Imrecv
#pragma weak Tandem_Imrecv = PMPI_Imrecv
int PMPI_Imrecv_c(void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Message *message, MPI_Request *request) { if (quick_Imrecv(buf, count, datatype, message, request)) return MPI_SUCCESS; return ENTER(454, (word)buf, (word)count, (word)datatype, (word)message, (word)request); }
#pragma weak MPI_Imrecv_c = PMPI_Imrecv_c
#pragma weak Tandem_Imrecv_c = PMPI_Imrecv_c
int PMPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status) { if (quick_Iprobe(source, tag, comm, flag, status)) return MPI_SUCCESS; return ENTER(455, (word)source, (word)tag, (word)comm, (word)flag, (word)status); }
#pragma weak MPI_Iprobe = PMPI_Iprobe
#pragma weak Tandem_Iprobe = PMPI_Iprobe
int PMPI_Irecv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request *request) { if (quick_Irecv(buf, count, datatype, source, tag, comm, request)) return MPI_SUCCESS; return ENTER(456, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Irecv = PMPI_Irecv
#pragma weak Tandem_Irecv = PMPI_Irecv
int PMPI_Irecv_c(void *buf, MPI_Count count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request *request) { if (quick_Irecv(buf, count, datatype, source, tag, comm, request)) return MPI_SUCCESS; return ENTER(457, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Irecv_c = PMPI_Irecv_c
#pragma weak Tandem_Irecv_c = PMPI_Irecv_c
int PMPI_Irsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { if (quick_Isend(buf, count, datatype, dest, tag, comm, request)) return MPI_SUCCESS; return ENTER(458, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Irsend = PMPI_Irsend
#pragma weak Tandem_Irsend = PMPI_Irsend
int PMPI_Irsend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { if (quick_Isend(buf, count, datatype, dest, tag, comm, request)) return MPI_SUCCESS; return ENTER(459, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Irsend_c = PMPI_Irsend_c
#pragma weak Tandem_Irsend_c = PMPI_Irsend_c
int PMPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { if (quick_Isend(buf, count, datatype, dest, tag, comm, request)) return MPI_SUCCESS; return ENTER(460, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Isend = PMPI_Isend
#pragma weak Tandem_Isend = PMPI_Isend
int PMPI_Isend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { if (quick_Isend(buf, count, datatype, dest, tag, comm, request)) return MPI_SUCCESS; return ENTER(461, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Isend_c = PMPI_Isend_c
#pragma weak Tandem_Isend_c = PMPI_Isend_c
int PMPI_Isendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { if (quick_Isendrecv(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, request)) return MPI_SUCCESS; return ENTER(462, (word)sendbuf, (word)sendcount, (word)sendtype, (word)dest, (word)sendtag, (word)recvbuf, (word)recvcount, (word)recvtype, (word)source, (word)recvtag, (word)comm, (word)request); }
#pragma weak MPI_Isendrecv = PMPI_Isendrecv
#pragma weak Tandem_Isendrecv = PMPI_Isendrecv
int PMPI_Isendrecv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { if (quick_Isendrecv(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, request)) return MPI_SUCCESS; return ENTER(463, (word)sendbuf, (word)sendcount, (word)sendtype, (word)dest, (word)sendtag, (word)recvbuf, (word)recvcount, (word)recvtype, (word)source, (word)recvtag, (word)comm, (word)request); }
#pragma weak MPI_Isendrecv_c = PMPI_Isendrecv_c
#pragma weak Tandem_Isendrecv_c = PMPI_Isendrecv_c
int PMPI_Isendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { if (quick_Isendrecv_replace(buf, count, datatype, dest, sendtag, source, recvtag, comm, request)) return MPI_SUCCESS; return ENTER(464, (word)buf, (word)count, (word)datatype, (word)dest, (word)sendtag, (word)source, (word)recvtag, (word)comm, (word)request); }
#pragma weak MPI_Isendrecv_replace = PMPI_Isendrecv_replace
#pragma weak Tandem_Isendrecv_replace = PMPI_Isendrecv_replace
int PMPI_Isendrecv_replace_c(void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { if (quick_Isendrecv_replace(buf, count, datatype, dest, sendtag, source, recvtag, comm, request)) return MPI_SUCCESS; return ENTER(465, (word)buf, (word)count, (word)datatype, (word)dest, (word)sendtag, (word)source, (word)recvtag, (word)comm, (word)request); }
#pragma weak MPI_Isendrecv_replace_c = PMPI_Isendrecv_replace_c
#pragma weak Tandem_Isendrecv_replace_c = PMPI_Isendrecv_replace_c
int PMPI_Issend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { if (quick_Issend(buf, count, datatype, dest, tag, comm, request)) return MPI_SUCCESS; return ENTER(466, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Issend = PMPI_Issend
#pragma weak Tandem_Issend = PMPI_Issend
int PMPI_Issend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { if (quick_Issend(buf, count, datatype, dest, tag, comm, request)) return MPI_SUCCESS; return ENTER(467, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Issend_c = PMPI_Issend_c
#pragma weak Tandem_Issend_c = PMPI_Issend_c
int PMPI_Mprobe(int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status) { if (quick_Mprobe(source, tag, comm, message, status)) return MPI_SUCCESS; return ENTER(468, (word)source, (word)tag, (word)comm, (word)message, (word)status); }
#pragma weak MPI_Mprobe = PMPI_Mprobe
#pragma weak Tandem_Mprobe = PMPI_Mprobe
int PMPI_Mrecv(void *buf, int count, MPI_Datatype datatype, MPI_Message *message, MPI_Status *status) { if (quick_Mrecv(buf, count, datatype, message, status)) return MPI_SUCCESS; return ENTER(469, (word)buf, (word)count, (word)datatype, (word)message, (word)status); }
#pragma weak MPI_Mrecv = PMPI_Mrecv
#pragma weak Tandem_Mrecv = PMPI_Mrecv
int PMPI_Mrecv_c(void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Message *message, MPI_Status *status) { if (quick_Mrecv(buf, count, datatype, message, status)) return MPI_SUCCESS; return ENTER(470, (word)buf, (word)count, (word)datatype, (word)message, (word)status); }
#pragma weak MPI_Mrecv_c = PMPI_Mrecv_c
#pragma weak Tandem_Mrecv_c = PMPI_Mrecv_c
int PMPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status) { if (quick_Probe(source, tag, comm, status)) return MPI_SUCCESS; return ENTER(471, (word)source, (word)tag, (word)comm, (word)status); }
#pragma weak MPI_Probe = PMPI_Probe
#pragma weak Tandem_Probe = PMPI_Probe
int PMPI_Recv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Status *status) { if (quick_Recv(buf, count, datatype, source, tag, comm, status)) return MPI_SUCCESS; return ENTER(472, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)status); }
#pragma weak MPI_Recv = PMPI_Recv
#pragma weak Tandem_Recv = PMPI_Recv
int PMPI_Recv_c(void *buf, MPI_Count count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Status *status) { if (quick_Recv(buf, count, datatype, source, tag, comm, status)) return MPI_SUCCESS; return ENTER(473, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)status); }
#pragma weak MPI_Recv_c = PMPI_Recv_c
#pragma weak Tandem_Recv_c = PMPI_Recv_c
int PMPI_Recv_init(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(474, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Recv_init = PMPI_Recv_init
#pragma weak Tandem_Recv_init = PMPI_Recv_init
int PMPI_Recv_init_c(void *buf, MPI_Count count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(475, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Recv_init_c = PMPI_Recv_init_c
#pragma weak Tandem_Recv_init_c = PMPI_Recv_init_c
int PMPI_Rsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { if (quick_Send(buf, count, datatype, dest, tag, comm)) return MPI_SUCCESS; return ENTER(476, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Rsend = PMPI_Rsend
#pragma weak Tandem_Rsend = PMPI_Rsend
int PMPI_Rsend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { if (quick_Send(buf, count, datatype, dest, tag, comm)) return MPI_SUCCESS; return ENTER(477, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Rsend_c = PMPI_Rsend_c
#pragma weak Tandem_Rsend_c = PMPI_Rsend_c
int PMPI_Rsend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(478, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Rsend_init = PMPI_Rsend_init
#pragma weak Tandem_Rsend_init = PMPI_Rsend_init
int PMPI_Rsend_init_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(479, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Rsend_init_c = PMPI_Rsend_init_c
#pragma weak Tandem_Rsend_init_c = PMPI_Rsend_init_c
int PMPI_Send(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { if (quick_Send(buf, count, datatype, dest, tag, comm)) return MPI_SUCCESS; return ENTER(480, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Send = PMPI_Send
#pragma weak Tandem_Send = PMPI_Send
int PMPI_Send_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { if (quick_Send(buf, count, datatype, dest, tag, comm)) return MPI_SUCCESS; return ENTER(481, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Send_c = PMPI_Send_c
#pragma weak Tandem_Send_c = PMPI_Send_c
int PMPI_Send_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(482, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Send_init = PMPI_Send_init
#pragma weak Tandem_Send_init = PMPI_Send_init
int PMPI_Send_init_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(483, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Send_init_c = PMPI_Send_init_c
#pragma weak Tandem_Send_init_c = PMPI_Send_init_c
int PMPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { if (quick_Sendrecv(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, status)) return MPI_SUCCESS; return ENTER(484, (word)sendbuf, (word)sendcount, (word)sendtype, (word)dest, (word)sendtag, (word)recvbuf, (word)recvcount, (word)recvtype, (word)source, (word)recvtag, (word)comm, (word)status); }
#pragma weak MPI_Sendrecv = PMPI_Sendrecv
#pragma weak Tandem_Sendrecv = PMPI_Sendrecv
int PMPI_Sendrecv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { if (quick_Sendrecv(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, status)) return MPI_SUCCESS; return ENTER(485, (word)sendbuf, (word)sendcount, (word)sendtype, (word)dest, (word)sendtag, (word)recvbuf, (word)recvcount, (word)recvtype, (word)source, (word)recvtag, (word)comm, (word)status); }
#pragma weak MPI_Sendrecv_c = PMPI_Sendrecv_c
#pragma weak Tandem_Sendrecv_c = PMPI_Sendrecv_c
int PMPI_Sendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { if (quick_Sendrecv_replace(buf, count, datatype, dest, sendtag, source, recvtag, comm, status)) return MPI_SUCCESS; return ENTER(486, (word)buf, (word)count, (word)datatype, (word)dest, (word)sendtag, (word)source, (word)recvtag, (word)comm, (word)status); }
#pragma weak MPI_Sendrecv_replace = PMPI_Sendrecv_replace
#pragma weak Tandem_Sendrecv_replace = PMPI_Sendrecv_replace
int PMPI_Sendrecv_replace_c(void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { if (quick_Sendrecv_replace(buf, count, datatype, dest, sendtag, source, recvtag, comm, status)) return MPI_SUCCESS; return ENTER(487, (word)buf, (word)count, (word)datatype, (word)dest, (word)sendtag, (word)source, (word)recvtag, (word)comm, (word)status); }
#pragma weak MPI_Sendrecv_replace_c = PMPI_Sendrecv_replace_c
#pragma weak Tandem_Sendrecv_replace_c = PMPI_Sendrecv_replace_c
int PMPI_Ssend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { if (quick_Ssend(buf, count, datatype, dest, tag, comm)) return MPI_SUCCESS; return ENTER(488, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Ssend = PMPI_Ssend
#pragma weak Tandem_Ssend = PMPI_Ssend
int PMPI_Ssend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { if (quick_Ssend(buf, count, datatype, dest, tag, comm)) return MPI_SUCCESS; return ENTER(489, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Ssend_c = PMPI_Ssend_c
#pragma weak Tandem_Ssend_c = PMPI_Ssend_c
int PMPI_Ssend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(490, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Ssend_init = PMPI_Ssend_init
#pragma weak Tandem_Ssend_init = PMPI_Ssend_init
int PMPI_Ssend_init_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(491, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Ssend_init_c = PMPI_Ssend_init_c
#pragma weak Tandem_Ssend_init_c = PMPI_Ssend_init_c
int PMPI_Op_commutative(MPI_Op op, int *commute) { return ENTER(492, (word)op, (word)commute); }
#pragma weak MPI_Op_commutative = PMPI_Op_commutative
#pragma weak Tandem_Op_commutative = PMPI_Op_commutative
int PMPI_Op_create(MPI_User_function *user_fn, int commute, MPI_Op *op) { return ENTER(493, (word)user_fn, (word)commute, (word)op); }
#pragma weak MPI_Op_create = PMPI_Op_create
#pragma weak Tandem_Op_create = PMPI_Op_create
int PMPI_Op_create_c(MPI_User_function_c *user_fn, int commute, MPI_Op *op) { return ENTER(494, (word)user_fn, (word)commute, (word)op); }
#pragma weak MPI_Op_create_c = PMPI_Op_create_c
#pragma weak Tandem_Op_create_c = PMPI_Op_create_c
int PMPI_Op_free(MPI_Op *op) { return ENTER(495, (word)op); }
#pragma weak MPI_Op_free = PMPI_Op_free
#pragma weak Tandem_Op_free = PMPI_Op_free
int PMPI_Reduce_local(const void *inbuf, void *inoutbuf, int count, MPI_Datatype datatype, MPI_Op op) { return ENTER(496, (word)inbuf, (word)inoutbuf, (word)count, (word)datatype, (word)op); }
#pragma weak MPI_Reduce_local = PMPI_Reduce_local
#pragma weak Tandem_Reduce_local = PMPI_Reduce_local
int PMPI_Reduce_local_c(const void *inbuf, void *inoutbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op) { return ENTER(497, (word)inbuf, (word)inoutbuf, (word)count, (word)datatype, (word)op); }
#pragma weak MPI_Reduce_local_c = PMPI_Reduce_local_c
#pragma weak Tandem_Reduce_local_c = PMPI_Reduce_local_c
int PMPI_Parrived(MPI_Request request, int partition, int *flag) { return ENTER(498, (word)request, (word)partition, (word)flag); }
#pragma weak MPI_Parrived = PMPI_Parrived
#pragma weak Tandem_Parrived = PMPI_Parrived
int PMPI_Pready(int partition, MPI_Request request) { return ENTER(499, (word)partition, (word)request); }
#pragma weak MPI_Pready = PMPI_Pready
#pragma weak Tandem_Pready = PMPI_Pready
int PMPI_Pready_list(int length, const int partitions[], MPI_Request request) { return ENTER(500, (word)length, (word)partitions, (word)request); }
#pragma weak MPI_Pready_list = PMPI_Pready_list
#pragma weak Tandem_Pready_list = PMPI_Pready_list
int PMPI_Pready_range(int partition_low, int partition_high, MPI_Request request) { return ENTER(501, (word)partition_low, (word)partition_high, (word)request); }
#pragma weak MPI_Pready_range = PMPI_Pready_range
#pragma weak Tandem_Pready_range = PMPI_Pready_range
int PMPI_Precv_init(void *buf, int partitions, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(502, (word)buf, (word)partitions, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Precv_init = PMPI_Precv_init
#pragma weak Tandem_Precv_init = PMPI_Precv_init
int PMPI_Precv_init_c(void *buf, int partitions, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(503, (word)buf, (word)partitions, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Precv_init_c = PMPI_Precv_init_c
#pragma weak Tandem_Precv_init_c = PMPI_Precv_init_c
int PMPI_Psend_init(const void *buf, int partitions, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(504, (word)buf, (word)partitions, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Psend_init = PMPI_Psend_init
#pragma weak Tandem_Psend_init = PMPI_Psend_init
int PMPI_Psend_init_c(const void *buf, int partitions, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(505, (word)buf, (word)partitions, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Psend_init_c = PMPI_Psend_init_c
#pragma weak Tandem_Psend_init_c = PMPI_Psend_init_c
int PMPI_Close_port(const char *port_name) { return ENTER(506, (word)port_name); }
#pragma weak MPI_Close_port = PMPI_Close_port
#pragma weak Tandem_Close_port = PMPI_Close_port
int PMPI_Comm_accept(const char *port_name, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(507, (word)port_name, (word)info, (word)root, (word)comm, (word)newcomm); }
#pragma weak MPI_Comm_accept = PMPI_Comm_accept
#pragma weak Tandem_Comm_accept = PMPI_Comm_accept
int PMPI_Comm_connect(const char *port_name, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(508, (word)port_name, (word)info, (word)root, (word)comm, (word)newcomm); }
#pragma weak MPI_Comm_connect = PMPI_Comm_connect
#pragma weak Tandem_Comm_connect = PMPI_Comm_connect
int PMPI_Comm_disconnect(MPI_Comm *comm) { return ENTER(509, (word)comm); }
#pragma weak MPI_Comm_disconnect = PMPI_Comm_disconnect
#pragma weak Tandem_Comm_disconnect = PMPI_Comm_disconnect
int PMPI_Comm_get_parent(MPI_Comm *parent) { return ENTER(510, (word)parent); }
#pragma weak MPI_Comm_get_parent = PMPI_Comm_get_parent
#pragma weak Tandem_Comm_get_parent = PMPI_Comm_get_parent
int PMPI_Comm_join(int fd, MPI_Comm *intercomm) { return ENTER(511, (word)fd, (word)intercomm); }
#pragma weak MPI_Comm_join = PMPI_Comm_join
#pragma weak Tandem_Comm_join = PMPI_Comm_join
int PMPI_Comm_spawn(const char *command, char *argv[], int maxprocs, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *intercomm, int errcodes[]) { return ENTER(512, (word)command, (word)argv, (word)maxprocs, (word)info, (word)root, (word)comm, (word)intercomm, (word)errcodes); }
#pragma weak MPI_Comm_spawn = PMPI_Comm_spawn
#pragma weak Tandem_Comm_spawn = PMPI_Comm_spawn
int PMPI_Comm_spawn_multiple(int count, char *commands[], char **argv[], const int maxprocs[], const MPI_Info info[], int root, MPI_Comm comm, MPI_Comm *intercomm, int errcodes[]) { return ENTER(513, (word)count, (word)commands, (word)argv, (word)maxprocs, (word)info, (word)root, (word)comm, (word)intercomm, (word)errcodes); }
#pragma weak MPI_Comm_spawn_multiple = PMPI_Comm_spawn_multiple
#pragma weak Tandem_Comm_spawn_multiple = PMPI_Comm_spawn_multiple
int PMPI_Lookup_name(const char *service_name, MPI_Info info, char *port_name) { return ENTER(514, (word)service_name, (word)info, (word)port_name); }
#pragma weak MPI_Lookup_name = PMPI_Lookup_name
#pragma weak Tandem_Lookup_name = PMPI_Lookup_name
int PMPI_Open_port(MPI_Info info, char *port_name) { return ENTER(515, (word)info, (word)port_name); }
#pragma weak MPI_Open_port = PMPI_Open_port
#pragma weak Tandem_Open_port = PMPI_Open_port
int PMPI_Publish_name(const char *service_name, MPI_Info info, const char *port_name) { return ENTER(516, (word)service_name, (word)info, (word)port_name); }
#pragma weak MPI_Publish_name = PMPI_Publish_name
#pragma weak Tandem_Publish_name = PMPI_Publish_name
int PMPI_Unpublish_name(const char *service_name, MPI_Info info, const char *port_name) { return ENTER(517, (word)service_name, (word)info, (word)port_name); }
#pragma weak MPI_Unpublish_name = PMPI_Unpublish_name
#pragma weak Tandem_Unpublish_name = PMPI_Unpublish_name
int PMPI_Cancel(MPI_Request *request) { return ENTER(518, (word)request); }
#pragma weak MPI_Cancel = PMPI_Cancel
#pragma weak Tandem_Cancel = PMPI_Cancel
int PMPI_Get_count(const MPI_Status *status, MPI_Datatype datatype, int *count) { if (quick_Get_count(status, datatype, count)) return MPI_SUCCESS; return ENTER(519, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Get_count = PMPI_Get_count
#pragma weak Tandem_Get_count = PMPI_Get_count
int PMPI_Get_count_c(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count) { if (quick_Get_count(status, datatype, count)) return MPI_SUCCESS; return ENTER(520, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Get_count_c = PMPI_Get_count_c
#pragma weak Tandem_Get_count_c = PMPI_Get_count_c
int PMPI_Get_elements(const MPI_Status *status, MPI_Datatype datatype, int *count) { return ENTER(521, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Get_elements = PMPI_Get_elements
#pragma weak Tandem_Get_elements = PMPI_Get_elements
int PMPI_Get_elements_c(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count) { return ENTER(522, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Get_elements_c = PMPI_Get_elements_c
#pragma weak Tandem_Get_elements_c = PMPI_Get_elements_c
int PMPI_Get_elements_x(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count) { return ENTER(523, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Get_elements_x = PMPI_Get_elements_x
#pragma weak Tandem_Get_elements_x = PMPI_Get_elements_x
int PMPI_Grequest_complete(MPI_Request request) { return ENTER(524, (word)request); }
#pragma weak MPI_Grequest_complete = PMPI_Grequest_complete
#pragma weak Tandem_Grequest_complete = PMPI_Grequest_complete
int PMPI_Grequest_start(MPI_Grequest_query_function *query_fn, MPI_Grequest_free_function *free_fn, MPI_Grequest_cancel_function *cancel_fn, void *extra_state, MPI_Request *request) { return ENTER(525, (word)query_fn, (word)free_fn, (word)cancel_fn, (word)extra_state, (word)request); }
#pragma weak MPI_Grequest_start = PMPI_Grequest_start
#pragma weak Tandem_Grequest_start = PMPI_Grequest_start
int PMPI_Request_free(MPI_Request *request) { if (quick_Request_free(request)) return MPI_SUCCESS; return ENTER(526, (word)request); }
#pragma weak MPI_Request_free = PMPI_Request_free
#pragma weak Tandem_Request_free = PMPI_Request_free
int PMPI_Request_get_status(MPI_Request request, int *flag, MPI_Status *status) { return ENTER(527, (word)request, (word)flag, (word)status); }
#pragma weak MPI_Request_get_status = PMPI_Request_get_status
#pragma weak Tandem_Request_get_status = PMPI_Request_get_status
int PMPI_Request_get_status_all(int count, const MPI_Request requests[], int *flag, MPI_Status *statuses) { return ENTER(528, (word)count, (word)requests, (word)flag, (word)statuses); }
#pragma weak MPI_Request_get_status_all = PMPI_Request_get_status_all
#pragma weak Tandem_Request_get_status_all = PMPI_Request_get_status_all
int PMPI_Request_get_status_any(int count, const MPI_Request requests[], int *indx, int *flag, MPI_Status *status) { return ENTER(529, (word)count, (word)requests, (word)indx, (word)flag, (word)status); }
#pragma weak MPI_Request_get_status_any = PMPI_Request_get_status_any
#pragma weak Tandem_Request_get_status_any = PMPI_Request_get_status_any
int PMPI_Request_get_status_some(int incount, const MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) { return ENTER(530, (word)incount, (word)requests, (word)outcount, (word)indices, (word)statuses); }
#pragma weak MPI_Request_get_status_some = PMPI_Request_get_status_some
#pragma weak Tandem_Request_get_status_some = PMPI_Request_get_status_some
int PMPI_Start(MPI_Request *request) { if (quick_Start(request)) return MPI_SUCCESS; return ENTER(531, (word)request); }
#pragma weak MPI_Start = PMPI_Start
#pragma weak Tandem_Start = PMPI_Start
int PMPI_Startall(int count, MPI_Request requests[]) { if (quick_Startall(count, requests)) return MPI_SUCCESS; return ENTER(532, (word)count, (word)requests); }
#pragma weak MPI_Startall = PMPI_Startall
#pragma weak Tandem_Startall = PMPI_Startall
int PMPI_Status_get_error(const MPI_Status *status, int *error) { if (quick_Status_get_error(status, error)) return MPI_SUCCESS; return ENTER(533, (word)status, (word)error); }
#pragma weak MPI_Status_get_error = PMPI_Status_get_error
#pragma weak Tandem_Status_get_error = PMPI_Status_get_error
int PMPI_Status_get_source(const MPI_Status *status, int *source) { if (quick_Status_get_source(status, source)) return MPI_SUCCESS; return ENTER(534, (word)status, (word)source); }
#pragma weak MPI_Status_get_source = PMPI_Status_get_source
#pragma weak Tandem_Status_get_source = PMPI_Status_get_source
int PMPI_Status_get_tag(const MPI_Status *status, int *tag) { if (quick_Status_get_tag(status, tag)) return MPI_SUCCESS; return ENTER(535, (word)status, (word)tag); }
#pragma weak MPI_Status_get_tag = PMPI_Status_get_tag
#pragma weak Tandem_Status_get_tag = PMPI_Status_get_tag
int PMPI_Status_set_cancelled(MPI_Status *status, int flag) { return ENTER(536, (word)status, (word)flag); }
#pragma weak MPI_Status_set_cancelled = PMPI_Status_set_cancelled
#pragma weak Tandem_Status_set_cancelled = PMPI_Status_set_cancelled
int PMPI_Status_set_elements(MPI_Status *status, MPI_Datatype datatype, int count) { return ENTER(537, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Status_set_elements = PMPI_Status_set_elements
#pragma weak Tandem_Status_set_elements = PMPI_Status_set_elements
int PMPI_Status_set_elements_c(MPI_Status *status, MPI_Datatype datatype, MPI_Count count) { return ENTER(538, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Status_set_elements_c = PMPI_Status_set_elements_c
#pragma weak Tandem_Status_set_elements_c = PMPI_Status_set_elements_c
int PMPI_Status_set_elements_x(MPI_Status *status, MPI_Datatype datatype, MPI_Count count) { return ENTER(539, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Status_set_elements_x = PMPI_Status_set_elements_x
#pragma weak Tandem_Status_set_elements_x = PMPI_Status_set_elements_x
int PMPI_Status_set_error(MPI_Status *status, int error) { return ENTER(540, (word)status, (word)error); }
#pragma weak MPI_Status_set_error = PMPI_Status_set_error
#pragma weak Tandem_Status_set_error = PMPI_Status_set_error
int PMPI_Status_set_source(MPI_Status *status, int source) { return ENTER(541, (word)status, (word)source); }
#pragma weak MPI_Status_set_source = PMPI_Status_set_source
#pragma weak Tandem_Status_set_source = PMPI_Status_set_source
int PMPI_Status_set_tag(MPI_Status *status, int tag) { return ENTER(542, (word)status, (word)tag); }
#pragma weak MPI_Status_set_tag = PMPI_Status_set_tag
#pragma weak Tandem_Status_set_tag = PMPI_Status_set_tag
int PMPI_Test(MPI_Request *request, int *flag, MPI_Status *status) { if (quick_Test(request, flag, status)) return MPI_SUCCESS; return ENTER(543, (word)request, (word)flag, (word)status); }
#pragma weak MPI_Test = PMPI_Test
#pragma weak Tandem_Test = PMPI_Test
int PMPI_Test_cancelled(const MPI_Status *status, int *flag) { if (quick_Test_cancelled(status, flag)) return MPI_SUCCESS; return ENTER(544, (word)status, (word)flag); }
#pragma weak MPI_Test_cancelled = PMPI_Test_cancelled
#pragma weak Tandem_Test_cancelled = PMPI_Test_cancelled
int PMPI_Testall(int count, MPI_Request requests[], int *flag, MPI_Status *statuses) { if (quick_Testall(count, requests, flag, statuses)) return MPI_SUCCESS; return ENTER(545, (word)count, (word)requests, (word)flag, (word)statuses); }
#pragma weak MPI_Testall = PMPI_Testall
#pragma weak Tandem_Testall = PMPI_Testall
int PMPI_Testany(int count, MPI_Request requests[], int *indx, int *flag, MPI_Status *status) { if (quick_Testany(count, requests, indx, flag, status)) return MPI_SUCCESS; return ENTER(546, (word)count, (word)requests, (word)indx, (word)flag, (word)status); }
#pragma weak MPI_Testany = PMPI_Testany
#pragma weak Tandem_Testany = PMPI_Testany
int PMPI_Testsome(int incount, MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) { if (quick_Testsome(incount, requests, outcount, indices, statuses)) return MPI_SUCCESS; return ENTER(547, (word)incount, (word)requests, (word)outcount, (word)indices, (word)statuses); }
#pragma weak MPI_Testsome = PMPI_Testsome
#pragma weak Tandem_Testsome = PMPI_Testsome
int PMPI_Wait(MPI_Request *request, MPI_Status *status) { if (quick_Wait(request, status)) return MPI_SUCCESS; return ENTER(548, (word)request, (word)status); }
#pragma weak MPI_Wait = PMPI_Wait
#pragma weak Tandem_Wait = PMPI_Wait
int PMPI_Waitall(int count, MPI_Request requests[], MPI_Status *statuses) { if (quick_Waitall(count, requests, statuses)) return MPI_SUCCESS; return ENTER(549, (word)count, (word)requests, (word)statuses); }
#pragma weak MPI_Waitall = PMPI_Waitall
#pragma weak Tandem_Waitall = PMPI_Waitall
int PMPI_Waitany(int count, MPI_Request requests[], int *indx, MPI_Status *status) { if (quick_Waitany(count, requests, indx, status)) return MPI_SUCCESS; return ENTER(550, (word)count, (word)requests, (word)indx, (word)status); }
#pragma weak MPI_Waitany = PMPI_Waitany
#pragma weak Tandem_Waitany = PMPI_Waitany
int PMPI_Waitsome(int incount, MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) { if (quick_Waitsome(incount, requests, outcount, indices, statuses)) return MPI_SUCCESS; return ENTER(551, (word)incount, (word)requests, (word)outcount, (word)indices, (word)statuses); }
#pragma weak MPI_Waitsome = PMPI_Waitsome
#pragma weak Tandem_Waitsome = PMPI_Waitsome
int PMPI_Group_from_session_pset(MPI_Session session, const char *pset_name, MPI_Group *newgroup) { return ENTER(552, (word)session, (word)pset_name, (word)newgroup); }
#pragma weak MPI_Group_from_session_pset = PMPI_Group_from_session_pset
#pragma weak Tandem_Group_from_session_pset = PMPI_Group_from_session_pset
int PMPI_Session_attach_buffer(MPI_Session session, void *buffer, int size) { return ENTER(553, (word)session, (word)buffer, (word)size); }
#pragma weak MPI_Session_attach_buffer = PMPI_Session_attach_buffer
#pragma weak Tandem_Session_attach_buffer = PMPI_Session_attach_buffer
int PMPI_Session_attach_buffer_c(MPI_Session session, void *buffer, MPI_Count size) { return ENTER(554, (word)session, (word)buffer, (word)size); }
#pragma weak MPI_Session_attach_buffer_c = PMPI_Session_attach_buffer_c
#pragma weak Tandem_Session_attach_buffer_c = PMPI_Session_attach_buffer_c
int PMPI_Session_call_errhandler(MPI_Session session, int errorcode) { return ENTER(555, (word)session, (word)errorcode); }
#pragma weak MPI_Session_call_errhandler = PMPI_Session_call_errhandler
#pragma weak Tandem_Session_call_errhandler = PMPI_Session_call_errhandler
int PMPI_Session_create_errhandler(MPI_Session_errhandler_function *session_errhandler_fn, MPI_Errhandler *errhandler) { return ENTER(556, (word)session_errhandler_fn, (word)errhandler); }
#pragma weak MPI_Session_create_errhandler = PMPI_Session_create_errhandler
#pragma weak Tandem_Session_create_errhandler = PMPI_Session_create_errhandler
int PMPI_Session_detach_buffer(MPI_Session session, void *buffer_addr, int *size) { return ENTER(557, (word)session, (word)buffer_addr, (word)size); }
#pragma weak MPI_Session_detach_buffer = PMPI_Session_detach_buffer
#pragma weak Tandem_Session_detach_buffer = PMPI_Session_detach_buffer
int PMPI_Session_detach_buffer_c(MPI_Session session, void *buffer_addr, MPI_Count *size) { return ENTER(558, (word)session, (word)buffer_addr, (word)size); }
#pragma weak MPI_Session_detach_buffer_c = PMPI_Session_detach_buffer_c
#pragma weak Tandem_Session_detach_buffer_c = PMPI_Session_detach_buffer_c
int PMPI_Session_finalize(MPI_Session *session) { return ENTER(559, (word)session); }
#pragma weak MPI_Session_finalize = PMPI_Session_finalize
#pragma weak Tandem_Session_finalize = PMPI_Session_finalize
int PMPI_Session_flush_buffer(MPI_Session session) { return ENTER(560, (word)session); }
#pragma weak MPI_Session_flush_buffer = PMPI_Session_flush_buffer
#pragma weak Tandem_Session_flush_buffer = PMPI_Session_flush_buffer
int PMPI_Session_get_errhandler(MPI_Session session, MPI_Errhandler *errhandler) { return ENTER(561, (word)session, (word)errhandler); }
#pragma weak MPI_Session_get_errhandler = PMPI_Session_get_errhandler
#pragma weak Tandem_Session_get_errhandler = PMPI_Session_get_errhandler
int PMPI_Session_get_info(MPI_Session session, MPI_Info *info_used) { return ENTER(562, (word)session, (word)info_used); }
#pragma weak MPI_Session_get_info = PMPI_Session_get_info
#pragma weak Tandem_Session_get_info = PMPI_Session_get_info
int PMPI_Session_get_nth_pset(MPI_Session session, MPI_Info info, int n, int *pset_len, char *pset_name) { return ENTER(563, (word)session, (word)info, (word)n, (word)pset_len, (word)pset_name); }
#pragma weak MPI_Session_get_nth_pset = PMPI_Session_get_nth_pset
#pragma weak Tandem_Session_get_nth_pset = PMPI_Session_get_nth_pset
int PMPI_Session_get_num_psets(MPI_Session session, MPI_Info info, int *npset_names) { return ENTER(564, (word)session, (word)info, (word)npset_names); }
#pragma weak MPI_Session_get_num_psets = PMPI_Session_get_num_psets
#pragma weak Tandem_Session_get_num_psets = PMPI_Session_get_num_psets
int PMPI_Session_get_pset_info(MPI_Session session, const char *pset_name, MPI_Info *info) { return ENTER(565, (word)session, (word)pset_name, (word)info); }
#pragma weak MPI_Session_get_pset_info = PMPI_Session_get_pset_info
#pragma weak Tandem_Session_get_pset_info = PMPI_Session_get_pset_info
int PMPI_Session_iflush_buffer(MPI_Session session, MPI_Request *request) { return ENTER(566, (word)session, (word)request); }
#pragma weak MPI_Session_iflush_buffer = PMPI_Session_iflush_buffer
#pragma weak Tandem_Session_iflush_buffer = PMPI_Session_iflush_buffer
int PMPI_Session_init(MPI_Info info, MPI_Errhandler errhandler, MPI_Session *session) { return ENTER(567, (word)info, (word)errhandler, (word)session); }
#pragma weak MPI_Session_init = PMPI_Session_init
#pragma weak Tandem_Session_init = PMPI_Session_init
int PMPI_Session_set_errhandler(MPI_Session session, MPI_Errhandler errhandler) { return ENTER(568, (word)session, (word)errhandler); }
#pragma weak MPI_Session_set_errhandler = PMPI_Session_set_errhandler
#pragma weak Tandem_Session_set_errhandler = PMPI_Session_set_errhandler
int PMPI_T_category_changed(int *update_number) { return ENTER(569, (word)update_number); }
#pragma weak MPI_T_category_changed = PMPI_T_category_changed
#pragma weak Tandem_T_category_changed = PMPI_T_category_changed
int PMPI_T_category_get_categories(int cat_index, int len, int indices[]) { return ENTER(570, (word)cat_index, (word)len, (word)indices); }
#pragma weak MPI_T_category_get_categories = PMPI_T_category_get_categories
#pragma weak Tandem_T_category_get_categories = PMPI_T_category_get_categories
int PMPI_T_category_get_cvars(int cat_index, int len, int indices[]) { return ENTER(571, (word)cat_index, (word)len, (word)indices); }
#pragma weak MPI_T_category_get_cvars = PMPI_T_category_get_cvars
#pragma weak Tandem_T_category_get_cvars = PMPI_T_category_get_cvars
int PMPI_T_category_get_events(int cat_index, int len, int indices[]) { return ENTER(572, (word)cat_index, (word)len, (word)indices); }
#pragma weak MPI_T_category_get_events = PMPI_T_category_get_events
#pragma weak Tandem_T_category_get_events = PMPI_T_category_get_events
int PMPI_T_category_get_index(const char *name, int *cat_index) { return ENTER(573, (word)name, (word)cat_index); }
#pragma weak MPI_T_category_get_index = PMPI_T_category_get_index
#pragma weak Tandem_T_category_get_index = PMPI_T_category_get_index
int PMPI_T_category_get_info(int cat_index, char *name, int *name_len, char *desc, int *desc_len, int *num_cvars, int *num_pvars, int *num_categories) { return ENTER(574, (word)cat_index, (word)name, (word)name_len, (word)desc, (word)desc_len, (word)num_cvars, (word)num_pvars, (word)num_categories); }
#pragma weak MPI_T_category_get_info = PMPI_T_category_get_info
#pragma weak Tandem_T_category_get_info = PMPI_T_category_get_info
int PMPI_T_category_get_num(int *num_cat) { return ENTER(575, (word)num_cat); }
#pragma weak MPI_T_category_get_num = PMPI_T_category_get_num
#pragma weak Tandem_T_category_get_num = PMPI_T_category_get_num
int PMPI_T_category_get_num_events(int cat_index, int *num_events) { return ENTER(576, (word)cat_index, (word)num_events); }
#pragma weak MPI_T_category_get_num_events = PMPI_T_category_get_num_events
#pragma weak Tandem_T_category_get_num_events = PMPI_T_category_get_num_events
int PMPI_T_category_get_pvars(int cat_index, int len, int indices[]) { return ENTER(577, (word)cat_index, (word)len, (word)indices); }
#pragma weak MPI_T_category_get_pvars = PMPI_T_category_get_pvars
#pragma weak Tandem_T_category_get_pvars = PMPI_T_category_get_pvars
int PMPI_T_cvar_get_index(const char *name, int *cvar_index) { return ENTER(578, (word)name, (word)cvar_index); }
#pragma weak MPI_T_cvar_get_index = PMPI_T_cvar_get_index
#pragma weak Tandem_T_cvar_get_index = PMPI_T_cvar_get_index
int PMPI_T_cvar_get_info(int cvar_index, char *name, int *name_len, int *verbosity, MPI_Datatype *datatype, MPI_T_enum *enumtype, char *desc, int *desc_len, int *bind, int *scope) { return ENTER(579, (word)cvar_index, (word)name, (word)name_len, (word)verbosity, (word)datatype, (word)enumtype, (word)desc, (word)desc_len, (word)bind, (word)scope); }
#pragma weak MPI_T_cvar_get_info = PMPI_T_cvar_get_info
#pragma weak Tandem_T_cvar_get_info = PMPI_T_cvar_get_info
int PMPI_T_cvar_get_num(int *num_cvar) { return ENTER(580, (word)num_cvar); }
#pragma weak MPI_T_cvar_get_num = PMPI_T_cvar_get_num
#pragma weak Tandem_T_cvar_get_num = PMPI_T_cvar_get_num
int PMPI_T_cvar_handle_alloc(int cvar_index, void *obj_handle, MPI_T_cvar_handle *handle, int *count) { return ENTER(581, (word)cvar_index, (word)obj_handle, (word)handle, (word)count); }
#pragma weak MPI_T_cvar_handle_alloc = PMPI_T_cvar_handle_alloc
#pragma weak Tandem_T_cvar_handle_alloc = PMPI_T_cvar_handle_alloc
int PMPI_T_cvar_handle_free(MPI_T_cvar_handle *handle) { return ENTER(582, (word)handle); }
#pragma weak MPI_T_cvar_handle_free = PMPI_T_cvar_handle_free
#pragma weak Tandem_T_cvar_handle_free = PMPI_T_cvar_handle_free
int PMPI_T_cvar_read(MPI_T_cvar_handle handle, void *buf) { return ENTER(583, (word)handle, (word)buf); }
#pragma weak MPI_T_cvar_read = PMPI_T_cvar_read
#pragma weak Tandem_T_cvar_read = PMPI_T_cvar_read
int PMPI_T_cvar_write(MPI_T_cvar_handle handle, const void *buf) { return ENTER(584, (word)handle, (word)buf); }
#pragma weak MPI_T_cvar_write = PMPI_T_cvar_write
#pragma weak Tandem_T_cvar_write = PMPI_T_cvar_write
int PMPI_T_enum_get_info(MPI_T_enum enumtype, int *num, char *name, int *name_len) { return ENTER(585, (word)enumtype, (word)num, (word)name, (word)name_len); }
#pragma weak MPI_T_enum_get_info = PMPI_T_enum_get_info
#pragma weak Tandem_T_enum_get_info = PMPI_T_enum_get_info
int PMPI_T_enum_get_item(MPI_T_enum enumtype, int indx, int *value, char *name, int *name_len) { return ENTER(586, (word)enumtype, (word)indx, (word)value, (word)name, (word)name_len); }
#pragma weak MPI_T_enum_get_item = PMPI_T_enum_get_item
#pragma weak Tandem_T_enum_get_item = PMPI_T_enum_get_item
int PMPI_T_event_callback_get_info(MPI_T_event_registration event_registration, MPI_T_cb_safety cb_safety, MPI_Info *info_used) { return ENTER(587, (word)event_registration, (word)cb_safety, (word)info_used); }
#pragma weak MPI_T_event_callback_get_info = PMPI_T_event_callback_get_info
#pragma weak Tandem_T_event_callback_get_info = PMPI_T_event_callback_get_info
int PMPI_T_event_callback_set_info(MPI_T_event_registration event_registration, MPI_T_cb_safety cb_safety, MPI_Info info) { return ENTER(588, (word)event_registration, (word)cb_safety, (word)info); }
#pragma weak MPI_T_event_callback_set_info = PMPI_T_event_callback_set_info
#pragma weak Tandem_T_event_callback_set_info = PMPI_T_event_callback_set_info
int PMPI_T_event_copy(MPI_T_event_instance event_instance, void *buffer) { return ENTER(589, (word)event_instance, (word)buffer); }
#pragma weak MPI_T_event_copy = PMPI_T_event_copy
#pragma weak Tandem_T_event_copy = PMPI_T_event_copy
int PMPI_T_event_get_index(const char *name, int *event_index) { return ENTER(590, (word)name, (word)event_index); }
#pragma weak MPI_T_event_get_index = PMPI_T_event_get_index
#pragma weak Tandem_T_event_get_index = PMPI_T_event_get_index
int PMPI_T_event_get_info(int event_index, char *name, int *name_len, int *verbosity, MPI_Datatype datatypes[], MPI_Aint displacements[], int *num_elements, MPI_T_enum *enumtype, MPI_Info *info, char *desc, int *desc_len, int *bind) { return ENTER(591, (word)event_index, (word)name, (word)name_len, (word)verbosity, (word)datatypes, (word)displacements, (word)num_elements, (word)enumtype, (word)info, (word)desc, (word)desc_len, (word)bind); }
#pragma weak MPI_T_event_get_info = PMPI_T_event_get_info
#pragma weak Tandem_T_event_get_info = PMPI_T_event_get_info
int PMPI_T_event_get_num(int *num_events) { return ENTER(592, (word)num_events); }
#pragma weak MPI_T_event_get_num = PMPI_T_event_get_num
#pragma weak Tandem_T_event_get_num = PMPI_T_event_get_num
int PMPI_T_event_get_source(MPI_T_event_instance event_instance, int *source_index) { return ENTER(593, (word)event_instance, (word)source_index); }
#pragma weak MPI_T_event_get_source = PMPI_T_event_get_source
#pragma weak Tandem_T_event_get_source = PMPI_T_event_get_source
int PMPI_T_event_get_timestamp(MPI_T_event_instance event_instance, MPI_Count *event_timestamp) { return ENTER(594, (word)event_instance, (word)event_timestamp); }
#pragma weak MPI_T_event_get_timestamp = PMPI_T_event_get_timestamp
#pragma weak Tandem_T_event_get_timestamp = PMPI_T_event_get_timestamp
int PMPI_T_event_handle_alloc(int event_index, void *obj_handle, MPI_Info info, MPI_T_event_registration *event_registration) { return ENTER(595, (word)event_index, (word)obj_handle, (word)info, (word)event_registration); }
#pragma weak MPI_T_event_handle_alloc = PMPI_T_event_handle_alloc
#pragma weak Tandem_T_event_handle_alloc = PMPI_T_event_handle_alloc
int PMPI_T_event_handle_free(MPI_T_event_registration event_registration, void *user_data, MPI_T_event_free_cb_function free_cb_function) { return ENTER(596, (word)event_registration, (word)user_data, (word)free_cb_function); }
#pragma weak MPI_T_event_handle_free = PMPI_T_event_handle_free
#pragma weak Tandem_T_event_handle_free = PMPI_T_event_handle_free
int PMPI_T_event_handle_get_info(MPI_T_event_registration event_registration, MPI_Info *info_used) { return ENTER(597, (word)event_registration, (word)info_used); }
#pragma weak MPI_T_event_handle_get_info = PMPI_T_event_handle_get_info
#pragma weak Tandem_T_event_handle_get_info = PMPI_T_event_handle_get_info
int PMPI_T_event_handle_set_info(MPI_T_event_registration event_registration, MPI_Info info) { return ENTER(598, (word)event_registration, (word)info); }
#pragma weak MPI_T_event_handle_set_info = PMPI_T_event_handle_set_info
#pragma weak Tandem_T_event_handle_set_info = PMPI_T_event_handle_set_info
int PMPI_T_event_read(MPI_T_event_instance event_instance, int element_index, void *buffer) { return ENTER(599, (word)event_instance, (word)element_index, (word)buffer); }
#pragma weak MPI_T_event_read = PMPI_T_event_read
#pragma weak Tandem_T_event_read = PMPI_T_event_read
int PMPI_T_event_register_callback(MPI_T_event_registration event_registration, MPI_T_cb_safety cb_safety, MPI_Info info, void *user_data, MPI_T_event_cb_function event_cb_function) { return ENTER(600, (word)event_registration, (word)cb_safety, (word)info, (word)user_data, (word)event_cb_function); }
#pragma weak MPI_T_event_register_callback = PMPI_T_event_register_callback
#pragma weak Tandem_T_event_register_callback = PMPI_T_event_register_callback
int PMPI_T_event_set_dropped_handler(MPI_T_event_registration event_registration, MPI_T_event_dropped_cb_function dropped_cb_function) { return ENTER(601, (word)event_registration, (word)dropped_cb_function); }
#pragma weak MPI_T_event_set_dropped_handler = PMPI_T_event_set_dropped_handler
#pragma weak Tandem_T_event_set_dropped_handler = PMPI_T_event_set_dropped_handler
int PMPI_T_finalize(void) { return ENTER(602, 0); }
#pragma weak MPI_T_finalize = PMPI_T_finalize
#pragma weak Tandem_T_finalize = PMPI_T_finalize
int PMPI_T_init_thread(int required, int *provided) { return ENTER(603, (word)required, (word)provided); }
#pragma weak MPI_T_init_thread = PMPI_T_init_thread
#pragma weak Tandem_T_init_thread = PMPI_T_init_thread
int PMPI_T_pvar_get_index(const char *name, int var_class, int *pvar_index) { return ENTER(604, (word)name, (word)var_class, (word)pvar_index); }
#pragma weak MPI_T_pvar_get_index = PMPI_T_pvar_get_index
#pragma weak Tandem_T_pvar_get_index = PMPI_T_pvar_get_index
int PMPI_T_pvar_get_info(int pvar_index, char *name, int *name_len, int *verbosity, int *var_class, MPI_Datatype *datatype, MPI_T_enum *enumtype, char *desc, int *desc_len, int *bind, int *readonly, int *continuous, int *atomic) { return ENTER(605, (word)pvar_index, (word)name, (word)name_len, (word)verbosity, (word)var_class, (word)datatype, (word)enumtype, (word)desc, (word)desc_len, (word)bind, (word)readonly, (word)continuous, (word)atomic); }
#pragma weak MPI_T_pvar_get_info = PMPI_T_pvar_get_info
#pragma weak Tandem_T_pvar_get_info = PMPI_T_pvar_get_info
int PMPI_T_pvar_get_num(int *num_pvar) { return ENTER(606, (word)num_pvar); }
#pragma weak MPI_T_pvar_get_num = PMPI_T_pvar_get_num
#pragma weak Tandem_T_pvar_get_num = PMPI_T_pvar_get_num
int PMPI_T_pvar_handle_alloc(MPI_T_pvar_session session, int pvar_index, void *obj_handle, MPI_T_pvar_handle *handle, int *count) { return ENTER(607, (word)session, (word)pvar_index, (word)obj_handle, (word)handle, (word)count); }
#pragma weak MPI_T_pvar_handle_alloc = PMPI_T_pvar_handle_alloc
#pragma weak Tandem_T_pvar_handle_alloc = PMPI_T_pvar_handle_alloc
int PMPI_T_pvar_handle_free(MPI_T_pvar_session session, MPI_T_pvar_handle *handle) { return ENTER(608, (word)session, (word)handle); }
#pragma weak MPI_T_pvar_handle_free = PMPI_T_pvar_handle_free
#pragma weak Tandem_T_pvar_handle_free = PMPI_T_pvar_handle_free
int PMPI_T_pvar_read(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *buf) { return ENTER(609, (word)session, (word)handle, (word)buf); }
#pragma weak MPI_T_pvar_read = PMPI_T_pvar_read
#pragma weak Tandem_T_pvar_read = PMPI_T_pvar_read
int PMPI_T_pvar_readreset(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *buf) { return ENTER(610, (word)session, (word)handle, (word)buf); }
#pragma weak MPI_T_pvar_readreset = PMPI_T_pvar_readreset
#pragma weak Tandem_T_pvar_readreset = PMPI_T_pvar_readreset
int PMPI_T_pvar_reset(MPI_T_pvar_session session, MPI_T_pvar_handle handle) { return ENTER(611, (word)session, (word)handle); }
#pragma weak MPI_T_pvar_reset = PMPI_T_pvar_reset
#pragma weak Tandem_T_pvar_reset = PMPI_T_pvar_reset
int PMPI_T_pvar_session_create(MPI_T_pvar_session *session) { return ENTER(612, (word)session); }
#pragma weak MPI_T_pvar_session_create = PMPI_T_pvar_session_create
#pragma weak Tandem_T_pvar_session_create = PMPI_T_pvar_session_create
int PMPI_T_pvar_session_free(MPI_T_pvar_session *session) { return ENTER(613, (word)session); }
#pragma weak MPI_T_pvar_session_free = PMPI_T_pvar_session_free
#pragma weak Tandem_T_pvar_session_free = PMPI_T_pvar_session_free
int PMPI_T_pvar_start(MPI_T_pvar_session session, MPI_T_pvar_handle handle) { return ENTER(614, (word)session, (word)handle); }
#pragma weak MPI_T_pvar_start = PMPI_T_pvar_start
#pragma weak Tandem_T_pvar_start = PMPI_T_pvar_start
int PMPI_T_pvar_stop(MPI_T_pvar_session session, MPI_T_pvar_handle handle) { return ENTER(615, (word)session, (word)handle); }
#pragma weak MPI_T_pvar_stop = PMPI_T_pvar_stop
#pragma weak Tandem_T_pvar_stop = PMPI_T_pvar_stop
int PMPI_T_pvar_write(MPI_T_pvar_session session, MPI_T_pvar_handle handle, const void *buf) { return ENTER(616, (word)session, (word)handle, (word)buf); }
#pragma weak MPI_T_pvar_write = PMPI_T_pvar_write
#pragma weak Tandem_T_pvar_write = PMPI_T_pvar_write
int PMPI_T_source_get_info(int source_index, char *name, int *name_len, char *desc, int *desc_len, MPI_T_source_order *ordering, MPI_Count *ticks_per_second, MPI_Count *max_ticks, MPI_Info *info) { return ENTER(617, (word)source_index, (word)name, (word)name_len, (word)desc, (word)desc_len, (word)ordering, (word)ticks_per_second, (word)max_ticks, (word)info); }
#pragma weak MPI_T_source_get_info = PMPI_T_source_get_info
#pragma weak Tandem_T_source_get_info = PMPI_T_source_get_info
int PMPI_T_source_get_num(int *num_sources) { return ENTER(618, (word)num_sources); }
#pragma weak MPI_T_source_get_num = PMPI_T_source_get_num
#pragma weak Tandem_T_source_get_num = PMPI_T_source_get_num
int PMPI_T_source_get_timestamp(int source_index, MPI_Count *timestamp) { return ENTER(619, (word)source_index, (word)timestamp); }
#pragma weak MPI_T_source_get_timestamp = PMPI_T_source_get_timestamp
#pragma weak Tandem_T_source_get_timestamp = PMPI_T_source_get_timestamp
int PMPI_Cart_coords(MPI_Comm comm, int rank, int maxdims, int coords[]) { return ENTER(620, (word)comm, (word)rank, (word)maxdims, (word)coords); }
#pragma weak MPI_Cart_coords = PMPI_Cart_coords
#pragma weak Tandem_Cart_coords = PMPI_Cart_coords
int PMPI_Cart_create(MPI_Comm comm_old, int ndims, const int dims[], const int periods[], int reorder, MPI_Comm *comm_cart) { return ENTER(621, (word)comm_old, (word)ndims, (word)dims, (word)periods, (word)reorder, (word)comm_cart); }
#pragma weak MPI_Cart_create = PMPI_Cart_create
#pragma weak Tandem_Cart_create = PMPI_Cart_create
int PMPI_Cart_get(MPI_Comm comm, int maxdims, int dims[], int periods[], int coords[]) { return ENTER(622, (word)comm, (word)maxdims, (word)dims, (word)periods, (word)coords); }
#pragma weak MPI_Cart_get = PMPI_Cart_get
#pragma weak Tandem_Cart_get = PMPI_Cart_get
int PMPI_Cart_map(MPI_Comm comm, int ndims, const int dims[], const int periods[], int *newrank) { return ENTER(623, (word)comm, (word)ndims, (word)dims, (word)periods, (word)newrank); }
#pragma weak MPI_Cart_map = PMPI_Cart_map
#pragma weak Tandem_Cart_map = PMPI_Cart_map
int PMPI_Cart_rank(MPI_Comm comm, const int coords[], int *rank) { return ENTER(624, (word)comm, (word)coords, (word)rank); }
#pragma weak MPI_Cart_rank = PMPI_Cart_rank
#pragma weak Tandem_Cart_rank = PMPI_Cart_rank
int PMPI_Cart_shift(MPI_Comm comm, int direction, int disp, int *rank_source, int *rank_dest) { return ENTER(625, (word)comm, (word)direction, (word)disp, (word)rank_source, (word)rank_dest); }
#pragma weak MPI_Cart_shift = PMPI_Cart_shift
#pragma weak Tandem_Cart_shift = PMPI_Cart_shift
int PMPI_Cart_sub(MPI_Comm comm, const int remain_dims[], MPI_Comm *newcomm) { return ENTER(626, (word)comm, (word)remain_dims, (word)newcomm); }
#pragma weak MPI_Cart_sub = PMPI_Cart_sub
#pragma weak Tandem_Cart_sub = PMPI_Cart_sub
int PMPI_Cartdim_get(MPI_Comm comm, int *ndims) { return ENTER(627, (word)comm, (word)ndims); }
#pragma weak MPI_Cartdim_get = PMPI_Cartdim_get
#pragma weak Tandem_Cartdim_get = PMPI_Cartdim_get
int PMPI_Dims_create(int nnodes, int ndims, int dims[]) { return ENTER(628, (word)nnodes, (word)ndims, (word)dims); }
#pragma weak MPI_Dims_create = PMPI_Dims_create
#pragma weak Tandem_Dims_create = PMPI_Dims_create
int PMPI_Dist_graph_create(MPI_Comm comm_old, int n, const int sources[], const int degrees[], const int destinations[], const int *weights, MPI_Info info, int reorder, MPI_Comm *comm_dist_graph) { return ENTER(629, (word)comm_old, (word)n, (word)sources, (word)degrees, (word)destinations, (word)weights, (word)info, (word)reorder, (word)comm_dist_graph); }
#pragma weak MPI_Dist_graph_create = PMPI_Dist_graph_create
#pragma weak Tandem_Dist_graph_create = PMPI_Dist_graph_create
int PMPI_Dist_graph_create_adjacent(MPI_Comm comm_old, int indegree, const int sources[], const int *sourceweights, int outdegree, const int destinations[], const int *destweights, MPI_Info info, int reorder, MPI_Comm *comm_dist_graph) { return ENTER(630, (word)comm_old, (word)indegree, (word)sources, (word)sourceweights, (word)outdegree, (word)destinations, (word)destweights, (word)info, (word)reorder, (word)comm_dist_graph); }
#pragma weak MPI_Dist_graph_create_adjacent = PMPI_Dist_graph_create_adjacent
#pragma weak Tandem_Dist_graph_create_adjacent = PMPI_Dist_graph_create_adjacent
int PMPI_Dist_graph_neighbors(MPI_Comm comm, int maxindegree, int sources[], int *sourceweights, int maxoutdegree, int destinations[], int *destweights) { return ENTER(631, (word)comm, (word)maxindegree, (word)sources, (word)sourceweights, (word)maxoutdegree, (word)destinations, (word)destweights); }
#pragma weak MPI_Dist_graph_neighbors = PMPI_Dist_graph_neighbors
#pragma weak Tandem_Dist_graph_neighbors = PMPI_Dist_graph_neighbors
int PMPI_Dist_graph_neighbors_count(MPI_Comm comm, int *indegree, int *outdegree, int *weighted) { return ENTER(632, (word)comm, (word)indegree, (word)outdegree, (word)weighted); }
#pragma weak MPI_Dist_graph_neighbors_count = PMPI_Dist_graph_neighbors_count
#pragma weak Tandem_Dist_graph_neighbors_count = PMPI_Dist_graph_neighbors_count
int PMPI_Graph_create(MPI_Comm comm_old, int nnodes, const int indx[], const int edges[], int reorder, MPI_Comm *comm_graph) { return ENTER(633, (word)comm_old, (word)nnodes, (word)indx, (word)edges, (word)reorder, (word)comm_graph); }
#pragma weak MPI_Graph_create = PMPI_Graph_create
#pragma weak Tandem_Graph_create = PMPI_Graph_create
int PMPI_Graph_get(MPI_Comm comm, int maxindex, int maxedges, int indx[], int edges[]) { return ENTER(634, (word)comm, (word)maxindex, (word)maxedges, (word)indx, (word)edges); }
#pragma weak MPI_Graph_get = PMPI_Graph_get
#pragma weak Tandem_Graph_get = PMPI_Graph_get
int PMPI_Graph_map(MPI_Comm comm, int nnodes, const int indx[], const int edges[], int *newrank) { return ENTER(635, (word)comm, (word)nnodes, (word)indx, (word)edges, (word)newrank); }
#pragma weak MPI_Graph_map = PMPI_Graph_map
#pragma weak Tandem_Graph_map = PMPI_Graph_map
int PMPI_Graph_neighbors(MPI_Comm comm, int rank, int maxneighbors, int neighbors[]) { return ENTER(636, (word)comm, (word)rank, (word)maxneighbors, (word)neighbors); }
#pragma weak MPI_Graph_neighbors = PMPI_Graph_neighbors
#pragma weak Tandem_Graph_neighbors = PMPI_Graph_neighbors
int PMPI_Graph_neighbors_count(MPI_Comm comm, int rank, int *nneighbors) { return ENTER(637, (word)comm, (word)rank, (word)nneighbors); }
#pragma weak MPI_Graph_neighbors_count = PMPI_Graph_neighbors_count
#pragma weak Tandem_Graph_neighbors_count = PMPI_Graph_neighbors_count
int PMPI_Graphdims_get(MPI_Comm comm, int *nnodes, int *nedges) { return ENTER(638, (word)comm, (word)nnodes, (word)nedges); }
#pragma weak MPI_Graphdims_get = PMPI_Graphdims_get
#pragma weak Tandem_Graphdims_get = PMPI_Graphdims_get
int PMPI_Topo_test(MPI_Comm comm, int *status) { return ENTER(639, (word)comm, (word)status); }
#pragma weak MPI_Topo_test = PMPI_Topo_test
#pragma weak Tandem_Topo_test = PMPI_Topo_test
int PMPI_Accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win) { if (quick_Accumulate(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win)) return MPI_SUCCESS; return ENTER(640, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win); }
#pragma weak MPI_Accumulate = PMPI_Accumulate
#pragma weak Tandem_Accumulate = PMPI_Accumulate
int PMPI_Accumulate_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win) { if (quick_Accumulate(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win)) return MPI_SUCCESS; return ENTER(641, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win); }
#pragma weak MPI_Accumulate_c = PMPI_Accumulate_c
#pragma weak Tandem_Accumulate_c = PMPI_Accumulate_c
int PMPI_Compare_and_swap(const void *origin_addr, const void *compare_addr, void *result_addr, MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Win win) { if (quick_Compare_and_swap(origin_addr, compare_addr, result_addr, datatype, target_rank, target_disp, win)) return MPI_SUCCESS; return ENTER(642, (word)origin_addr, (word)compare_addr, (word)result_addr, (word)datatype, (word)target_rank, (word)target_disp, (word)win); }
#pragma weak MPI_Compare_and_swap = PMPI_Compare_and_swap
#pragma weak Tandem_Compare_and_swap = PMPI_Compare_and_swap
int PMPI_Fetch_and_op(const void *origin_addr, void *result_addr, MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Op op, MPI_Win win) { if (quick_Fetch_and_op(origin_addr, result_addr, datatype, target_rank, target_disp, op, win)) return MPI_SUCCESS; return ENTER(643, (word)origin_addr, (word)result_addr, (word)datatype, (word)target_rank, (word)target_disp, (word)op, (word)win); }
#pragma weak MPI_Fetch_and_op = PMPI_Fetch_and_op
#pragma weak Tandem_Fetch_and_op = PMPI_Fetch_and_op
int PMPI_Get(void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win) { if (quick_Get(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win)) return MPI_SUCCESS; return ENTER(644, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win); }
#pragma weak MPI_Get = PMPI_Get
#pragma weak Tandem_Get = PMPI_Get
int PMPI_Get_c(void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Win win) { if (quick_Get(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win)) return MPI_SUCCESS; return ENTER(645, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win); }
#pragma weak MPI_Get_c = PMPI_Get_c
#pragma weak Tandem_Get_c = PMPI_Get_c
int PMPI_Get_accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, void *result_addr, int result_count, MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win) { if (quick_Get_accumulate(origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win)) return MPI_SUCCESS; return ENTER(646, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)result_addr, (word)result_count, (word)result_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win); }
#pragma weak MPI_Get_accumulate = PMPI_Get_accumulate
#pragma weak Tandem_Get_accumulate = PMPI_Get_accumulate
int PMPI_Get_accumulate_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, void *result_addr, MPI_Count result_count, MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win) { if (quick_Get_accumulate(origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win)) return MPI_SUCCESS; return ENTER(647, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)result_addr, (word)result_count, (word)result_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win); }
#pragma weak MPI_Get_accumulate_c = PMPI_Get_accumulate_c
#pragma weak Tandem_Get_accumulate_c = PMPI_Get_accumulate_c
int PMPI_Put(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win) { if (quick_Put(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win)) return MPI_SUCCESS; return ENTER(648, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win); }
#pragma weak MPI_Put = PMPI_Put
#pragma weak Tandem_Put = PMPI_Put
int PMPI_Put_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Win win) { if (quick_Put(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win)) return MPI_SUCCESS; return ENTER(649, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win); }
#pragma weak MPI_Put_c = PMPI_Put_c
#pragma weak Tandem_Put_c = PMPI_Put_c
int PMPI_Raccumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request) { if (quick_Raccumulate(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request)) return MPI_SUCCESS; return ENTER(650, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win, (word)request); }
#pragma weak MPI_Raccumulate = PMPI_Raccumulate
#pragma weak Tandem_Raccumulate = PMPI_Raccumulate
int PMPI_Raccumulate_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request) { if (quick_Raccumulate(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request)) return MPI_SUCCESS; return ENTER(651, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win, (word)request); }
#pragma weak MPI_Raccumulate_c = PMPI_Raccumulate_c
#pragma weak Tandem_Raccumulate_c = PMPI_Raccumulate_c
int PMPI_Rget(void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request) { if (quick_Rget(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request)) return MPI_SUCCESS; return ENTER(652, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win, (word)request); }
#pragma weak MPI_Rget = PMPI_Rget
#pragma weak Tandem_Rget = PMPI_Rget
int PMPI_Rget_c(void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request) { if (quick_Rget(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request)) return MPI_SUCCESS; return ENTER(653, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win, (word)request); }
#pragma weak MPI_Rget_c = PMPI_Rget_c
#pragma weak Tandem_Rget_c = PMPI_Rget_c
int PMPI_Rget_accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, void *result_addr, int result_count, MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request) { if (quick_Rget_accumulate(origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request)) return MPI_SUCCESS; return ENTER(654, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)result_addr, (word)result_count, (word)result_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win, (word)request); }
#pragma weak MPI_Rget_accumulate = PMPI_Rget_accumulate
#pragma weak Tandem_Rget_accumulate = PMPI_Rget_accumulate
int PMPI_Rget_accumulate_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, void *result_addr, MPI_Count result_count, MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request) { if (quick_Rget_accumulate(origin_addr, origin_count, origin_datatype, result_addr, result_count, result_datatype, target_rank, target_disp, target_count, target_datatype, op, win, request)) return MPI_SUCCESS; return ENTER(655, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)result_addr, (word)result_count, (word)result_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win, (word)request); }
#pragma weak MPI_Rget_accumulate_c = PMPI_Rget_accumulate_c
#pragma weak Tandem_Rget_accumulate_c = PMPI_Rget_accumulate_c
int PMPI_Rput(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request) { if (quick_Rput(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request)) return MPI_SUCCESS; return ENTER(656, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win, (word)request); }
#pragma weak MPI_Rput = PMPI_Rput
#pragma weak Tandem_Rput = PMPI_Rput
int PMPI_Rput_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request) { if (quick_Rput(origin_addr, origin_count, origin_datatype, target_rank, target_disp, target_count, target_datatype, win, request)) return MPI_SUCCESS; return ENTER(657, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win, (word)request); }
#pragma weak MPI_Rput_c = PMPI_Rput_c
#pragma weak Tandem_Rput_c = PMPI_Rput_c
int PMPI_Win_allocate(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) { return ENTER(658, (word)size, (word)disp_unit, (word)info, (word)comm, (word)baseptr, (word)win); }
#pragma weak MPI_Win_allocate = PMPI_Win_allocate
#pragma weak Tandem_Win_allocate = PMPI_Win_allocate
int PMPI_Win_allocate_c(MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) { return ENTER(659, (word)size, (word)disp_unit, (word)info, (word)comm, (word)baseptr, (word)win); }
#pragma weak MPI_Win_allocate_c = PMPI_Win_allocate_c
#pragma weak Tandem_Win_allocate_c = PMPI_Win_allocate_c
int PMPI_Win_allocate_shared(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) { return ENTER(660, (word)size, (word)disp_unit, (word)info, (word)comm, (word)baseptr, (word)win); }
#pragma weak MPI_Win_allocate_shared = PMPI_Win_allocate_shared
#pragma weak Tandem_Win_allocate_shared = PMPI_Win_allocate_shared
int PMPI_Win_allocate_shared_c(MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) { return ENTER(661, (word)size, (word)disp_unit, (word)info, (word)comm, (word)baseptr, (word)win); }
#pragma weak MPI_Win_allocate_shared_c = PMPI_Win_allocate_shared_c
#pragma weak Tandem_Win_allocate_shared_c = PMPI_Win_allocate_shared_c
int PMPI_Win_attach(MPI_Win win, void *base, MPI_Aint size) { return ENTER(662, (word)win, (word)base, (word)size); }
#pragma weak MPI_Win_attach = PMPI_Win_attach
#pragma weak Tandem_Win_attach = PMPI_Win_attach
int PMPI_Win_complete(MPI_Win win) { if (quick_Win_complete(win)) return MPI_SUCCESS; return ENTER(663, (word)win); }
#pragma weak MPI_Win_complete = PMPI_Win_complete
#pragma weak Tandem_Win_complete = PMPI_Win_complete
int PMPI_Win_create(void *base, MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, MPI_Win *win) { return ENTER(664, (word)base, (word)size, (word)disp_unit, (word)info, (word)comm, (word)win); }
#pragma weak MPI_Win_create = PMPI_Win_create
#pragma weak Tandem_Win_create = PMPI_Win_create
int PMPI_Win_create_c(void *base, MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, MPI_Win *win) { return ENTER(665, (word)base, (word)size, (word)disp_unit, (word)info, (word)comm, (word)win); }
#pragma weak MPI_Win_create_c = PMPI_Win_create_c
#pragma weak Tandem_Win_create_c = PMPI_Win_create_c
int PMPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win *win) { return ENTER(666, (word)info, (word)comm, (word)win); }
#pragma weak MPI_Win_create_dynamic = PMPI_Win_create_dynamic
#pragma weak Tandem_Win_create_dynamic = PMPI_Win_create_dynamic
int PMPI_Win_detach(MPI_Win win, const void *base) { return ENTER(667, (word)win, (word)base); }
#pragma weak MPI_Win_detach = PMPI_Win_detach
#pragma weak Tandem_Win_detach = PMPI_Win_detach
int PMPI_Win_fence(int assert, MPI_Win win) { if (quick_Win_fence(assert, win)) return MPI_SUCCESS; return ENTER(668, (word)assert, (word)win); }
#pragma weak MPI_Win_fence = PMPI_Win_fence
#pragma weak Tandem_Win_fence = PMPI_Win_fence
int PMPI_Win_flush(int rank, MPI_Win win) { if (quick_Win_flush(rank, win)) return MPI_SUCCESS; return ENTER(669, (word)rank, (word)win); }
#pragma weak MPI_Win_flush = PMPI_Win_flush
#pragma weak Tandem_Win_flush = PMPI_Win_flush
int PMPI_Win_flush_all(MPI_Win win) { if (quick_Win_flush_all(win)) return MPI_SUCCESS; return ENTER(670, (word)win); }
#pragma weak MPI_Win_flush_all = PMPI_Win_flush_all
#pragma weak Tandem_Win_flush_all = PMPI_Win_flush_all
int PMPI_Win_flush_local(int rank, MPI_Win win) { if (quick_Win_flush_local(rank, win)) return MPI_SUCCESS; return ENTER(671, (word)rank, (word)win); }
#pragma weak MPI_Win_flush_local = PMPI_Win_flush_local
#pragma weak Tandem_Win_flush_local = PMPI_Win_flush_local
int PMPI_Win_flush_local_all(MPI_Win win) { if (quick_Win_flush_local_all(win)) return MPI_SUCCESS; return ENTER(672, (word)win); }
#pragma weak MPI_Win_flush_local_all = PMPI_Win_flush_local_all
#pragma weak Tandem_Win_flush_local_all = PMPI_Win_flush_local_all
int PMPI_Win_free(MPI_Win *win) { return ENTER(673, (word)win); }
#pragma weak MPI_Win_free = PMPI_Win_free
#pragma weak Tandem_Win_free = PMPI_Win_free
int PMPI_Win_get_group(MPI_Win win, MPI_Group *group) { return ENTER(674, (word)win, (word)group); }
#pragma weak MPI_Win_get_group = PMPI_Win_get_group
#pragma weak Tandem_Win_get_group = PMPI_Win_get_group
int PMPI_Win_get_info(MPI_Win win, MPI_Info *info_used) { return ENTER(675, (word)win, (word)info_used); }
#pragma weak MPI_Win_get_info = PMPI_Win_get_info
#pragma weak Tandem_Win_get_info = PMPI_Win_get_info
int PMPI_Win_get_name(MPI_Win win, char *win_name, int *resultlen) { return ENTER(676, (word)win, (word)win_name, (word)resultlen); }
#pragma weak MPI_Win_get_name = PMPI_Win_get_name
#pragma weak Tandem_Win_get_name = PMPI_Win_get_name
int PMPI_Win_lock(int lock_type, int rank, int assert, MPI_Win win) { if (quick_Win_lock(lock_type, rank, assert, win)) return MPI_SUCCESS; return ENTER(677, (word)lock_type, (word)rank, (word)assert, (word)win); }
#pragma weak MPI_Win_lock = PMPI_Win_lock
#pragma weak Tandem_Win_lock = PMPI_Win_lock
int PMPI_Win_lock_all(int assert, MPI_Win win) { if (quick_Win_lock_all(assert, win)) return MPI_SUCCESS; return ENTER(678, (word)assert, (word)win); }
#pragma weak MPI_Win_lock_all = PMPI_Win_lock_all
#pragma weak Tandem_Win_lock_all = PMPI_Win_lock_all
int PMPI_Win_post(MPI_Group group, int assert, MPI_Win win) { if (quick_Win_post(group, assert, win)) return MPI_SUCCESS; return ENTER(679, (word)group, (word)assert, (word)win); }
#pragma weak MPI_Win_post = PMPI_Win_post
#pragma weak Tandem_Win_post = PMPI_Win_post
int PMPI_Win_set_info(MPI_Win win, MPI_Info info) { return ENTER(680, (word)win, (word)info); }
#pragma weak MPI_Win_set_info = PMPI_Win_set_info
#pragma weak Tandem_Win_set_info = PMPI_Win_set_info
int PMPI_Win_set_name(MPI_Win win, const char *win_name) { return ENTER(681, (word)win, (word)win_name); }
#pragma weak MPI_Win_set_name = PMPI_Win_set_name
#pragma weak Tandem_Win_set_name = PMPI_Win_set_name
int PMPI_Win_shared_query(MPI_Win win, int rank, MPI_Aint *size, int *disp_unit, void *baseptr) { return ENTER(682, (word)win, (word)rank, (word)size, (word)disp_unit, (word)baseptr); }
#pragma weak MPI_Win_shared_query = PMPI_Win_shared_query
#pragma weak Tandem_Win_shared_query = PMPI_Win_shared_query
int PMPI_Win_shared_query_c(MPI_Win win, int rank, MPI_Aint *size, MPI_Aint *disp_unit, void *baseptr) { return ENTER(683, (word)win, (word)rank, (word)size, (word)disp_unit, (word)baseptr); }
#pragma weak MPI_Win_shared_query_c = PMPI_Win_shared_query_c
#pragma weak Tandem_Win_shared_query_c = PMPI_Win_shared_query_c
int PMPI_Win_start(MPI_Group group, int assert, MPI_Win win) { if (quick_Win_start(group, assert, win)) return MPI_SUCCESS; return ENTER(684, (word)group, (word)assert, (word)win); }
#pragma weak MPI_Win_start = PMPI_Win_start
#pragma weak Tandem_Win_start = PMPI_Win_start
int PMPI_Win_sync(MPI_Win win) { if (quick_Win_sync(win)) return MPI_SUCCESS; return ENTER(685, (word)win); }
#pragma weak MPI_Win_sync = PMPI_Win_sync
#pragma weak Tandem_Win_sync = PMPI_Win_sync
int PMPI_Win_test(MPI_Win win, int *flag) { return ENTER(686, (word)win, (word)flag); }
#pragma weak MPI_Win_test = PMPI_Win_test
#pragma weak Tandem_Win_test = PMPI_Win_test
int PMPI_Win_unlock(int rank, MPI_Win win) { if (quick_Win_unlock(rank, win)) return MPI_SUCCESS; return ENTER(687, (word)rank, (word)win); }
#pragma weak MPI_Win_unlock = PMPI_Win_unlock
#pragma weak Tandem_Win_unlock = PMPI_Win_unlock
int PMPI_Win_unlock_all(MPI_Win win) { if (quick_Win_unlock_all(win)) return MPI_SUCCESS; return ENTER(688, (word)win); }
#pragma weak MPI_Win_unlock_all = PMPI_Win_unlock_all
#pragma weak Tandem_Win_unlock_all = PMPI_Win_unlock_all
int PMPI_Win_wait(MPI_Win win) { if (quick_Win_wait(win)) return MPI_SUCCESS; return ENTER(689, (word)win); }
#pragma weak MPI_Win_wait = PMPI_Win_wait
#pragma weak Tandem_Win_wait = PMPI_Win_wait
int PMPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *baseptr) { return ENTER(690, (word)size, (word)info, (word)baseptr); }
#pragma weak MPI_Alloc_mem = PMPI_Alloc_mem
#pragma weak Tandem_Alloc_mem = PMPI_Alloc_mem
int PMPI_Free_mem(void *base) { return ENTER(691, (word)base); }
#pragma weak MPI_Free_mem = PMPI_Free_mem
#pragma weak Tandem_Free_mem = PMPI_Free_mem
int PMPIX_Comm_ack_failed(MPI_Comm comm, int num_to_ack, int *num_acked) { return ENTER(692, (word)comm, (word)num_to_ack, (word)num_acked); }
#pragma weak MPIX_Comm_ack_failed = PMPIX_Comm_ack_failed
#pragma weak Tandem_Comm_ack_failed = PMPIX_Comm_ack_failed
int PMPIX_Comm_agree(MPI_Comm comm, int *flag) { return ENTER(693, (word)comm, (word)flag); }
#pragma weak MPIX_Comm_agree = PMPIX_Comm_agree
#pragma weak Tandem_Comm_agree = PMPIX_Comm_agree
int PMPIX_Comm_failure_ack(MPI_Comm comm) { return ENTER(694, (word)comm); }
#pragma weak MPIX_Comm_failure_ack = PMPIX_Comm_failure_ack
#pragma weak Tandem_Comm_failure_ack = PMPIX_Comm_failure_ack
int PMPIX_Comm_failure_get_acked(MPI_Comm comm, MPI_Group *failedgrp) { return ENTER(695, (word)comm, (word)failedgrp); }
#pragma weak MPIX_Comm_failure_get_acked = PMPIX_Comm_failure_get_acked
#pragma weak Tandem_Comm_failure_get_acked = PMPIX_Comm_failure_get_acked
int PMPIX_Comm_get_failed(MPI_Comm comm, MPI_Group *failedgrp) { return ENTER(696, (word)comm, (word)failedgrp); }
#pragma weak MPIX_Comm_get_failed = PMPIX_Comm_get_failed
#pragma weak Tandem_Comm_get_failed = PMPIX_Comm_get_failed
int PMPIX_Comm_iagree(MPI_Comm comm, int *flag, MPI_Request *request) { return ENTER(697, (word)comm, (word)flag, (word)request); }
#pragma weak MPIX_Comm_iagree = PMPIX_Comm_iagree
#pragma weak Tandem_Comm_iagree = PMPIX_Comm_iagree
int PMPIX_Comm_is_revoked(MPI_Comm comm, int *flag) { return ENTER(698, (word)comm, (word)flag); }
#pragma weak MPIX_Comm_is_revoked = PMPIX_Comm_is_revoked
#pragma weak Tandem_Comm_is_revoked = PMPIX_Comm_is_revoked
int PMPIX_Comm_ishrink(MPI_Comm comm, MPI_Comm *newcomm, MPI_Request *request) { return ENTER(699, (word)comm, (word)newcomm, (word)request); }
#pragma weak MPIX_Comm_ishrink = PMPIX_Comm_ishrink
#pragma weak Tandem_Comm_ishrink = PMPIX_Comm_ishrink
int PMPIX_Comm_revoke(MPI_Comm comm) { return ENTER(700, (word)comm); }
#pragma weak MPIX_Comm_revoke = PMPIX_Comm_revoke
#pragma weak Tandem_Comm_revoke = PMPIX_Comm_revoke
int PMPIX_Comm_shrink(MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(701, (word)comm, (word)newcomm); }
#pragma weak MPIX_Comm_shrink = PMPIX_Comm_shrink
#pragma weak Tandem_Comm_shrink = PMPIX_Comm_shrink
int PMPIX_Region_begin(const char *name) { return ENTER(702, (word)name); }
#pragma weak MPIX_Region_begin = PMPIX_Region_begin
#pragma weak Tandem_Region_begin = PMPIX_Region_begin
int PMPIX_Region_end(void) { return ENTER(703, 0); }
#pragma weak MPIX_Region_end = PMPIX_Region_end
#pragma weak Tandem_Region_end = PMPIX_Region_end
