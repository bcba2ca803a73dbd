// Code generated from tools/libmpi/table. DO NOT EDIT.

#include "local.h"

int PMPI_Attr_delete(MPI_Comm comm, int keyval) { return ENTER(0, (word)comm, (word)keyval); }
#pragma weak MPI_Attr_delete = PMPI_Attr_delete
int PMPI_Attr_get(MPI_Comm comm, int keyval, void *attribute_val, int *flag) { return ENTER(1, (word)comm, (word)keyval, (word)attribute_val, (word)flag); }
#pragma weak MPI_Attr_get = PMPI_Attr_get
int PMPI_Attr_put(MPI_Comm comm, int keyval, void *attribute_val) { return ENTER(2, (word)comm, (word)keyval, (word)attribute_val); }
#pragma weak MPI_Attr_put = PMPI_Attr_put
int PMPI_Comm_create_keyval(MPI_Comm_copy_attr_function *comm_copy_attr_fn, MPI_Comm_delete_attr_function *comm_delete_attr_fn, int *comm_keyval, void *extra_state) { return ENTER(3, (word)comm_copy_attr_fn, (word)comm_delete_attr_fn, (word)comm_keyval, (word)extra_state); }
#pragma weak MPI_Comm_create_keyval = PMPI_Comm_create_keyval
int PMPI_Comm_delete_attr(MPI_Comm comm, int comm_keyval) { return ENTER(4, (word)comm, (word)comm_keyval); }
#pragma weak MPI_Comm_delete_attr = PMPI_Comm_delete_attr
int PMPI_Comm_free_keyval(int *comm_keyval) { return ENTER(5, (word)comm_keyval); }
#pragma weak MPI_Comm_free_keyval = PMPI_Comm_free_keyval
int PMPI_Comm_get_attr(MPI_Comm comm, int comm_keyval, void *attribute_val, int *flag) { return ENTER(6, (word)comm, (word)comm_keyval, (word)attribute_val, (word)flag); }
#pragma weak MPI_Comm_get_attr = PMPI_Comm_get_attr
int PMPI_Comm_set_attr(MPI_Comm comm, int comm_keyval, void *attribute_val) { return ENTER(7, (word)comm, (word)comm_keyval, (word)attribute_val); }
#pragma weak MPI_Comm_set_attr = PMPI_Comm_set_attr
int PMPI_Keyval_create(MPI_Copy_function *copy_fn, MPI_Delete_function *delete_fn, int *keyval, void *extra_state) { return ENTER(8, (word)copy_fn, (word)delete_fn, (word)keyval, (word)extra_state); }
#pragma weak MPI_Keyval_create = PMPI_Keyval_create
int PMPI_Keyval_free(int *keyval) { return ENTER(9, (word)keyval); }
#pragma weak MPI_Keyval_free = PMPI_Keyval_free
int PMPI_Type_create_keyval(MPI_Type_copy_attr_function *type_copy_attr_fn, MPI_Type_delete_attr_function *type_delete_attr_fn, int *type_keyval, void *extra_state) { return ENTER(10, (word)type_copy_attr_fn, (word)type_delete_attr_fn, (word)type_keyval, (word)extra_state); }
#pragma weak MPI_Type_create_keyval = PMPI_Type_create_keyval
int PMPI_Type_delete_attr(MPI_Datatype datatype, int type_keyval) { return ENTER(11, (word)datatype, (word)type_keyval); }
#pragma weak MPI_Type_delete_attr = PMPI_Type_delete_attr
int PMPI_Type_free_keyval(int *type_keyval) { return ENTER(12, (word)type_keyval); }
#pragma weak MPI_Type_free_keyval = PMPI_Type_free_keyval
int PMPI_Type_get_attr(MPI_Datatype datatype, int type_keyval, void *attribute_val, int *flag) { return ENTER(13, (word)datatype, (word)type_keyval, (word)attribute_val, (word)flag); }
#pragma weak MPI_Type_get_attr = PMPI_Type_get_attr
int PMPI_Type_set_attr(MPI_Datatype datatype, int type_keyval, void *attribute_val) { return ENTER(14, (word)datatype, (word)type_keyval, (word)attribute_val); }
#pragma weak MPI_Type_set_attr = PMPI_Type_set_attr
int PMPI_Win_create_keyval(MPI_Win_copy_attr_function *win_copy_attr_fn, MPI_Win_delete_attr_function *win_delete_attr_fn, int *win_keyval, void *extra_state) { return ENTER(15, (word)win_copy_attr_fn, (word)win_delete_attr_fn, (word)win_keyval, (word)extra_state); }
#pragma weak MPI_Win_create_keyval = PMPI_Win_create_keyval
int PMPI_Win_delete_attr(MPI_Win win, int win_keyval) { return ENTER(16, (word)win, (word)win_keyval); }
#pragma weak MPI_Win_delete_attr = PMPI_Win_delete_attr
int PMPI_Win_free_keyval(int *win_keyval) { return ENTER(17, (word)win_keyval); }
#pragma weak MPI_Win_free_keyval = PMPI_Win_free_keyval
int PMPI_Win_get_attr(MPI_Win win, int win_keyval, void *attribute_val, int *flag) { return ENTER(18, (word)win, (word)win_keyval, (word)attribute_val, (word)flag); }
#pragma weak MPI_Win_get_attr = PMPI_Win_get_attr
int PMPI_Win_set_attr(MPI_Win win, int win_keyval, void *attribute_val) { return ENTER(19, (word)win, (word)win_keyval, (word)attribute_val); }
#pragma weak MPI_Win_set_attr = PMPI_Win_set_attr
int PMPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(20, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Allgather = PMPI_Allgather
int PMPI_Allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(21, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Allgather_c = PMPI_Allgather_c
int PMPI_Allgather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(22, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allgather_init = PMPI_Allgather_init
int PMPI_Allgather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(23, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allgather_init_c = PMPI_Allgather_init_c
int PMPI_Allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(24, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm); }
#pragma weak MPI_Allgatherv = PMPI_Allgatherv
int PMPI_Allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(25, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm); }
#pragma weak MPI_Allgatherv_c = PMPI_Allgatherv_c
int PMPI_Allgatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(26, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allgatherv_init = PMPI_Allgatherv_init
int PMPI_Allgatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(27, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allgatherv_init_c = PMPI_Allgatherv_init_c
int PMPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(28, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Allreduce = PMPI_Allreduce
int PMPI_Allreduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(29, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Allreduce_c = PMPI_Allreduce_c
int PMPI_Allreduce_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(30, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allreduce_init = PMPI_Allreduce_init
int PMPI_Allreduce_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(31, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Allreduce_init_c = PMPI_Allreduce_init_c
int PMPI_Alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(32, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Alltoall = PMPI_Alltoall
int PMPI_Alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(33, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Alltoall_c = PMPI_Alltoall_c
int PMPI_Alltoall_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(34, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoall_init = PMPI_Alltoall_init
int PMPI_Alltoall_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(35, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoall_init_c = PMPI_Alltoall_init_c
int PMPI_Alltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(36, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm); }
#pragma weak MPI_Alltoallv = PMPI_Alltoallv
int PMPI_Alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(37, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm); }
#pragma weak MPI_Alltoallv_c = PMPI_Alltoallv_c
int PMPI_Alltoallv_init(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(38, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoallv_init = PMPI_Alltoallv_init
int PMPI_Alltoallv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(39, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoallv_init_c = PMPI_Alltoallv_init_c
int PMPI_Alltoallw(const void *sendbuf, const int sendcounts[], const int sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(40, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm); }
#pragma weak MPI_Alltoallw = PMPI_Alltoallw
int PMPI_Alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(41, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm); }
#pragma weak MPI_Alltoallw_c = PMPI_Alltoallw_c
int PMPI_Alltoallw_init(const void *sendbuf, const int sendcounts[], const int sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(42, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoallw_init = PMPI_Alltoallw_init
int PMPI_Alltoallw_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(43, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Alltoallw_init_c = PMPI_Alltoallw_init_c
int PMPI_Barrier(MPI_Comm comm) { return ENTER(44, (word)comm); }
#pragma weak MPI_Barrier = PMPI_Barrier
int PMPI_Barrier_init(MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(45, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Barrier_init = PMPI_Barrier_init
int PMPI_Bcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm) { return ENTER(46, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm); }
#pragma weak MPI_Bcast = PMPI_Bcast
int PMPI_Bcast_c(void *buffer, MPI_Count count, MPI_Datatype datatype, int root, MPI_Comm comm) { return ENTER(47, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm); }
#pragma weak MPI_Bcast_c = PMPI_Bcast_c
int PMPI_Bcast_init(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(48, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Bcast_init = PMPI_Bcast_init
int PMPI_Bcast_init_c(void *buffer, MPI_Count count, MPI_Datatype datatype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(49, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Bcast_init_c = PMPI_Bcast_init_c
int PMPI_Exscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(50, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Exscan = PMPI_Exscan
int PMPI_Exscan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(51, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Exscan_c = PMPI_Exscan_c
int PMPI_Exscan_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(52, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Exscan_init = PMPI_Exscan_init
int PMPI_Exscan_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(53, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Exscan_init_c = PMPI_Exscan_init_c
int PMPI_Gather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(54, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Gather = PMPI_Gather
int PMPI_Gather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(55, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Gather_c = PMPI_Gather_c
int PMPI_Gather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(56, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Gather_init = PMPI_Gather_init
int PMPI_Gather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(57, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Gather_init_c = PMPI_Gather_init_c
int PMPI_Gatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(58, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Gatherv = PMPI_Gatherv
int PMPI_Gatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(59, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Gatherv_c = PMPI_Gatherv_c
int PMPI_Gatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(60, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Gatherv_init = PMPI_Gatherv_init
int PMPI_Gatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(61, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Gatherv_init_c = PMPI_Gatherv_init_c
int PMPI_Iallgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(62, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Iallgather = PMPI_Iallgather
int PMPI_Iallgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(63, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Iallgather_c = PMPI_Iallgather_c
int PMPI_Iallgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(64, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Iallgatherv = PMPI_Iallgatherv
int PMPI_Iallgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(65, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Iallgatherv_c = PMPI_Iallgatherv_c
int PMPI_Iallreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(66, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iallreduce = PMPI_Iallreduce
int PMPI_Iallreduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(67, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iallreduce_c = PMPI_Iallreduce_c
int PMPI_Ialltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(68, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ialltoall = PMPI_Ialltoall
int PMPI_Ialltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(69, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ialltoall_c = PMPI_Ialltoall_c
int PMPI_Ialltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(70, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ialltoallv = PMPI_Ialltoallv
int PMPI_Ialltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(71, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ialltoallv_c = PMPI_Ialltoallv_c
int PMPI_Ialltoallw(const void *sendbuf, const int sendcounts[], const int sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(72, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)request); }
#pragma weak MPI_Ialltoallw = PMPI_Ialltoallw
int PMPI_Ialltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(73, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)request); }
#pragma weak MPI_Ialltoallw_c = PMPI_Ialltoallw_c
int PMPI_Ibarrier(MPI_Comm comm, MPI_Request *request) { return ENTER(74, (word)comm, (word)request); }
#pragma weak MPI_Ibarrier = PMPI_Ibarrier
int PMPI_Ibcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(75, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Ibcast = PMPI_Ibcast
int PMPI_Ibcast_c(void *buffer, MPI_Count count, MPI_Datatype datatype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(76, (word)buffer, (word)count, (word)datatype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Ibcast_c = PMPI_Ibcast_c
int PMPI_Iexscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(77, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iexscan = PMPI_Iexscan
int PMPI_Iexscan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(78, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iexscan_c = PMPI_Iexscan_c
int PMPI_Igather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(79, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Igather = PMPI_Igather
int PMPI_Igather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(80, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Igather_c = PMPI_Igather_c
int PMPI_Igatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(81, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Igatherv = PMPI_Igatherv
int PMPI_Igatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(82, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Igatherv_c = PMPI_Igatherv_c
int PMPI_Ineighbor_allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(83, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_allgather = PMPI_Ineighbor_allgather
int PMPI_Ineighbor_allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(84, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_allgather_c = PMPI_Ineighbor_allgather_c
int PMPI_Ineighbor_allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(85, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_allgatherv = PMPI_Ineighbor_allgatherv
int PMPI_Ineighbor_allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(86, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_allgatherv_c = PMPI_Ineighbor_allgatherv_c
int PMPI_Ineighbor_alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(87, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoall = PMPI_Ineighbor_alltoall
int PMPI_Ineighbor_alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(88, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoall_c = PMPI_Ineighbor_alltoall_c
int PMPI_Ineighbor_alltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(89, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoallv = PMPI_Ineighbor_alltoallv
int PMPI_Ineighbor_alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(90, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoallv_c = PMPI_Ineighbor_alltoallv_c
int PMPI_Ineighbor_alltoallw(const void *sendbuf, const int sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(91, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoallw = PMPI_Ineighbor_alltoallw
int PMPI_Ineighbor_alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(92, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)request); }
#pragma weak MPI_Ineighbor_alltoallw_c = PMPI_Ineighbor_alltoallw_c
int PMPI_Ireduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(93, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Ireduce = PMPI_Ireduce
int PMPI_Ireduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(94, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Ireduce_c = PMPI_Ireduce_c
int PMPI_Ireduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(95, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Ireduce_scatter = PMPI_Ireduce_scatter
int PMPI_Ireduce_scatter_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(96, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Ireduce_scatter_c = PMPI_Ireduce_scatter_c
int PMPI_Ireduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(97, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Ireduce_scatter_block = PMPI_Ireduce_scatter_block
int PMPI_Ireduce_scatter_block_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(98, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Ireduce_scatter_block_c = PMPI_Ireduce_scatter_block_c
int PMPI_Iscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(99, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iscan = PMPI_Iscan
int PMPI_Iscan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(100, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)request); }
#pragma weak MPI_Iscan_c = PMPI_Iscan_c
int PMPI_Iscatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(101, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Iscatter = PMPI_Iscatter
int PMPI_Iscatter_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(102, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Iscatter_c = PMPI_Iscatter_c
int PMPI_Iscatterv(const void *sendbuf, const int sendcounts[], const int displs[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(103, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Iscatterv = PMPI_Iscatterv
int PMPI_Iscatterv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint displs[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(104, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)request); }
#pragma weak MPI_Iscatterv_c = PMPI_Iscatterv_c
int PMPI_Neighbor_allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(105, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_allgather = PMPI_Neighbor_allgather
int PMPI_Neighbor_allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(106, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_allgather_c = PMPI_Neighbor_allgather_c
int PMPI_Neighbor_allgather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(107, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_allgather_init = PMPI_Neighbor_allgather_init
int PMPI_Neighbor_allgather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(108, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_allgather_init_c = PMPI_Neighbor_allgather_init_c
int PMPI_Neighbor_allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(109, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_allgatherv = PMPI_Neighbor_allgatherv
int PMPI_Neighbor_allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(110, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_allgatherv_c = PMPI_Neighbor_allgatherv_c
int PMPI_Neighbor_allgatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(111, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_allgatherv_init = PMPI_Neighbor_allgatherv_init
int PMPI_Neighbor_allgatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(112, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)displs, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_allgatherv_init_c = PMPI_Neighbor_allgatherv_init_c
int PMPI_Neighbor_alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(113, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_alltoall = PMPI_Neighbor_alltoall
int PMPI_Neighbor_alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(114, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_alltoall_c = PMPI_Neighbor_alltoall_c
int PMPI_Neighbor_alltoall_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(115, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoall_init = PMPI_Neighbor_alltoall_init
int PMPI_Neighbor_alltoall_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(116, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoall_init_c = PMPI_Neighbor_alltoall_init_c
int PMPI_Neighbor_alltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(117, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_alltoallv = PMPI_Neighbor_alltoallv
int PMPI_Neighbor_alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(118, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm); }
#pragma weak MPI_Neighbor_alltoallv_c = PMPI_Neighbor_alltoallv_c
int PMPI_Neighbor_alltoallv_init(const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(119, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoallv_init = PMPI_Neighbor_alltoallv_init
int PMPI_Neighbor_alltoallv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(120, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtype, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtype, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoallv_init_c = PMPI_Neighbor_alltoallv_init_c
int PMPI_Neighbor_alltoallw(const void *sendbuf, const int sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(121, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm); }
#pragma weak MPI_Neighbor_alltoallw = PMPI_Neighbor_alltoallw
int PMPI_Neighbor_alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(122, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm); }
#pragma weak MPI_Neighbor_alltoallw_c = PMPI_Neighbor_alltoallw_c
int PMPI_Neighbor_alltoallw_init(const void *sendbuf, const int sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(123, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoallw_init = PMPI_Neighbor_alltoallw_init
int PMPI_Neighbor_alltoallw_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(124, (word)sendbuf, (word)sendcounts, (word)sdispls, (word)sendtypes, (word)recvbuf, (word)recvcounts, (word)rdispls, (word)recvtypes, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Neighbor_alltoallw_init_c = PMPI_Neighbor_alltoallw_init_c
int PMPI_Reduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm) { return ENTER(125, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm); }
#pragma weak MPI_Reduce = PMPI_Reduce
int PMPI_Reduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm) { return ENTER(126, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm); }
#pragma weak MPI_Reduce_c = PMPI_Reduce_c
int PMPI_Reduce_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(127, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_init = PMPI_Reduce_init
int PMPI_Reduce_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(128, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_init_c = PMPI_Reduce_init_c
int PMPI_Reduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(129, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Reduce_scatter = PMPI_Reduce_scatter
int PMPI_Reduce_scatter_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(130, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Reduce_scatter_c = PMPI_Reduce_scatter_c
int PMPI_Reduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(131, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Reduce_scatter_block = PMPI_Reduce_scatter_block
int PMPI_Reduce_scatter_block_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(132, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Reduce_scatter_block_c = PMPI_Reduce_scatter_block_c
int PMPI_Reduce_scatter_block_init(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(133, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_scatter_block_init = PMPI_Reduce_scatter_block_init
int PMPI_Reduce_scatter_block_init_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(134, (word)sendbuf, (word)recvbuf, (word)recvcount, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_scatter_block_init_c = PMPI_Reduce_scatter_block_init_c
int PMPI_Reduce_scatter_init(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(135, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_scatter_init = PMPI_Reduce_scatter_init
int PMPI_Reduce_scatter_init_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(136, (word)sendbuf, (word)recvbuf, (word)recvcounts, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Reduce_scatter_init_c = PMPI_Reduce_scatter_init_c
int PMPI_Scan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(137, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Scan = PMPI_Scan
int PMPI_Scan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) { return ENTER(138, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm); }
#pragma weak MPI_Scan_c = PMPI_Scan_c
int PMPI_Scan_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(139, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scan_init = PMPI_Scan_init
int PMPI_Scan_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(140, (word)sendbuf, (word)recvbuf, (word)count, (word)datatype, (word)op, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scan_init_c = PMPI_Scan_init_c
int PMPI_Scatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(141, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Scatter = PMPI_Scatter
int PMPI_Scatter_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(142, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Scatter_c = PMPI_Scatter_c
int PMPI_Scatter_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(143, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scatter_init = PMPI_Scatter_init
int PMPI_Scatter_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(144, (word)sendbuf, (word)sendcount, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scatter_init_c = PMPI_Scatter_init_c
int PMPI_Scatterv(const void *sendbuf, const int sendcounts[], const int displs[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(145, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Scatterv = PMPI_Scatterv
int PMPI_Scatterv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint displs[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(146, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm); }
#pragma weak MPI_Scatterv_c = PMPI_Scatterv_c
int PMPI_Scatterv_init(const void *sendbuf, const int sendcounts[], const int displs[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(147, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scatterv_init = PMPI_Scatterv_init
int PMPI_Scatterv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint displs[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(148, (word)sendbuf, (word)sendcounts, (word)displs, (word)sendtype, (word)recvbuf, (word)recvcount, (word)recvtype, (word)root, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Scatterv_init_c = PMPI_Scatterv_init_c
int PMPI_Comm_compare(MPI_Comm comm1, MPI_Comm comm2, int *result) { return ENTER(149, (word)comm1, (word)comm2, (word)result); }
#pragma weak MPI_Comm_compare = PMPI_Comm_compare
int PMPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *newcomm) { return ENTER(150, (word)comm, (word)group, (word)newcomm); }
#pragma weak MPI_Comm_create = PMPI_Comm_create
int PMPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *newcomm) { return ENTER(151, (word)comm, (word)group, (word)tag, (word)newcomm); }
#pragma weak MPI_Comm_create_group = PMPI_Comm_create_group
int PMPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(152, (word)comm, (word)newcomm); }
#pragma weak MPI_Comm_dup = PMPI_Comm_dup
int PMPI_Comm_dup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm) { return ENTER(153, (word)comm, (word)info, (word)newcomm); }
#pragma weak MPI_Comm_dup_with_info = PMPI_Comm_dup_with_info
int PMPI_Comm_free(MPI_Comm *comm) { return ENTER(154, (word)comm); }
#pragma weak MPI_Comm_free = PMPI_Comm_free
int PMPI_Comm_get_info(MPI_Comm comm, MPI_Info *info_used) { return ENTER(155, (word)comm, (word)info_used); }
#pragma weak MPI_Comm_get_info = PMPI_Comm_get_info
int PMPI_Comm_get_name(MPI_Comm comm, char *comm_name, int *resultlen) { return ENTER(156, (word)comm, (word)comm_name, (word)resultlen); }
#pragma weak MPI_Comm_get_name = PMPI_Comm_get_name
int PMPI_Comm_group(MPI_Comm comm, MPI_Group *group) { return ENTER(157, (word)comm, (word)group); }
#pragma weak MPI_Comm_group = PMPI_Comm_group
int PMPI_Comm_idup(MPI_Comm comm, MPI_Comm *newcomm, MPI_Request *request) { return ENTER(158, (word)comm, (word)newcomm, (word)request); }
#pragma weak MPI_Comm_idup = PMPI_Comm_idup
int PMPI_Comm_idup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm, MPI_Request *request) { return ENTER(159, (word)comm, (word)info, (word)newcomm, (word)request); }
#pragma weak MPI_Comm_idup_with_info = PMPI_Comm_idup_with_info
int PMPI_Comm_rank(MPI_Comm comm, int *rank) { if (quick_Comm_rank(comm, rank)) return MPI_SUCCESS; return ENTER(160, (word)comm, (word)rank); }
#pragma weak MPI_Comm_rank = PMPI_Comm_rank
int PMPI_Comm_remote_group(MPI_Comm comm, MPI_Group *group) { return ENTER(161, (word)comm, (word)group); }
#pragma weak MPI_Comm_remote_group = PMPI_Comm_remote_group
int PMPI_Comm_remote_size(MPI_Comm comm, int *size) { return ENTER(162, (word)comm, (word)size); }
#pragma weak MPI_Comm_remote_size = PMPI_Comm_remote_size
int PMPI_Comm_set_info(MPI_Comm comm, MPI_Info info) { return ENTER(163, (word)comm, (word)info); }
#pragma weak MPI_Comm_set_info = PMPI_Comm_set_info
int PMPI_Comm_set_name(MPI_Comm comm, const char *comm_name) { return ENTER(164, (word)comm, (word)comm_name); }
#pragma weak MPI_Comm_set_name = PMPI_Comm_set_name
int PMPI_Comm_size(MPI_Comm comm, int *size) { if (quick_Comm_size(comm, size)) return MPI_SUCCESS; return ENTER(165, (word)comm, (word)size); }
#pragma weak MPI_Comm_size = PMPI_Comm_size
int PMPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *newcomm) { return ENTER(166, (word)comm, (word)color, (word)key, (word)newcomm); }
#pragma weak MPI_Comm_split = PMPI_Comm_split
int PMPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm) { return ENTER(167, (word)comm, (word)split_type, (word)key, (word)info, (word)newcomm); }
#pragma weak MPI_Comm_split_type = PMPI_Comm_split_type
int PMPI_Comm_test_inter(MPI_Comm comm, int *flag) { return ENTER(168, (word)comm, (word)flag); }
#pragma weak MPI_Comm_test_inter = PMPI_Comm_test_inter
int PMPI_Intercomm_create(MPI_Comm local_comm, int local_leader, MPI_Comm peer_comm, int remote_leader, int tag, MPI_Comm *newintercomm) { return ENTER(169, (word)local_comm, (word)local_leader, (word)peer_comm, (word)remote_leader, (word)tag, (word)newintercomm); }
#pragma weak MPI_Intercomm_create = PMPI_Intercomm_create
int PMPI_Intercomm_merge(MPI_Comm intercomm, int high, MPI_Comm *newintracomm) { return ENTER(170, (word)intercomm, (word)high, (word)newintracomm); }
#pragma weak MPI_Intercomm_merge = PMPI_Intercomm_merge
int PMPI_Comm_create_from_group(MPI_Group group, const char *stringtag, MPI_Info info, MPI_Errhandler errhandler, MPI_Comm *newcomm) { return ENTER(171, (word)group, (word)stringtag, (word)info, (word)errhandler, (word)newcomm); }
#pragma weak MPI_Comm_create_from_group = PMPI_Comm_create_from_group
int PMPI_Intercomm_create_from_groups(MPI_Group local_group, int local_leader, MPI_Group remote_group, int remote_leader, const char *stringtag, MPI_Info info, MPI_Errhandler errhandler, MPI_Comm *newintercomm) { return ENTER(172, (word)local_group, (word)local_leader, (word)remote_group, (word)remote_leader, (word)stringtag, (word)info, (word)errhandler, (word)newintercomm); }
#pragma weak MPI_Intercomm_create_from_groups = PMPI_Intercomm_create_from_groups
int PMPI_Get_address(const void *location, MPI_Aint *address) { return ENTER(173, (word)location, (word)address); }
#pragma weak MPI_Get_address = PMPI_Get_address
int PMPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize, int *position, MPI_Comm comm) { return ENTER(174, (word)inbuf, (word)incount, (word)datatype, (word)outbuf, (word)outsize, (word)position, (word)comm); }
#pragma weak MPI_Pack = PMPI_Pack
int PMPI_Pack_c(const void *inbuf, MPI_Count incount, MPI_Datatype datatype, void *outbuf, MPI_Count outsize, MPI_Count *position, MPI_Comm comm) { return ENTER(175, (word)inbuf, (word)incount, (word)datatype, (word)outbuf, (word)outsize, (word)position, (word)comm); }
#pragma weak MPI_Pack_c = PMPI_Pack_c
int PMPI_Pack_external(const char *datarep, const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, MPI_Aint outsize, MPI_Aint *position) { return ENTER(176, (word)datarep, (word)inbuf, (word)incount, (word)datatype, (word)outbuf, (word)outsize, (word)position); }
#pragma weak MPI_Pack_external = PMPI_Pack_external
int PMPI_Pack_external_c(const char *datarep, const void *inbuf, MPI_Count incount, MPI_Datatype datatype, void *outbuf, MPI_Count outsize, MPI_Count *position) { return ENTER(177, (word)datarep, (word)inbuf, (word)incount, (word)datatype, (word)outbuf, (word)outsize, (word)position); }
#pragma weak MPI_Pack_external_c = PMPI_Pack_external_c
int PMPI_Pack_external_size(const char *datarep, int incount, MPI_Datatype datatype, MPI_Aint *size) { return ENTER(178, (word)datarep, (word)incount, (word)datatype, (word)size); }
#pragma weak MPI_Pack_external_size = PMPI_Pack_external_size
int PMPI_Pack_external_size_c(const char *datarep, MPI_Count incount, MPI_Datatype datatype, MPI_Count *size) { return ENTER(179, (word)datarep, (word)incount, (word)datatype, (word)size); }
#pragma weak MPI_Pack_external_size_c = PMPI_Pack_external_size_c
int PMPI_Pack_size(int incount, MPI_Datatype datatype, MPI_Comm comm, int *size) { return ENTER(180, (word)incount, (word)datatype, (word)comm, (word)size); }
#pragma weak MPI_Pack_size = PMPI_Pack_size
int PMPI_Pack_size_c(MPI_Count incount, MPI_Datatype datatype, MPI_Comm comm, MPI_Count *size) { return ENTER(181, (word)incount, (word)datatype, (word)comm, (word)size); }
#pragma weak MPI_Pack_size_c = PMPI_Pack_size_c
int PMPI_Type_commit(MPI_Datatype *datatype) { return ENTER(182, (word)datatype); }
#pragma weak MPI_Type_commit = PMPI_Type_commit
int PMPI_Type_contiguous(int count, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(183, (word)count, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_contiguous = PMPI_Type_contiguous
int PMPI_Type_contiguous_c(MPI_Count count, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(184, (word)count, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_contiguous_c = PMPI_Type_contiguous_c
int PMPI_Type_create_darray(int size, int rank, int ndims, const int gsizes[], const int distribs[], const int dargs[], const int psizes[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(185, (word)size, (word)rank, (word)ndims, (word)gsizes, (word)distribs, (word)dargs, (word)psizes, (word)order, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_darray = PMPI_Type_create_darray
int PMPI_Type_create_darray_c(int size, int rank, int ndims, const MPI_Count gsizes[], const int distribs[], const int dargs[], const int psizes[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(186, (word)size, (word)rank, (word)ndims, (word)gsizes, (word)distribs, (word)dargs, (word)psizes, (word)order, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_darray_c = PMPI_Type_create_darray_c
int PMPI_Type_create_f90_complex(int p, int r, MPI_Datatype *newtype) { return ENTER(187, (word)p, (word)r, (word)newtype); }
#pragma weak MPI_Type_create_f90_complex = PMPI_Type_create_f90_complex
int PMPI_Type_create_f90_integer(int r, MPI_Datatype *newtype) { return ENTER(188, (word)r, (word)newtype); }
#pragma weak MPI_Type_create_f90_integer = PMPI_Type_create_f90_integer
int PMPI_Type_create_f90_real(int p, int r, MPI_Datatype *newtype) { return ENTER(189, (word)p, (word)r, (word)newtype); }
#pragma weak MPI_Type_create_f90_real = PMPI_Type_create_f90_real
int PMPI_Type_create_hindexed(int count, const int blocklengths[], const MPI_Aint displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(190, (word)count, (word)blocklengths, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hindexed = PMPI_Type_create_hindexed
int PMPI_Type_create_hindexed_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(191, (word)count, (word)blocklengths, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hindexed_c = PMPI_Type_create_hindexed_c
int PMPI_Type_create_hindexed_block(int count, int blocklength, const MPI_Aint displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(192, (word)count, (word)blocklength, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hindexed_block = PMPI_Type_create_hindexed_block
int PMPI_Type_create_hindexed_block_c(MPI_Count count, MPI_Count blocklength, const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(193, (word)count, (word)blocklength, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hindexed_block_c = PMPI_Type_create_hindexed_block_c
int PMPI_Type_create_hvector(int count, int blocklength, MPI_Aint stride, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(194, (word)count, (word)blocklength, (word)stride, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hvector = PMPI_Type_create_hvector
int PMPI_Type_create_hvector_c(MPI_Count count, MPI_Count blocklength, MPI_Count stride, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(195, (word)count, (word)blocklength, (word)stride, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_hvector_c = PMPI_Type_create_hvector_c
int PMPI_Type_create_indexed_block(int count, int blocklength, const int displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(196, (word)count, (word)blocklength, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_indexed_block = PMPI_Type_create_indexed_block
int PMPI_Type_create_indexed_block_c(MPI_Count count, MPI_Count blocklength, const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(197, (word)count, (word)blocklength, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_indexed_block_c = PMPI_Type_create_indexed_block_c
int PMPI_Type_create_resized(MPI_Datatype oldtype, MPI_Aint lb, MPI_Aint extent, MPI_Datatype *newtype) { return ENTER(198, (word)oldtype, (word)lb, (word)extent, (word)newtype); }
#pragma weak MPI_Type_create_resized = PMPI_Type_create_resized
int PMPI_Type_create_resized_c(MPI_Datatype oldtype, MPI_Count lb, MPI_Count extent, MPI_Datatype *newtype) { return ENTER(199, (word)oldtype, (word)lb, (word)extent, (word)newtype); }
#pragma weak MPI_Type_create_resized_c = PMPI_Type_create_resized_c
int PMPI_Type_create_struct(int count, const int blocklengths[], const MPI_Aint displacements[], const MPI_Datatype types[], MPI_Datatype *newtype) { return ENTER(200, (word)count, (word)blocklengths, (word)displacements, (word)types, (word)newtype); }
#pragma weak MPI_Type_create_struct = PMPI_Type_create_struct
int PMPI_Type_create_struct_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], const MPI_Datatype types[], MPI_Datatype *newtype) { return ENTER(201, (word)count, (word)blocklengths, (word)displacements, (word)types, (word)newtype); }
#pragma weak MPI_Type_create_struct_c = PMPI_Type_create_struct_c
int PMPI_Type_create_subarray(int ndims, const int sizes[], const int subsizes[], const int starts[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(202, (word)ndims, (word)sizes, (word)subsizes, (word)starts, (word)order, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_subarray = PMPI_Type_create_subarray
int PMPI_Type_create_subarray_c(int ndims, const MPI_Count sizes[], const MPI_Count subsizes[], const MPI_Count starts[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(203, (word)ndims, (word)sizes, (word)subsizes, (word)starts, (word)order, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_create_subarray_c = PMPI_Type_create_subarray_c
int PMPI_Type_dup(MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(204, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_dup = PMPI_Type_dup
int PMPI_Type_free(MPI_Datatype *datatype) { return ENTER(205, (word)datatype); }
#pragma weak MPI_Type_free = PMPI_Type_free
int PMPI_Type_get_contents(MPI_Datatype datatype, int max_integers, int max_addresses, int max_datatypes, int integers[], MPI_Aint addresses[], MPI_Datatype datatypes[]) { return ENTER(206, (word)datatype, (word)max_integers, (word)max_addresses, (word)max_datatypes, (word)integers, (word)addresses, (word)datatypes); }
#pragma weak MPI_Type_get_contents = PMPI_Type_get_contents
int PMPI_Type_get_contents_c(MPI_Datatype datatype, MPI_Count max_integers, MPI_Count max_addresses, MPI_Count max_large_counts, MPI_Count max_datatypes, int integers[], MPI_Aint addresses[], MPI_Count large_counts[], MPI_Datatype datatypes[]) { return ENTER(207, (word)datatype, (word)max_integers, (word)max_addresses, (word)max_large_counts, (word)max_datatypes, (word)integers, (word)addresses, (word)large_counts, (word)datatypes); }
#pragma weak MPI_Type_get_contents_c = PMPI_Type_get_contents_c
int PMPI_Type_get_envelope(MPI_Datatype datatype, int *num_integers, int *num_addresses, int *num_datatypes, int *combiner) { return ENTER(208, (word)datatype, (word)num_integers, (word)num_addresses, (word)num_datatypes, (word)combiner); }
#pragma weak MPI_Type_get_envelope = PMPI_Type_get_envelope
int PMPI_Type_get_envelope_c(MPI_Datatype datatype, MPI_Count *num_integers, MPI_Count *num_addresses, MPI_Count *num_large_counts, MPI_Count *num_datatypes, int *combiner) { return ENTER(209, (word)datatype, (word)num_integers, (word)num_addresses, (word)num_large_counts, (word)num_datatypes, (word)combiner); }
#pragma weak MPI_Type_get_envelope_c = PMPI_Type_get_envelope_c
int PMPI_Type_get_extent(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent) { return ENTER(210, (word)datatype, (word)lb, (word)extent); }
#pragma weak MPI_Type_get_extent = PMPI_Type_get_extent
int PMPI_Type_get_extent_c(MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent) { return ENTER(211, (word)datatype, (word)lb, (word)extent); }
#pragma weak MPI_Type_get_extent_c = PMPI_Type_get_extent_c
int PMPI_Type_get_extent_x(MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent) { return ENTER(212, (word)datatype, (word)lb, (word)extent); }
#pragma weak MPI_Type_get_extent_x = PMPI_Type_get_extent_x
int PMPI_Type_get_name(MPI_Datatype datatype, char *type_name, int *resultlen) { return ENTER(213, (word)datatype, (word)type_name, (word)resultlen); }
#pragma weak MPI_Type_get_name = PMPI_Type_get_name
int PMPI_Type_get_true_extent(MPI_Datatype datatype, MPI_Aint *true_lb, MPI_Aint *true_extent) { return ENTER(214, (word)datatype, (word)true_lb, (word)true_extent); }
#pragma weak MPI_Type_get_true_extent = PMPI_Type_get_true_extent
int PMPI_Type_get_true_extent_c(MPI_Datatype datatype, MPI_Count *true_lb, MPI_Count *true_extent) { return ENTER(215, (word)datatype, (word)true_lb, (word)true_extent); }
#pragma weak MPI_Type_get_true_extent_c = PMPI_Type_get_true_extent_c
int PMPI_Type_get_true_extent_x(MPI_Datatype datatype, MPI_Count *true_lb, MPI_Count *true_extent) { return ENTER(216, (word)datatype, (word)true_lb, (word)true_extent); }
#pragma weak MPI_Type_get_true_extent_x = PMPI_Type_get_true_extent_x
int PMPI_Type_get_value_index(MPI_Datatype value_type, MPI_Datatype index_type, MPI_Datatype *pair_type) { return ENTER(217, (word)value_type, (word)index_type, (word)pair_type); }
#pragma weak MPI_Type_get_value_index = PMPI_Type_get_value_index
int PMPI_Type_indexed(int count, const int blocklengths[], const int displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(218, (word)count, (word)blocklengths, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_indexed = PMPI_Type_indexed
int PMPI_Type_indexed_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(219, (word)count, (word)blocklengths, (word)displacements, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_indexed_c = PMPI_Type_indexed_c
int PMPI_Type_match_size(int typeclass, int size, MPI_Datatype *datatype) { return ENTER(220, (word)typeclass, (word)size, (word)datatype); }
#pragma weak MPI_Type_match_size = PMPI_Type_match_size
int PMPI_Type_set_name(MPI_Datatype datatype, const char *type_name) { return ENTER(221, (word)datatype, (word)type_name); }
#pragma weak MPI_Type_set_name = PMPI_Type_set_name
int PMPI_Type_size(MPI_Datatype datatype, int *size) { if (quick_Type_size(datatype, size)) return MPI_SUCCESS; return ENTER(222, (word)datatype, (word)size); }
#pragma weak MPI_Type_size = PMPI_Type_size
int PMPI_Type_size_c(MPI_Datatype datatype, MPI_Count *size) { return ENTER(223, (word)datatype, (word)size); }
#pragma weak MPI_Type_size_c = PMPI_Type_size_c
int PMPI_Type_size_x(MPI_Datatype datatype, MPI_Count *size) { return ENTER(224, (word)datatype, (word)size); }
#pragma weak MPI_Type_size_x = PMPI_Type_size_x
int PMPI_Type_vector(int count, int blocklength, int stride, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(225, (word)count, (word)blocklength, (word)stride, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_vector = PMPI_Type_vector
int PMPI_Type_vector_c(MPI_Count count, MPI_Count blocklength, MPI_Count stride, MPI_Datatype oldtype, MPI_Datatype *newtype) { return ENTER(226, (word)count, (word)blocklength, (word)stride, (word)oldtype, (word)newtype); }
#pragma weak MPI_Type_vector_c = PMPI_Type_vector_c
int PMPI_Unpack(const void *inbuf, int insize, int *position, void *outbuf, int outcount, MPI_Datatype datatype, MPI_Comm comm) { return ENTER(227, (word)inbuf, (word)insize, (word)position, (word)outbuf, (word)outcount, (word)datatype, (word)comm); }
#pragma weak MPI_Unpack = PMPI_Unpack
int PMPI_Unpack_c(const void *inbuf, MPI_Count insize, MPI_Count *position, void *outbuf, MPI_Count outcount, MPI_Datatype datatype, MPI_Comm comm) { return ENTER(228, (word)inbuf, (word)insize, (word)position, (word)outbuf, (word)outcount, (word)datatype, (word)comm); }
#pragma weak MPI_Unpack_c = PMPI_Unpack_c
int PMPI_Unpack_external(const char datarep[], const void *inbuf, MPI_Aint insize, MPI_Aint *position, void *outbuf, int outcount, MPI_Datatype datatype) { return ENTER(229, (word)datarep, (word)inbuf, (word)insize, (word)position, (word)outbuf, (word)outcount, (word)datatype); }
#pragma weak MPI_Unpack_external = PMPI_Unpack_external
int PMPI_Unpack_external_c(const char datarep[], const void *inbuf, MPI_Count insize, MPI_Count *position, void *outbuf, MPI_Count outcount, MPI_Datatype datatype) { return ENTER(230, (word)datarep, (word)inbuf, (word)insize, (word)position, (word)outbuf, (word)outcount, (word)datatype); }
#pragma weak MPI_Unpack_external_c = PMPI_Unpack_external_c
MPI_Aint PMPI_Aint_add(MPI_Aint base, MPI_Aint disp) { return local_Aint_add(base, disp); }
#pragma weak MPI_Aint_add = PMPI_Aint_add
MPI_Aint PMPI_Aint_diff(MPI_Aint addr1, MPI_Aint addr2) { return local_Aint_diff(addr1, addr2); }
#pragma weak MPI_Aint_diff = PMPI_Aint_diff
int PMPI_Abi_get_fortran_booleans(int logical_size, void *logical_true, void *logical_false, int *is_set) { return ENTER(233, (word)logical_size, (word)logical_true, (word)logical_false, (word)is_set); }
#pragma weak MPI_Abi_get_fortran_booleans = PMPI_Abi_get_fortran_booleans
int PMPI_Abi_get_fortran_info(MPI_Info *info) { return ENTER(234, (word)info); }
#pragma weak MPI_Abi_get_fortran_info = PMPI_Abi_get_fortran_info
int PMPI_Abi_get_info(MPI_Info *info) { return ENTER(235, (word)info); }
#pragma weak MPI_Abi_get_info = PMPI_Abi_get_info
int PMPI_Abi_get_version(int *abi_major, int *abi_minor) { return ENTER(236, (word)abi_major, (word)abi_minor); }
#pragma weak MPI_Abi_get_version = PMPI_Abi_get_version
int PMPI_Abi_set_fortran_booleans(int logical_size, void *logical_true, void *logical_false) { return ENTER(237, (word)logical_size, (word)logical_true, (word)logical_false); }
#pragma weak MPI_Abi_set_fortran_booleans = PMPI_Abi_set_fortran_booleans
int PMPI_Abi_set_fortran_info(MPI_Info info) { return ENTER(238, (word)info); }
#pragma weak MPI_Abi_set_fortran_info = PMPI_Abi_set_fortran_info
int PMPI_Abort(MPI_Comm comm, int errorcode) { return ENTER(239, (word)comm, (word)errorcode); }
#pragma weak MPI_Abort = PMPI_Abort
int PMPI_Finalize(void) { return ENTER(240, 0); }
#pragma weak MPI_Finalize = PMPI_Finalize
int PMPI_Finalized(int *flag) { return ENTER(241, (word)flag); }
#pragma weak MPI_Finalized = PMPI_Finalized
int PMPI_Get_hw_resource_info(MPI_Info *hw_info) { return ENTER(242, (word)hw_info); }
#pragma weak MPI_Get_hw_resource_info = PMPI_Get_hw_resource_info
int PMPI_Get_library_version(char *version, int *resultlen) { return ENTER(243, (word)version, (word)resultlen); }
#pragma weak MPI_Get_library_version = PMPI_Get_library_version
int PMPI_Get_processor_name(char *name, int *resultlen) { return ENTER(244, (word)name, (word)resultlen); }
#pragma weak MPI_Get_processor_name = PMPI_Get_processor_name
int PMPI_Get_version(int *version, int *subversion) { return ENTER(245, (word)version, (word)subversion); }
#pragma weak MPI_Get_version = PMPI_Get_version
int PMPI_Init(int *argc, char ***argv) { return ENTER(246, (word)argc, (word)argv); }
#pragma weak MPI_Init = PMPI_Init
int PMPI_Init_thread(int *argc, char ***argv, int required, int *provided) { return ENTER(247, (word)argc, (word)argv, (word)required, (word)provided); }
#pragma weak MPI_Init_thread = PMPI_Init_thread
int PMPI_Initialized(int *flag) { return ENTER(248, (word)flag); }
#pragma weak MPI_Initialized = PMPI_Initialized
int PMPI_Is_thread_main(int *flag) { return ENTER(249, (word)flag); }
#pragma weak MPI_Is_thread_main = PMPI_Is_thread_main
int PMPI_Pcontrol(const int level, ...) { return local_Pcontrol(level); }
#pragma weak MPI_Pcontrol = PMPI_Pcontrol
int PMPI_Query_thread(int *provided) { return ENTER(251, (word)provided); }
#pragma weak MPI_Query_thread = PMPI_Query_thread
double PMPI_Wtick(void) { return local_Wtick(); }
#pragma weak MPI_Wtick = PMPI_Wtick
double PMPI_Wtime(void) { return local_Wtime(); }
#pragma weak MPI_Wtime = PMPI_Wtime
MPI_Comm PMPI_Comm_fromint(int comm) { MPI_Comm result[1]; ENTER(254, (word)comm, (word)result); return *result; }
#pragma weak MPI_Comm_fromint = PMPI_Comm_fromint
int PMPI_Comm_toint(MPI_Comm comm) { int result[1]; ENTER(255, (word)comm, (word)result); return *result; }
#pragma weak MPI_Comm_toint = PMPI_Comm_toint
MPI_Errhandler PMPI_Errhandler_fromint(int errhandler) { MPI_Errhandler result[1]; ENTER(256, (word)errhandler, (word)result); return *result; }
#pragma weak MPI_Errhandler_fromint = PMPI_Errhandler_fromint
int PMPI_Errhandler_toint(MPI_Errhandler errhandler) { int result[1]; ENTER(257, (word)errhandler, (word)result); return *result; }
#pragma weak MPI_Errhandler_toint = PMPI_Errhandler_toint
MPI_File PMPI_File_fromint(int file) { MPI_File result[1]; ENTER(258, (word)file, (word)result); return *result; }
#pragma weak MPI_File_fromint = PMPI_File_fromint
int PMPI_File_toint(MPI_File file) { int result[1]; ENTER(259, (word)file, (word)result); return *result; }
#pragma weak MPI_File_toint = PMPI_File_toint
MPI_Group PMPI_Group_fromint(int group) { MPI_Group result[1]; ENTER(260, (word)group, (word)result); return *result; }
#pragma weak MPI_Group_fromint = PMPI_Group_fromint
int PMPI_Group_toint(MPI_Group group) { int result[1]; ENTER(261, (word)group, (word)result); return *result; }
#pragma weak MPI_Group_toint = PMPI_Group_toint
MPI_Info PMPI_Info_fromint(int info) { MPI_Info result[1]; ENTER(262, (word)info, (word)result); return *result; }
#pragma weak MPI_Info_fromint = PMPI_Info_fromint
int PMPI_Info_toint(MPI_Info info) { int result[1]; ENTER(263, (word)info, (word)result); return *result; }
#pragma weak MPI_Info_toint = PMPI_Info_toint
MPI_Message PMPI_Message_fromint(int message) { MPI_Message result[1]; ENTER(264, (word)message, (word)result); return *result; }
#pragma weak MPI_Message_fromint = PMPI_Message_fromint
int PMPI_Message_toint(MPI_Message message) { int result[1]; ENTER(265, (word)message, (word)result); return *result; }
#pragma weak MPI_Message_toint = PMPI_Message_toint
MPI_Op PMPI_Op_fromint(int op) { MPI_Op result[1]; ENTER(266, (word)op, (word)result); return *result; }
#pragma weak MPI_Op_fromint = PMPI_Op_fromint
int PMPI_Op_toint(MPI_Op op) { int result[1]; ENTER(267, (word)op, (word)result); return *result; }
#pragma weak MPI_Op_toint = PMPI_Op_toint
MPI_Request PMPI_Request_fromint(int request) { MPI_Request result[1]; ENTER(268, (word)request, (word)result); return *result; }
#pragma weak MPI_Request_fromint = PMPI_Request_fromint
int PMPI_Request_toint(MPI_Request request) { int result[1]; ENTER(269, (word)request, (word)result); return *result; }
#pragma weak MPI_Request_toint = PMPI_Request_toint
MPI_Session PMPI_Session_fromint(int session) { MPI_Session result[1]; ENTER(270, (word)session, (word)result); return *result; }
#pragma weak MPI_Session_fromint = PMPI_Session_fromint
int PMPI_Session_toint(MPI_Session session) { int result[1]; ENTER(271, (word)session, (word)result); return *result; }
#pragma weak MPI_Session_toint = PMPI_Session_toint
MPI_Datatype PMPI_Type_fromint(int datatype) { MPI_Datatype result[1]; ENTER(272, (word)datatype, (word)result); return *result; }
#pragma weak MPI_Type_fromint = PMPI_Type_fromint
int PMPI_Type_toint(MPI_Datatype datatype) { int result[1]; ENTER(273, (word)datatype, (word)result); return *result; }
#pragma weak MPI_Type_toint = PMPI_Type_toint
MPI_Win PMPI_Win_fromint(int win) { MPI_Win result[1]; ENTER(274, (word)win, (word)result); return *result; }
#pragma weak MPI_Win_fromint = PMPI_Win_fromint
int PMPI_Win_toint(MPI_Win win) { int result[1]; ENTER(275, (word)win, (word)result); return *result; }
#pragma weak MPI_Win_toint = PMPI_Win_toint
int PMPI_Add_error_class(int *errorclass) { return ENTER(276, (word)errorclass); }
#pragma weak MPI_Add_error_class = PMPI_Add_error_class
int PMPI_Add_error_code(int errorclass, int *errorcode) { return ENTER(277, (word)errorclass, (word)errorcode); }
#pragma weak MPI_Add_error_code = PMPI_Add_error_code
int PMPI_Add_error_string(int errorcode, const char *string) { return ENTER(278, (word)errorcode, (word)string); }
#pragma weak MPI_Add_error_string = PMPI_Add_error_string
int PMPI_Comm_call_errhandler(MPI_Comm comm, int errorcode) { return ENTER(279, (word)comm, (word)errorcode); }
#pragma weak MPI_Comm_call_errhandler = PMPI_Comm_call_errhandler
int PMPI_Comm_create_errhandler(MPI_Comm_errhandler_function *comm_errhandler_fn, MPI_Errhandler *errhandler) { return ENTER(280, (word)comm_errhandler_fn, (word)errhandler); }
#pragma weak MPI_Comm_create_errhandler = PMPI_Comm_create_errhandler
int PMPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler *errhandler) { return ENTER(281, (word)comm, (word)errhandler); }
#pragma weak MPI_Comm_get_errhandler = PMPI_Comm_get_errhandler
int PMPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler errhandler) { return ENTER(282, (word)comm, (word)errhandler); }
#pragma weak MPI_Comm_set_errhandler = PMPI_Comm_set_errhandler
int PMPI_Errhandler_free(MPI_Errhandler *errhandler) { return ENTER(283, (word)errhandler); }
#pragma weak MPI_Errhandler_free = PMPI_Errhandler_free
int PMPI_Error_class(int errorcode, int *errorclass) { return ENTER(284, (word)errorcode, (word)errorclass); }
#pragma weak MPI_Error_class = PMPI_Error_class
int PMPI_Error_string(int errorcode, char *string, int *resultlen) { return ENTER(285, (word)errorcode, (word)string, (word)resultlen); }
#pragma weak MPI_Error_string = PMPI_Error_string
int PMPI_File_call_errhandler(MPI_File fh, int errorcode) { return ENTER(286, (word)fh, (word)errorcode); }
#pragma weak MPI_File_call_errhandler = PMPI_File_call_errhandler
int PMPI_File_create_errhandler(MPI_File_errhandler_function *file_errhandler_fn, MPI_Errhandler *errhandler) { return ENTER(287, (word)file_errhandler_fn, (word)errhandler); }
#pragma weak MPI_File_create_errhandler = PMPI_File_create_errhandler
int PMPI_File_get_errhandler(MPI_File file, MPI_Errhandler *errhandler) { return ENTER(288, (word)file, (word)errhandler); }
#pragma weak MPI_File_get_errhandler = PMPI_File_get_errhandler
int PMPI_File_set_errhandler(MPI_File file, MPI_Errhandler errhandler) { return ENTER(289, (word)file, (word)errhandler); }
#pragma weak MPI_File_set_errhandler = PMPI_File_set_errhandler
int PMPI_Remove_error_class(int errorclass) { return ENTER(290, (word)errorclass); }
#pragma weak MPI_Remove_error_class = PMPI_Remove_error_class
int PMPI_Remove_error_code(int errorcode) { return ENTER(291, (word)errorcode); }
#pragma weak MPI_Remove_error_code = PMPI_Remove_error_code
int PMPI_Remove_error_string(int errorcode) { return ENTER(292, (word)errorcode); }
#pragma weak MPI_Remove_error_string = PMPI_Remove_error_string
int PMPI_Win_call_errhandler(MPI_Win win, int errorcode) { return ENTER(293, (word)win, (word)errorcode); }
#pragma weak MPI_Win_call_errhandler = PMPI_Win_call_errhandler
int PMPI_Win_create_errhandler(MPI_Win_errhandler_function *win_errhandler_fn, MPI_Errhandler *errhandler) { return ENTER(294, (word)win_errhandler_fn, (word)errhandler); }
#pragma weak MPI_Win_create_errhandler = PMPI_Win_create_errhandler
int PMPI_Win_get_errhandler(MPI_Win win, MPI_Errhandler *errhandler) { return ENTER(295, (word)win, (word)errhandler); }
#pragma weak MPI_Win_get_errhandler = PMPI_Win_get_errhandler
int PMPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler errhandler) { return ENTER(296, (word)win, (word)errhandler); }
#pragma weak MPI_Win_set_errhandler = PMPI_Win_set_errhandler
int PMPI_File_close(MPI_File *fh) { return ENTER(297, (word)fh); }
#pragma weak MPI_File_close = PMPI_File_close
int PMPI_File_delete(const char *filename, MPI_Info info) { return ENTER(298, (word)filename, (word)info); }
#pragma weak MPI_File_delete = PMPI_File_delete
int PMPI_File_get_amode(MPI_File fh, int *amode) { return ENTER(299, (word)fh, (word)amode); }
#pragma weak MPI_File_get_amode = PMPI_File_get_amode
int PMPI_File_get_atomicity(MPI_File fh, int *flag) { return ENTER(300, (word)fh, (word)flag); }
#pragma weak MPI_File_get_atomicity = PMPI_File_get_atomicity
int PMPI_File_get_byte_offset(MPI_File fh, MPI_Offset offset, MPI_Offset *disp) { return ENTER(301, (word)fh, (word)offset, (word)disp); }
#pragma weak MPI_File_get_byte_offset = PMPI_File_get_byte_offset
int PMPI_File_get_group(MPI_File fh, MPI_Group *group) { return ENTER(302, (word)fh, (word)group); }
#pragma weak MPI_File_get_group = PMPI_File_get_group
int PMPI_File_get_info(MPI_File fh, MPI_Info *info_used) { return ENTER(303, (word)fh, (word)info_used); }
#pragma weak MPI_File_get_info = PMPI_File_get_info
int PMPI_File_get_position(MPI_File fh, MPI_Offset *offset) { return ENTER(304, (word)fh, (word)offset); }
#pragma weak MPI_File_get_position = PMPI_File_get_position
int PMPI_File_get_position_shared(MPI_File fh, MPI_Offset *offset) { return ENTER(305, (word)fh, (word)offset); }
#pragma weak MPI_File_get_position_shared = PMPI_File_get_position_shared
int PMPI_File_get_size(MPI_File fh, MPI_Offset *size) { return ENTER(306, (word)fh, (word)size); }
#pragma weak MPI_File_get_size = PMPI_File_get_size
int PMPI_File_get_type_extent(MPI_File fh, MPI_Datatype datatype, MPI_Aint *extent) { return ENTER(307, (word)fh, (word)datatype, (word)extent); }
#pragma weak MPI_File_get_type_extent = PMPI_File_get_type_extent
int PMPI_File_get_type_extent_c(MPI_File fh, MPI_Datatype datatype, MPI_Count *extent) { return ENTER(308, (word)fh, (word)datatype, (word)extent); }
#pragma weak MPI_File_get_type_extent_c = PMPI_File_get_type_extent_c
int PMPI_File_get_view(MPI_File fh, MPI_Offset *disp, MPI_Datatype *etype, MPI_Datatype *filetype, char *datarep) { return ENTER(309, (word)fh, (word)disp, (word)etype, (word)filetype, (word)datarep); }
#pragma weak MPI_File_get_view = PMPI_File_get_view
int PMPI_File_iread(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(310, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread = PMPI_File_iread
int PMPI_File_iread_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(311, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_c = PMPI_File_iread_c
int PMPI_File_iread_all(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(312, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_all = PMPI_File_iread_all
int PMPI_File_iread_all_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(313, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_all_c = PMPI_File_iread_all_c
int PMPI_File_iread_at(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(314, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_at = PMPI_File_iread_at
int PMPI_File_iread_at_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(315, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_at_c = PMPI_File_iread_at_c
int PMPI_File_iread_at_all(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(316, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_at_all = PMPI_File_iread_at_all
int PMPI_File_iread_at_all_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(317, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_at_all_c = PMPI_File_iread_at_all_c
int PMPI_File_iread_shared(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(318, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_shared = PMPI_File_iread_shared
int PMPI_File_iread_shared_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(319, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iread_shared_c = PMPI_File_iread_shared_c
int PMPI_File_iwrite(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(320, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite = PMPI_File_iwrite
int PMPI_File_iwrite_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(321, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_c = PMPI_File_iwrite_c
int PMPI_File_iwrite_all(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(322, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_all = PMPI_File_iwrite_all
int PMPI_File_iwrite_all_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(323, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_all_c = PMPI_File_iwrite_all_c
int PMPI_File_iwrite_at(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(324, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_at = PMPI_File_iwrite_at
int PMPI_File_iwrite_at_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(325, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_at_c = PMPI_File_iwrite_at_c
int PMPI_File_iwrite_at_all(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(326, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_at_all = PMPI_File_iwrite_at_all
int PMPI_File_iwrite_at_all_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(327, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_at_all_c = PMPI_File_iwrite_at_all_c
int PMPI_File_iwrite_shared(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(328, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_shared = PMPI_File_iwrite_shared
int PMPI_File_iwrite_shared_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Request *request) { return ENTER(329, (word)fh, (word)buf, (word)count, (word)datatype, (word)request); }
#pragma weak MPI_File_iwrite_shared_c = PMPI_File_iwrite_shared_c
int PMPI_File_open(MPI_Comm comm, const char *filename, int amode, MPI_Info info, MPI_File *fh) { return ENTER(330, (word)comm, (word)filename, (word)amode, (word)info, (word)fh); }
#pragma weak MPI_File_open = PMPI_File_open
int PMPI_File_preallocate(MPI_File fh, MPI_Offset size) { return ENTER(331, (word)fh, (word)size); }
#pragma weak MPI_File_preallocate = PMPI_File_preallocate
int PMPI_File_read(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(332, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read = PMPI_File_read
int PMPI_File_read_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(333, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_c = PMPI_File_read_c
int PMPI_File_read_all(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(334, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_all = PMPI_File_read_all
int PMPI_File_read_all_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(335, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_all_c = PMPI_File_read_all_c
int PMPI_File_read_all_begin(MPI_File fh, void *buf, int count, MPI_Datatype datatype) { return ENTER(336, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_all_begin = PMPI_File_read_all_begin
int PMPI_File_read_all_begin_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(337, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_all_begin_c = PMPI_File_read_all_begin_c
int PMPI_File_read_all_end(MPI_File fh, void *buf, MPI_Status *status) { return ENTER(338, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_read_all_end = PMPI_File_read_all_end
int PMPI_File_read_at(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(339, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_at = PMPI_File_read_at
int PMPI_File_read_at_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(340, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_at_c = PMPI_File_read_at_c
int PMPI_File_read_at_all(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(341, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_at_all = PMPI_File_read_at_all
int PMPI_File_read_at_all_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(342, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_at_all_c = PMPI_File_read_at_all_c
int PMPI_File_read_at_all_begin(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype) { return ENTER(343, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_at_all_begin = PMPI_File_read_at_all_begin
int PMPI_File_read_at_all_begin_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(344, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_at_all_begin_c = PMPI_File_read_at_all_begin_c
int PMPI_File_read_at_all_end(MPI_File fh, void *buf, MPI_Status *status) { return ENTER(345, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_read_at_all_end = PMPI_File_read_at_all_end
int PMPI_File_read_ordered(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(346, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_ordered = PMPI_File_read_ordered
int PMPI_File_read_ordered_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(347, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_ordered_c = PMPI_File_read_ordered_c
int PMPI_File_read_ordered_begin(MPI_File fh, void *buf, int count, MPI_Datatype datatype) { return ENTER(348, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_ordered_begin = PMPI_File_read_ordered_begin
int PMPI_File_read_ordered_begin_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(349, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_read_ordered_begin_c = PMPI_File_read_ordered_begin_c
int PMPI_File_read_ordered_end(MPI_File fh, void *buf, MPI_Status *status) { return ENTER(350, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_read_ordered_end = PMPI_File_read_ordered_end
int PMPI_File_read_shared(MPI_File fh, void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(351, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_shared = PMPI_File_read_shared
int PMPI_File_read_shared_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(352, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_read_shared_c = PMPI_File_read_shared_c
int PMPI_File_seek(MPI_File fh, MPI_Offset offset, int whence) { return ENTER(353, (word)fh, (word)offset, (word)whence); }
#pragma weak MPI_File_seek = PMPI_File_seek
int PMPI_File_seek_shared(MPI_File fh, MPI_Offset offset, int whence) { return ENTER(354, (word)fh, (word)offset, (word)whence); }
#pragma weak MPI_File_seek_shared = PMPI_File_seek_shared
int PMPI_File_set_atomicity(MPI_File fh, int flag) { return ENTER(355, (word)fh, (word)flag); }
#pragma weak MPI_File_set_atomicity = PMPI_File_set_atomicity
int PMPI_File_set_info(MPI_File fh, MPI_Info info) { return ENTER(356, (word)fh, (word)info); }
#pragma weak MPI_File_set_info = PMPI_File_set_info
int PMPI_File_set_size(MPI_File fh, MPI_Offset size) { return ENTER(357, (word)fh, (word)size); }
#pragma weak MPI_File_set_size = PMPI_File_set_size
int PMPI_File_set_view(MPI_File fh, MPI_Offset disp, MPI_Datatype etype, MPI_Datatype filetype, const char *datarep, MPI_Info info) { return ENTER(358, (word)fh, (word)disp, (word)etype, (word)filetype, (word)datarep, (word)info); }
#pragma weak MPI_File_set_view = PMPI_File_set_view
int PMPI_File_sync(MPI_File fh) { return ENTER(359, (word)fh); }
#pragma weak MPI_File_sync = PMPI_File_sync
int PMPI_File_write(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(360, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write = PMPI_File_write
int PMPI_File_write_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(361, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_c = PMPI_File_write_c
int PMPI_File_write_all(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(362, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_all = PMPI_File_write_all
int PMPI_File_write_all_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(363, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_all_c = PMPI_File_write_all_c
int PMPI_File_write_all_begin(MPI_File fh, const void *buf, int count, MPI_Datatype datatype) { return ENTER(364, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_all_begin = PMPI_File_write_all_begin
int PMPI_File_write_all_begin_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(365, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_all_begin_c = PMPI_File_write_all_begin_c
int PMPI_File_write_all_end(MPI_File fh, const void *buf, MPI_Status *status) { return ENTER(366, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_write_all_end = PMPI_File_write_all_end
int PMPI_File_write_at(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(367, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_at = PMPI_File_write_at
int PMPI_File_write_at_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(368, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_at_c = PMPI_File_write_at_c
int PMPI_File_write_at_all(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(369, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_at_all = PMPI_File_write_at_all
int PMPI_File_write_at_all_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(370, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_at_all_c = PMPI_File_write_at_all_c
int PMPI_File_write_at_all_begin(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype datatype) { return ENTER(371, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_at_all_begin = PMPI_File_write_at_all_begin
int PMPI_File_write_at_all_begin_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(372, (word)fh, (word)offset, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_at_all_begin_c = PMPI_File_write_at_all_begin_c
int PMPI_File_write_at_all_end(MPI_File fh, const void *buf, MPI_Status *status) { return ENTER(373, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_write_at_all_end = PMPI_File_write_at_all_end
int PMPI_File_write_ordered(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(374, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_ordered = PMPI_File_write_ordered
int PMPI_File_write_ordered_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(375, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_ordered_c = PMPI_File_write_ordered_c
int PMPI_File_write_ordered_begin(MPI_File fh, const void *buf, int count, MPI_Datatype datatype) { return ENTER(376, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_ordered_begin = PMPI_File_write_ordered_begin
int PMPI_File_write_ordered_begin_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype) { return ENTER(377, (word)fh, (word)buf, (word)count, (word)datatype); }
#pragma weak MPI_File_write_ordered_begin_c = PMPI_File_write_ordered_begin_c
int PMPI_File_write_ordered_end(MPI_File fh, const void *buf, MPI_Status *status) { return ENTER(378, (word)fh, (word)buf, (word)status); }
#pragma weak MPI_File_write_ordered_end = PMPI_File_write_ordered_end
int PMPI_File_write_shared(MPI_File fh, const void *buf, int count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(379, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_shared = PMPI_File_write_shared
int PMPI_File_write_shared_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Status *status) { return ENTER(380, (word)fh, (word)buf, (word)count, (word)datatype, (word)status); }
#pragma weak MPI_File_write_shared_c = PMPI_File_write_shared_c
int PMPI_Register_datarep(const char *datarep, MPI_Datarep_conversion_function *read_conversion_fn, MPI_Datarep_conversion_function *write_conversion_fn, MPI_Datarep_extent_function *dtype_file_extent_fn, void *extra_state) { return ENTER(381, (word)datarep, (word)read_conversion_fn, (word)write_conversion_fn, (word)dtype_file_extent_fn, (word)extra_state); }
#pragma weak MPI_Register_datarep = PMPI_Register_datarep
int PMPI_Register_datarep_c(const char *datarep, MPI_Datarep_conversion_function_c *read_conversion_fn, MPI_Datarep_conversion_function_c *write_conversion_fn, MPI_Datarep_extent_function *dtype_file_extent_fn, void *extra_state) { return ENTER(382, (word)datarep, (word)read_conversion_fn, (word)write_conversion_fn, (word)dtype_file_extent_fn, (word)extra_state); }
#pragma weak MPI_Register_datarep_c = PMPI_Register_datarep_c
int PMPI_Group_compare(MPI_Group group1, MPI_Group group2, int *result) { return ENTER(383, (word)group1, (word)group2, (word)result); }
#pragma weak MPI_Group_compare = PMPI_Group_compare
int PMPI_Group_difference(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) { return ENTER(384, (word)group1, (word)group2, (word)newgroup); }
#pragma weak MPI_Group_difference = PMPI_Group_difference
int PMPI_Group_excl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup) { return ENTER(385, (word)group, (word)n, (word)ranks, (word)newgroup); }
#pragma weak MPI_Group_excl = PMPI_Group_excl
int PMPI_Group_free(MPI_Group *group) { return ENTER(386, (word)group); }
#pragma weak MPI_Group_free = PMPI_Group_free
int PMPI_Group_incl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup) { return ENTER(387, (word)group, (word)n, (word)ranks, (word)newgroup); }
#pragma weak MPI_Group_incl = PMPI_Group_incl
int PMPI_Group_intersection(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) { return ENTER(388, (word)group1, (word)group2, (word)newgroup); }
#pragma weak MPI_Group_intersection = PMPI_Group_intersection
int PMPI_Group_range_excl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup) { return ENTER(389, (word)group, (word)n, (word)ranges, (word)newgroup); }
#pragma weak MPI_Group_range_excl = PMPI_Group_range_excl
int PMPI_Group_range_incl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup) { return ENTER(390, (word)group, (word)n, (word)ranges, (word)newgroup); }
#pragma weak MPI_Group_range_incl = PMPI_Group_range_incl
int PMPI_Group_rank(MPI_Group group, int *rank) { return ENTER(391, (word)group, (word)rank); }
#pragma weak MPI_Group_rank = PMPI_Group_rank
int PMPI_Group_size(MPI_Group group, int *size) { return ENTER(392, (word)group, (word)size); }
#pragma weak MPI_Group_size = PMPI_Group_size
int PMPI_Group_translate_ranks(MPI_Group group1, int n, const int ranks1[], MPI_Group group2, int ranks2[]) { return ENTER(393, (word)group1, (word)n, (word)ranks1, (word)group2, (word)ranks2); }
#pragma weak MPI_Group_translate_ranks = PMPI_Group_translate_ranks
int PMPI_Group_union(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) { return ENTER(394, (word)group1, (word)group2, (word)newgroup); }
#pragma weak MPI_Group_union = PMPI_Group_union
int PMPI_Info_create(MPI_Info *info) { return ENTER(395, (word)info); }
#pragma weak MPI_Info_create = PMPI_Info_create
int PMPI_Info_create_env(int argc, char *argv[], MPI_Info *info) { return ENTER(396, (word)argc, (word)argv, (word)info); }
#pragma weak MPI_Info_create_env = PMPI_Info_create_env
int PMPI_Info_delete(MPI_Info info, const char *key) { return ENTER(397, (word)info, (word)key); }
#pragma weak MPI_Info_delete = PMPI_Info_delete
int PMPI_Info_dup(MPI_Info info, MPI_Info *newinfo) { return ENTER(398, (word)info, (word)newinfo); }
#pragma weak MPI_Info_dup = PMPI_Info_dup
int PMPI_Info_free(MPI_Info *info) { return ENTER(399, (word)info); }
#pragma weak MPI_Info_free = PMPI_Info_free
int PMPI_Info_get(MPI_Info info, const char *key, int valuelen, char *value, int *flag) { return ENTER(400, (word)info, (word)key, (word)valuelen, (word)value, (word)flag); }
#pragma weak MPI_Info_get = PMPI_Info_get
int PMPI_Info_get_nkeys(MPI_Info info, int *nkeys) { return ENTER(401, (word)info, (word)nkeys); }
#pragma weak MPI_Info_get_nkeys = PMPI_Info_get_nkeys
int PMPI_Info_get_nthkey(MPI_Info info, int n, char *key) { return ENTER(402, (word)info, (word)n, (word)key); }
#pragma weak MPI_Info_get_nthkey = PMPI_Info_get_nthkey
int PMPI_Info_get_string(MPI_Info info, const char *key, int *buflen, char *value, int *flag) { return ENTER(403, (word)info, (word)key, (word)buflen, (word)value, (word)flag); }
#pragma weak MPI_Info_get_string = PMPI_Info_get_string
int PMPI_Info_get_valuelen(MPI_Info info, const char *key, int *valuelen, int *flag) { return ENTER(404, (word)info, (word)key, (word)valuelen, (word)flag); }
#pragma weak MPI_Info_get_valuelen = PMPI_Info_get_valuelen
int PMPI_Info_set(MPI_Info info, const char *key, const char *value) { return ENTER(405, (word)info, (word)key, (word)value); }
#pragma weak MPI_Info_set = PMPI_Info_set
int PMPI_Bsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { return ENTER(406, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Bsend = PMPI_Bsend
int PMPI_Bsend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { return ENTER(407, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Bsend_c = PMPI_Bsend_c
int PMPI_Bsend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(408, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Bsend_init = PMPI_Bsend_init
int PMPI_Bsend_init_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(409, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Bsend_init_c = PMPI_Bsend_init_c
int PMPI_Buffer_attach(void *buffer, int size) { return ENTER(410, (word)buffer, (word)size); }
#pragma weak MPI_Buffer_attach = PMPI_Buffer_attach
int PMPI_Buffer_attach_c(void *buffer, MPI_Count size) { return ENTER(411, (word)buffer, (word)size); }
#pragma weak MPI_Buffer_attach_c = PMPI_Buffer_attach_c
int PMPI_Buffer_detach(void *buffer_addr, int *size) { return ENTER(412, (word)buffer_addr, (word)size); }
#pragma weak MPI_Buffer_detach = PMPI_Buffer_detach
int PMPI_Buffer_detach_c(void *buffer_addr, MPI_Count *size) { return ENTER(413, (word)buffer_addr, (word)size); }
#pragma weak MPI_Buffer_detach_c = PMPI_Buffer_detach_c
int PMPI_Buffer_flush(void) { return ENTER(414, 0); }
#pragma weak MPI_Buffer_flush = PMPI_Buffer_flush
int PMPI_Buffer_iflush(MPI_Request *request) { return ENTER(415, (word)request); }
#pragma weak MPI_Buffer_iflush = PMPI_Buffer_iflush
int PMPI_Comm_attach_buffer(MPI_Comm comm, void *buffer, int size) { return ENTER(416, (word)comm, (word)buffer, (word)size); }
#pragma weak MPI_Comm_attach_buffer = PMPI_Comm_attach_buffer
int PMPI_Comm_attach_buffer_c(MPI_Comm comm, void *buffer, MPI_Count size) { return ENTER(417, (word)comm, (word)buffer, (word)size); }
#pragma weak MPI_Comm_attach_buffer_c = PMPI_Comm_attach_buffer_c
int PMPI_Comm_detach_buffer(MPI_Comm comm, void *buffer_addr, int *size) { return ENTER(418, (word)comm, (word)buffer_addr, (word)size); }
#pragma weak MPI_Comm_detach_buffer = PMPI_Comm_detach_buffer
int PMPI_Comm_detach_buffer_c(MPI_Comm comm, void *buffer_addr, MPI_Count *size) { return ENTER(419, (word)comm, (word)buffer_addr, (word)size); }
#pragma weak MPI_Comm_detach_buffer_c = PMPI_Comm_detach_buffer_c
int PMPI_Comm_flush_buffer(MPI_Comm comm) { return ENTER(420, (word)comm); }
#pragma weak MPI_Comm_flush_buffer = PMPI_Comm_flush_buffer
int PMPI_Comm_iflush_buffer(MPI_Comm comm, MPI_Request *request) { return ENTER(421, (word)comm, (word)request); }
#pragma weak MPI_Comm_iflush_buffer = PMPI_Comm_iflush_buffer
int PMPI_Ibsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(422, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Ibsend = PMPI_Ibsend
int PMPI_Ibsend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(423, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Ibsend_c = PMPI_Ibsend_c
int PMPI_Improbe(int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message, MPI_Status *status) { return ENTER(424, (word)source, (word)tag, (word)comm, (word)flag, (word)message, (word)status); }
#pragma weak MPI_Improbe = PMPI_Improbe
int PMPI_Imrecv(void *buf, int count, MPI_Datatype datatype, MPI_Message *message, MPI_Request *request) { return ENTER(425, (word)buf, (word)count, (word)datatype, (word)message, (word)request); }
#pragma weak MPI_Imrecv = PMPI_Imrecv
int PMPI_Imrecv_c(void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Message *message, MPI_Request *request) { return ENTER(426, (word)buf, (word)count, (word)datatype, (word)message, (word)request); }
#pragma weak MPI_Imrecv_c = PMPI_Imrecv_c
int PMPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status) { return ENTER(427, (word)source, (word)tag, (word)comm, (word)flag, (word)status); }
#pragma weak MPI_Iprobe = PMPI_Iprobe
int PMPI_Irecv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(428, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Irecv = PMPI_Irecv
int PMPI_Irecv_c(void *buf, MPI_Count count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(429, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Irecv_c = PMPI_Irecv_c
int PMPI_Irsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(430, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Irsend = PMPI_Irsend
int PMPI_Irsend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(431, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Irsend_c = PMPI_Irsend_c
int PMPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(432, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Isend = PMPI_Isend
int PMPI_Isend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(433, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Isend_c = PMPI_Isend_c
int PMPI_Isendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { return ENTER(434, (word)sendbuf, (word)sendcount, (word)sendtype, (word)dest, (word)sendtag, (word)recvbuf, (word)recvcount, (word)recvtype, (word)source, (word)recvtag, (word)comm, (word)request); }
#pragma weak MPI_Isendrecv = PMPI_Isendrecv
int PMPI_Isendrecv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { return ENTER(435, (word)sendbuf, (word)sendcount, (word)sendtype, (word)dest, (word)sendtag, (word)recvbuf, (word)recvcount, (word)recvtype, (word)source, (word)recvtag, (word)comm, (word)request); }
#pragma weak MPI_Isendrecv_c = PMPI_Isendrecv_c
int PMPI_Isendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { return ENTER(436, (word)buf, (word)count, (word)datatype, (word)dest, (word)sendtag, (word)source, (word)recvtag, (word)comm, (word)request); }
#pragma weak MPI_Isendrecv_replace = PMPI_Isendrecv_replace
int PMPI_Isendrecv_replace_c(void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { return ENTER(437, (word)buf, (word)count, (word)datatype, (word)dest, (word)sendtag, (word)source, (word)recvtag, (word)comm, (word)request); }
#pragma weak MPI_Isendrecv_replace_c = PMPI_Isendrecv_replace_c
int PMPI_Issend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(438, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Issend = PMPI_Issend
int PMPI_Issend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(439, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Issend_c = PMPI_Issend_c
int PMPI_Mprobe(int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status) { return ENTER(440, (word)source, (word)tag, (word)comm, (word)message, (word)status); }
#pragma weak MPI_Mprobe = PMPI_Mprobe
int PMPI_Mrecv(void *buf, int count, MPI_Datatype datatype, MPI_Message *message, MPI_Status *status) { return ENTER(441, (word)buf, (word)count, (word)datatype, (word)message, (word)status); }
#pragma weak MPI_Mrecv = PMPI_Mrecv
int PMPI_Mrecv_c(void *buf, MPI_Count count, MPI_Datatype datatype, MPI_Message *message, MPI_Status *status) { return ENTER(442, (word)buf, (word)count, (word)datatype, (word)message, (word)status); }
#pragma weak MPI_Mrecv_c = PMPI_Mrecv_c
int PMPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status) { return ENTER(443, (word)source, (word)tag, (word)comm, (word)status); }
#pragma weak MPI_Probe = PMPI_Probe
int PMPI_Recv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Status *status) { return ENTER(444, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)status); }
#pragma weak MPI_Recv = PMPI_Recv
int PMPI_Recv_c(void *buf, MPI_Count count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Status *status) { return ENTER(445, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)status); }
#pragma weak MPI_Recv_c = PMPI_Recv_c
int PMPI_Recv_init(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(446, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Recv_init = PMPI_Recv_init
int PMPI_Recv_init_c(void *buf, MPI_Count count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(447, (word)buf, (word)count, (word)datatype, (word)source, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Recv_init_c = PMPI_Recv_init_c
int PMPI_Rsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { return ENTER(448, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Rsend = PMPI_Rsend
int PMPI_Rsend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { return ENTER(449, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Rsend_c = PMPI_Rsend_c
int PMPI_Rsend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(450, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Rsend_init = PMPI_Rsend_init
int PMPI_Rsend_init_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(451, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Rsend_init_c = PMPI_Rsend_init_c
int PMPI_Send(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { return ENTER(452, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Send = PMPI_Send
int PMPI_Send_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { return ENTER(453, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Send_c = PMPI_Send_c
int PMPI_Send_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(454, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Send_init = PMPI_Send_init
int PMPI_Send_init_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(455, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Send_init_c = PMPI_Send_init_c
int PMPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { return ENTER(456, (word)sendbuf, (word)sendcount, (word)sendtype, (word)dest, (word)sendtag, (word)recvbuf, (word)recvcount, (word)recvtype, (word)source, (word)recvtag, (word)comm, (word)status); }
#pragma weak MPI_Sendrecv = PMPI_Sendrecv
int PMPI_Sendrecv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { return ENTER(457, (word)sendbuf, (word)sendcount, (word)sendtype, (word)dest, (word)sendtag, (word)recvbuf, (word)recvcount, (word)recvtype, (word)source, (word)recvtag, (word)comm, (word)status); }
#pragma weak MPI_Sendrecv_c = PMPI_Sendrecv_c
int PMPI_Sendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { return ENTER(458, (word)buf, (word)count, (word)datatype, (word)dest, (word)sendtag, (word)source, (word)recvtag, (word)comm, (word)status); }
#pragma weak MPI_Sendrecv_replace = PMPI_Sendrecv_replace
int PMPI_Sendrecv_replace_c(void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { return ENTER(459, (word)buf, (word)count, (word)datatype, (word)dest, (word)sendtag, (word)source, (word)recvtag, (word)comm, (word)status); }
#pragma weak MPI_Sendrecv_replace_c = PMPI_Sendrecv_replace_c
int PMPI_Ssend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { return ENTER(460, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Ssend = PMPI_Ssend
int PMPI_Ssend_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm) { return ENTER(461, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm); }
#pragma weak MPI_Ssend_c = PMPI_Ssend_c
int PMPI_Ssend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(462, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Ssend_init = PMPI_Ssend_init
int PMPI_Ssend_init_c(const void *buf, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(463, (word)buf, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)request); }
#pragma weak MPI_Ssend_init_c = PMPI_Ssend_init_c
int PMPI_Op_commutative(MPI_Op op, int *commute) { return ENTER(464, (word)op, (word)commute); }
#pragma weak MPI_Op_commutative = PMPI_Op_commutative
int PMPI_Op_create(MPI_User_function *user_fn, int commute, MPI_Op *op) { return ENTER(465, (word)user_fn, (word)commute, (word)op); }
#pragma weak MPI_Op_create = PMPI_Op_create
int PMPI_Op_create_c(MPI_User_function_c *user_fn, int commute, MPI_Op *op) { return ENTER(466, (word)user_fn, (word)commute, (word)op); }
#pragma weak MPI_Op_create_c = PMPI_Op_create_c
int PMPI_Op_free(MPI_Op *op) { return ENTER(467, (word)op); }
#pragma weak MPI_Op_free = PMPI_Op_free
int PMPI_Reduce_local(const void *inbuf, void *inoutbuf, int count, MPI_Datatype datatype, MPI_Op op) { return ENTER(468, (word)inbuf, (word)inoutbuf, (word)count, (word)datatype, (word)op); }
#pragma weak MPI_Reduce_local = PMPI_Reduce_local
int PMPI_Reduce_local_c(const void *inbuf, void *inoutbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op) { return ENTER(469, (word)inbuf, (word)inoutbuf, (word)count, (word)datatype, (word)op); }
#pragma weak MPI_Reduce_local_c = PMPI_Reduce_local_c
int PMPI_Parrived(MPI_Request request, int partition, int *flag) { return ENTER(470, (word)request, (word)partition, (word)flag); }
#pragma weak MPI_Parrived = PMPI_Parrived
int PMPI_Pready(int partition, MPI_Request request) { return ENTER(471, (word)partition, (word)request); }
#pragma weak MPI_Pready = PMPI_Pready
int PMPI_Pready_list(int length, const int partitions[], MPI_Request request) { return ENTER(472, (word)length, (word)partitions, (word)request); }
#pragma weak MPI_Pready_list = PMPI_Pready_list
int PMPI_Pready_range(int partition_low, int partition_high, MPI_Request request) { return ENTER(473, (word)partition_low, (word)partition_high, (word)request); }
#pragma weak MPI_Pready_range = PMPI_Pready_range
int PMPI_Precv_init(void *buf, int partitions, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(474, (word)buf, (word)partitions, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Precv_init = PMPI_Precv_init
int PMPI_Precv_init_c(void *buf, int partitions, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(475, (word)buf, (word)partitions, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Precv_init_c = PMPI_Precv_init_c
int PMPI_Psend_init(const void *buf, int partitions, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(476, (word)buf, (word)partitions, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Psend_init = PMPI_Psend_init
int PMPI_Psend_init_c(const void *buf, int partitions, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(477, (word)buf, (word)partitions, (word)count, (word)datatype, (word)dest, (word)tag, (word)comm, (word)info, (word)request); }
#pragma weak MPI_Psend_init_c = PMPI_Psend_init_c
int PMPI_Close_port(const char *port_name) { return ENTER(478, (word)port_name); }
#pragma weak MPI_Close_port = PMPI_Close_port
int PMPI_Comm_accept(const char *port_name, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(479, (word)port_name, (word)info, (word)root, (word)comm, (word)newcomm); }
#pragma weak MPI_Comm_accept = PMPI_Comm_accept
int PMPI_Comm_connect(const char *port_name, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(480, (word)port_name, (word)info, (word)root, (word)comm, (word)newcomm); }
#pragma weak MPI_Comm_connect = PMPI_Comm_connect
int PMPI_Comm_disconnect(MPI_Comm *comm) { return ENTER(481, (word)comm); }
#pragma weak MPI_Comm_disconnect = PMPI_Comm_disconnect
int PMPI_Comm_get_parent(MPI_Comm *parent) { return ENTER(482, (word)parent); }
#pragma weak MPI_Comm_get_parent = PMPI_Comm_get_parent
int PMPI_Comm_join(int fd, MPI_Comm *intercomm) { return ENTER(483, (word)fd, (word)intercomm); }
#pragma weak MPI_Comm_join = PMPI_Comm_join
int PMPI_Comm_spawn(const char *command, char *argv[], int maxprocs, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *intercomm, int errcodes[]) { return ENTER(484, (word)command, (word)argv, (word)maxprocs, (word)info, (word)root, (word)comm, (word)intercomm, (word)errcodes); }
#pragma weak MPI_Comm_spawn = PMPI_Comm_spawn
int PMPI_Comm_spawn_multiple(int count, char *commands[], char **argv[], const int maxprocs[], const MPI_Info info[], int root, MPI_Comm comm, MPI_Comm *intercomm, int errcodes[]) { return ENTER(485, (word)count, (word)commands, (word)argv, (word)maxprocs, (word)info, (word)root, (word)comm, (word)intercomm, (word)errcodes); }
#pragma weak MPI_Comm_spawn_multiple = PMPI_Comm_spawn_multiple
int PMPI_Lookup_name(const char *service_name, MPI_Info info, char *port_name) { return ENTER(486, (word)service_name, (word)info, (word)port_name); }
#pragma weak MPI_Lookup_name = PMPI_Lookup_name
int PMPI_Open_port(MPI_Info info, char *port_name) { return ENTER(487, (word)info, (word)port_name); }
#pragma weak MPI_Open_port = PMPI_Open_port
int PMPI_Publish_name(const char *service_name, MPI_Info info, const char *port_name) { return ENTER(488, (word)service_name, (word)info, (word)port_name); }
#pragma weak MPI_Publish_name = PMPI_Publish_name
int PMPI_Unpublish_name(const char *service_name, MPI_Info info, const char *port_name) { return ENTER(489, (word)service_name, (word)info, (word)port_name); }
#pragma weak MPI_Unpublish_name = PMPI_Unpublish_name
int PMPI_Cancel(MPI_Request *request) { return ENTER(490, (word)request); }
#pragma weak MPI_Cancel = PMPI_Cancel
int PMPI_Get_count(const MPI_Status *status, MPI_Datatype datatype, int *count) { return ENTER(491, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Get_count = PMPI_Get_count
int PMPI_Get_count_c(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count) { return ENTER(492, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Get_count_c = PMPI_Get_count_c
int PMPI_Get_elements(const MPI_Status *status, MPI_Datatype datatype, int *count) { return ENTER(493, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Get_elements = PMPI_Get_elements
int PMPI_Get_elements_c(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count) { return ENTER(494, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Get_elements_c = PMPI_Get_elements_c
int PMPI_Get_elements_x(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count) { return ENTER(495, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Get_elements_x = PMPI_Get_elements_x
int PMPI_Grequest_complete(MPI_Request request) { return ENTER(496, (word)request); }
#pragma weak MPI_Grequest_complete = PMPI_Grequest_complete
int PMPI_Grequest_start(MPI_Grequest_query_function *query_fn, MPI_Grequest_free_function *free_fn, MPI_Grequest_cancel_function *cancel_fn, void *extra_state, MPI_Request *request) { return ENTER(497, (word)query_fn, (word)free_fn, (word)cancel_fn, (word)extra_state, (word)request); }
#pragma weak MPI_Grequest_start = PMPI_Grequest_start
int PMPI_Request_free(MPI_Request *request) { return ENTER(498, (word)request); }
#pragma weak MPI_Request_free = PMPI_Request_free
int PMPI_Request_get_status(MPI_Request request, int *flag, MPI_Status *status) { return ENTER(499, (word)request, (word)flag, (word)status); }
#pragma weak MPI_Request_get_status = PMPI_Request_get_status
int PMPI_Request_get_status_all(int count, const MPI_Request requests[], int *flag, MPI_Status *statuses) { return ENTER(500, (word)count, (word)requests, (word)flag, (word)statuses); }
#pragma weak MPI_Request_get_status_all = PMPI_Request_get_status_all
int PMPI_Request_get_status_any(int count, const MPI_Request requests[], int *indx, int *flag, MPI_Status *status) { return ENTER(501, (word)count, (word)requests, (word)indx, (word)flag, (word)status); }
#pragma weak MPI_Request_get_status_any = PMPI_Request_get_status_any
int PMPI_Request_get_status_some(int incount, const MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) { return ENTER(502, (word)incount, (word)requests, (word)outcount, (word)indices, (word)statuses); }
#pragma weak MPI_Request_get_status_some = PMPI_Request_get_status_some
int PMPI_Start(MPI_Request *request) { return ENTER(503, (word)request); }
#pragma weak MPI_Start = PMPI_Start
int PMPI_Startall(int count, MPI_Request requests[]) { return ENTER(504, (word)count, (word)requests); }
#pragma weak MPI_Startall = PMPI_Startall
int PMPI_Status_get_error(const MPI_Status *status, int *error) { return ENTER(505, (word)status, (word)error); }
#pragma weak MPI_Status_get_error = PMPI_Status_get_error
int PMPI_Status_get_source(const MPI_Status *status, int *source) { return ENTER(506, (word)status, (word)source); }
#pragma weak MPI_Status_get_source = PMPI_Status_get_source
int PMPI_Status_get_tag(const MPI_Status *status, int *tag) { return ENTER(507, (word)status, (word)tag); }
#pragma weak MPI_Status_get_tag = PMPI_Status_get_tag
int PMPI_Status_set_cancelled(MPI_Status *status, int flag) { return ENTER(508, (word)status, (word)flag); }
#pragma weak MPI_Status_set_cancelled = PMPI_Status_set_cancelled
int PMPI_Status_set_elements(MPI_Status *status, MPI_Datatype datatype, int count) { return ENTER(509, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Status_set_elements = PMPI_Status_set_elements
int PMPI_Status_set_elements_c(MPI_Status *status, MPI_Datatype datatype, MPI_Count count) { return ENTER(510, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Status_set_elements_c = PMPI_Status_set_elements_c
int PMPI_Status_set_elements_x(MPI_Status *status, MPI_Datatype datatype, MPI_Count count) { return ENTER(511, (word)status, (word)datatype, (word)count); }
#pragma weak MPI_Status_set_elements_x = PMPI_Status_set_elements_x
int PMPI_Status_set_error(MPI_Status *status, int error) { return ENTER(512, (word)status, (word)error); }
#pragma weak MPI_Status_set_error = PMPI_Status_set_error
int PMPI_Status_set_source(MPI_Status *status, int source) { return ENTER(513, (word)status, (word)source); }
#pragma weak MPI_Status_set_source = PMPI_Status_set_source
int PMPI_Status_set_tag(MPI_Status *status, int tag) { return ENTER(514, (word)status, (word)tag); }
#pragma weak MPI_Status_set_tag = PMPI_Status_set_tag
int PMPI_Test(MPI_Request *request, int *flag, MPI_Status *status) { return ENTER(515, (word)request, (word)flag, (word)status); }
#pragma weak MPI_Test = PMPI_Test
int PMPI_Test_cancelled(const MPI_Status *status, int *flag) { return ENTER(516, (word)status, (word)flag); }
#pragma weak MPI_Test_cancelled = PMPI_Test_cancelled
int PMPI_Testall(int count, MPI_Request requests[], int *flag, MPI_Status *statuses) { return ENTER(517, (word)count, (word)requests, (word)flag, (word)statuses); }
#pragma weak MPI_Testall = PMPI_Testall
int PMPI_Testany(int count, MPI_Request requests[], int *indx, int *flag, MPI_Status *status) { return ENTER(518, (word)count, (word)requests, (word)indx, (word)flag, (word)status); }
#pragma weak MPI_Testany = PMPI_Testany
int PMPI_Testsome(int incount, MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) { return ENTER(519, (word)incount, (word)requests, (word)outcount, (word)indices, (word)statuses); }
#pragma weak MPI_Testsome = PMPI_Testsome
int PMPI_Wait(MPI_Request *request, MPI_Status *status) { return ENTER(520, (word)request, (word)status); }
#pragma weak MPI_Wait = PMPI_Wait
int PMPI_Waitall(int count, MPI_Request requests[], MPI_Status *statuses) { return ENTER(521, (word)count, (word)requests, (word)statuses); }
#pragma weak MPI_Waitall = PMPI_Waitall
int PMPI_Waitany(int count, MPI_Request requests[], int *indx, MPI_Status *status) { return ENTER(522, (word)count, (word)requests, (word)indx, (word)status); }
#pragma weak MPI_Waitany = PMPI_Waitany
int PMPI_Waitsome(int incount, MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) { return ENTER(523, (word)incount, (word)requests, (word)outcount, (word)indices, (word)statuses); }
#pragma weak MPI_Waitsome = PMPI_Waitsome
int PMPI_Group_from_session_pset(MPI_Session session, const char *pset_name, MPI_Group *newgroup) { return ENTER(524, (word)session, (word)pset_name, (word)newgroup); }
#pragma weak MPI_Group_from_session_pset = PMPI_Group_from_session_pset
int PMPI_Session_attach_buffer(MPI_Session session, void *buffer, int size) { return ENTER(525, (word)session, (word)buffer, (word)size); }
#pragma weak MPI_Session_attach_buffer = PMPI_Session_attach_buffer
int PMPI_Session_attach_buffer_c(MPI_Session session, void *buffer, MPI_Count size) { return ENTER(526, (word)session, (word)buffer, (word)size); }
#pragma weak MPI_Session_attach_buffer_c = PMPI_Session_attach_buffer_c
int PMPI_Session_call_errhandler(MPI_Session session, int errorcode) { return ENTER(527, (word)session, (word)errorcode); }
#pragma weak MPI_Session_call_errhandler = PMPI_Session_call_errhandler
int PMPI_Session_create_errhandler(MPI_Session_errhandler_function *session_errhandler_fn, MPI_Errhandler *errhandler) { return ENTER(528, (word)session_errhandler_fn, (word)errhandler); }
#pragma weak MPI_Session_create_errhandler = PMPI_Session_create_errhandler
int PMPI_Session_detach_buffer(MPI_Session session, void *buffer_addr, int *size) { return ENTER(529, (word)session, (word)buffer_addr, (word)size); }
#pragma weak MPI_Session_detach_buffer = PMPI_Session_detach_buffer
int PMPI_Session_detach_buffer_c(MPI_Session session, void *buffer_addr, MPI_Count *size) { return ENTER(530, (word)session, (word)buffer_addr, (word)size); }
#pragma weak MPI_Session_detach_buffer_c = PMPI_Session_detach_buffer_c
int PMPI_Session_finalize(MPI_Session *session) { return ENTER(531, (word)session); }
#pragma weak MPI_Session_finalize = PMPI_Session_finalize
int PMPI_Session_flush_buffer(MPI_Session session) { return ENTER(532, (word)session); }
#pragma weak MPI_Session_flush_buffer = PMPI_Session_flush_buffer
int PMPI_Session_get_errhandler(MPI_Session session, MPI_Errhandler *errhandler) { return ENTER(533, (word)session, (word)errhandler); }
#pragma weak MPI_Session_get_errhandler = PMPI_Session_get_errhandler
int PMPI_Session_get_info(MPI_Session session, MPI_Info *info_used) { return ENTER(534, (word)session, (word)info_used); }
#pragma weak MPI_Session_get_info = PMPI_Session_get_info
int PMPI_Session_get_nth_pset(MPI_Session session, MPI_Info info, int n, int *pset_len, char *pset_name) { return ENTER(535, (word)session, (word)info, (word)n, (word)pset_len, (word)pset_name); }
#pragma weak MPI_Session_get_nth_pset = PMPI_Session_get_nth_pset
int PMPI_Session_get_num_psets(MPI_Session session, MPI_Info info, int *npset_names) { return ENTER(536, (word)session, (word)info, (word)npset_names); }
#pragma weak MPI_Session_get_num_psets = PMPI_Session_get_num_psets
int PMPI_Session_get_pset_info(MPI_Session session, const char *pset_name, MPI_Info *info) { return ENTER(537, (word)session, (word)pset_name, (word)info); }
#pragma weak MPI_Session_get_pset_info = PMPI_Session_get_pset_info
int PMPI_Session_iflush_buffer(MPI_Session session, MPI_Request *request) { return ENTER(538, (word)session, (word)request); }
#pragma weak MPI_Session_iflush_buffer = PMPI_Session_iflush_buffer
int PMPI_Session_init(MPI_Info info, MPI_Errhandler errhandler, MPI_Session *session) { return ENTER(539, (word)info, (word)errhandler, (word)session); }
#pragma weak MPI_Session_init = PMPI_Session_init
int PMPI_Session_set_errhandler(MPI_Session session, MPI_Errhandler errhandler) { return ENTER(540, (word)session, (word)errhandler); }
#pragma weak MPI_Session_set_errhandler = PMPI_Session_set_errhandler
int PMPI_T_category_changed(int *update_number) { return ENTER(541, (word)update_number); }
#pragma weak MPI_T_category_changed = PMPI_T_category_changed
int PMPI_T_category_get_categories(int cat_index, int len, int indices[]) { return ENTER(542, (word)cat_index, (word)len, (word)indices); }
#pragma weak MPI_T_category_get_categories = PMPI_T_category_get_categories
int PMPI_T_category_get_cvars(int cat_index, int len, int indices[]) { return ENTER(543, (word)cat_index, (word)len, (word)indices); }
#pragma weak MPI_T_category_get_cvars = PMPI_T_category_get_cvars
int PMPI_T_category_get_events(int cat_index, int len, int indices[]) { return ENTER(544, (word)cat_index, (word)len, (word)indices); }
#pragma weak MPI_T_category_get_events = PMPI_T_category_get_events
int PMPI_T_category_get_index(const char *name, int *cat_index) { return ENTER(545, (word)name, (word)cat_index); }
#pragma weak MPI_T_category_get_index = PMPI_T_category_get_index
int PMPI_T_category_get_info(int cat_index, char *name, int *name_len, char *desc, int *desc_len, int *num_cvars, int *num_pvars, int *num_categories) { return ENTER(546, (word)cat_index, (word)name, (word)name_len, (word)desc, (word)desc_len, (word)num_cvars, (word)num_pvars, (word)num_categories); }
#pragma weak MPI_T_category_get_info = PMPI_T_category_get_info
int PMPI_T_category_get_num(int *num_cat) { return ENTER(547, (word)num_cat); }
#pragma weak MPI_T_category_get_num = PMPI_T_category_get_num
int PMPI_T_category_get_num_events(int cat_index, int *num_events) { return ENTER(548, (word)cat_index, (word)num_events); }
#pragma weak MPI_T_category_get_num_events = PMPI_T_category_get_num_events
int PMPI_T_category_get_pvars(int cat_index, int len, int indices[]) { return ENTER(549, (word)cat_index, (word)len, (word)indices); }
#pragma weak MPI_T_category_get_pvars = PMPI_T_category_get_pvars
int PMPI_T_cvar_get_index(const char *name, int *cvar_index) { return ENTER(550, (word)name, (word)cvar_index); }
#pragma weak MPI_T_cvar_get_index = PMPI_T_cvar_get_index
int PMPI_T_cvar_get_info(int cvar_index, char *name, int *name_len, int *verbosity, MPI_Datatype *datatype, MPI_T_enum *enumtype, char *desc, int *desc_len, int *bind, int *scope) { return ENTER(551, (word)cvar_index, (word)name, (word)name_len, (word)verbosity, (word)datatype, (word)enumtype, (word)desc, (word)desc_len, (word)bind, (word)scope); }
#pragma weak MPI_T_cvar_get_info = PMPI_T_cvar_get_info
int PMPI_T_cvar_get_num(int *num_cvar) { return ENTER(552, (word)num_cvar); }
#pragma weak MPI_T_cvar_get_num = PMPI_T_cvar_get_num
int PMPI_T_cvar_handle_alloc(int cvar_index, void *obj_handle, MPI_T_cvar_handle *handle, int *count) { return ENTER(553, (word)cvar_index, (word)obj_handle, (word)handle, (word)count); }
#pragma weak MPI_T_cvar_handle_alloc = PMPI_T_cvar_handle_alloc
int PMPI_T_cvar_handle_free(MPI_T_cvar_handle *handle) { return ENTER(554, (word)handle); }
#pragma weak MPI_T_cvar_handle_free = PMPI_T_cvar_handle_free
int PMPI_T_cvar_read(MPI_T_cvar_handle handle, void *buf) { return ENTER(555, (word)handle, (word)buf); }
#pragma weak MPI_T_cvar_read = PMPI_T_cvar_read
int PMPI_T_cvar_write(MPI_T_cvar_handle handle, const void *buf) { return ENTER(556, (word)handle, (word)buf); }
#pragma weak MPI_T_cvar_write = PMPI_T_cvar_write
int PMPI_T_enum_get_info(MPI_T_enum enumtype, int *num, char *name, int *name_len) { return ENTER(557, (word)enumtype, (word)num, (word)name, (word)name_len); }
#pragma weak MPI_T_enum_get_info = PMPI_T_enum_get_info
int PMPI_T_enum_get_item(MPI_T_enum enumtype, int indx, int *value, char *name, int *name_len) { return ENTER(558, (word)enumtype, (word)indx, (word)value, (word)name, (word)name_len); }
#pragma weak MPI_T_enum_get_item = PMPI_T_enum_get_item
int PMPI_T_event_callback_get_info(MPI_T_event_registration event_registration, MPI_T_cb_safety cb_safety, MPI_Info *info_used) { return ENTER(559, (word)event_registration, (word)cb_safety, (word)info_used); }
#pragma weak MPI_T_event_callback_get_info = PMPI_T_event_callback_get_info
int PMPI_T_event_callback_set_info(MPI_T_event_registration event_registration, MPI_T_cb_safety cb_safety, MPI_Info info) { return ENTER(560, (word)event_registration, (word)cb_safety, (word)info); }
#pragma weak MPI_T_event_callback_set_info = PMPI_T_event_callback_set_info
int PMPI_T_event_copy(MPI_T_event_instance event_instance, void *buffer) { return ENTER(561, (word)event_instance, (word)buffer); }
#pragma weak MPI_T_event_copy = PMPI_T_event_copy
int PMPI_T_event_get_index(const char *name, int *event_index) { return ENTER(562, (word)name, (word)event_index); }
#pragma weak MPI_T_event_get_index = PMPI_T_event_get_index
int PMPI_T_event_get_info(int event_index, char *name, int *name_len, int *verbosity, MPI_Datatype datatypes[], MPI_Aint displacements[], int *num_elements, MPI_T_enum *enumtype, MPI_Info *info, char *desc, int *desc_len, int *bind) { return ENTER(563, (word)event_index, (word)name, (word)name_len, (word)verbosity, (word)datatypes, (word)displacements, (word)num_elements, (word)enumtype, (word)info, (word)desc, (word)desc_len, (word)bind); }
#pragma weak MPI_T_event_get_info = PMPI_T_event_get_info
int PMPI_T_event_get_num(int *num_events) { return ENTER(564, (word)num_events); }
#pragma weak MPI_T_event_get_num = PMPI_T_event_get_num
int PMPI_T_event_get_source(MPI_T_event_instance event_instance, int *source_index) { return ENTER(565, (word)event_instance, (word)source_index); }
#pragma weak MPI_T_event_get_source = PMPI_T_event_get_source
int PMPI_T_event_get_timestamp(MPI_T_event_instance event_instance, MPI_Count *event_timestamp) { return ENTER(566, (word)event_instance, (word)event_timestamp); }
#pragma weak MPI_T_event_get_timestamp = PMPI_T_event_get_timestamp
int PMPI_T_event_handle_alloc(int event_index, void *obj_handle, MPI_Info info, MPI_T_event_registration *event_registration) { return ENTER(567, (word)event_index, (word)obj_handle, (word)info, (word)event_registration); }
#pragma weak MPI_T_event_handle_alloc = PMPI_T_event_handle_alloc
int PMPI_T_event_handle_free(MPI_T_event_registration event_registration, void *user_data, MPI_T_event_free_cb_function free_cb_function) { return ENTER(568, (word)event_registration, (word)user_data, (word)free_cb_function); }
#pragma weak MPI_T_event_handle_free = PMPI_T_event_handle_free
int PMPI_T_event_handle_get_info(MPI_T_event_registration event_registration, MPI_Info *info_used) { return ENTER(569, (word)event_registration, (word)info_used); }
#pragma weak MPI_T_event_handle_get_info = PMPI_T_event_handle_get_info
int PMPI_T_event_handle_set_info(MPI_T_event_registration event_registration, MPI_Info info) { return ENTER(570, (word)event_registration, (word)info); }
#pragma weak MPI_T_event_handle_set_info = PMPI_T_event_handle_set_info
int PMPI_T_event_read(MPI_T_event_instance event_instance, int element_index, void *buffer) { return ENTER(571, (word)event_instance, (word)element_index, (word)buffer); }
#pragma weak MPI_T_event_read = PMPI_T_event_read
int PMPI_T_event_register_callback(MPI_T_event_registration event_registration, MPI_T_cb_safety cb_safety, MPI_Info info, void *user_data, MPI_T_event_cb_function event_cb_function) { return ENTER(572, (word)event_registration, (word)cb_safety, (word)info, (word)user_data, (word)event_cb_function); }
#pragma weak MPI_T_event_register_callback = PMPI_T_event_register_callback
int PMPI_T_event_set_dropped_handler(MPI_T_event_registration event_registration, MPI_T_event_dropped_cb_function dropped_cb_function) { return ENTER(573, (word)event_registration, (word)dropped_cb_function); }
#pragma weak MPI_T_event_set_dropped_handler = PMPI_T_event_set_dropped_handler
int PMPI_T_finalize(void) { return ENTER(574, 0); }
#pragma weak MPI_T_finalize = PMPI_T_finalize
int PMPI_T_init_thread(int required, int *provided) { return ENTER(575, (word)required, (word)provided); }
#pragma weak MPI_T_init_thread = PMPI_T_init_thread
int PMPI_T_pvar_get_index(const char *name, int var_class, int *pvar_index) { return ENTER(576, (word)name, (word)var_class, (word)pvar_index); }
#pragma weak MPI_T_pvar_get_index = PMPI_T_pvar_get_index
int PMPI_T_pvar_get_info(int pvar_index, char *name, int *name_len, int *verbosity, int *var_class, MPI_Datatype *datatype, MPI_T_enum *enumtype, char *desc, int *desc_len, int *bind, int *readonly, int *continuous, int *atomic) { return ENTER(577, (word)pvar_index, (word)name, (word)name_len, (word)verbosity, (word)var_class, (word)datatype, (word)enumtype, (word)desc, (word)desc_len, (word)bind, (word)readonly, (word)continuous, (word)atomic); }
#pragma weak MPI_T_pvar_get_info = PMPI_T_pvar_get_info
int PMPI_T_pvar_get_num(int *num_pvar) { return ENTER(578, (word)num_pvar); }
#pragma weak MPI_T_pvar_get_num = PMPI_T_pvar_get_num
int PMPI_T_pvar_handle_alloc(MPI_T_pvar_session session, int pvar_index, void *obj_handle, MPI_T_pvar_handle *handle, int *count) { return ENTER(579, (word)session, (word)pvar_index, (word)obj_handle, (word)handle, (word)count); }
#pragma weak MPI_T_pvar_handle_alloc = PMPI_T_pvar_handle_alloc
int PMPI_T_pvar_handle_free(MPI_T_pvar_session session, MPI_T_pvar_handle *handle) { return ENTER(580, (word)session, (word)handle); }
#pragma weak MPI_T_pvar_handle_free = PMPI_T_pvar_handle_free
int PMPI_T_pvar_read(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *buf) { return ENTER(581, (word)session, (word)handle, (word)buf); }
#pragma weak MPI_T_pvar_read = PMPI_T_pvar_read
int PMPI_T_pvar_readreset(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *buf) { return ENTER(582, (word)session, (word)handle, (word)buf); }
#pragma weak MPI_T_pvar_readreset = PMPI_T_pvar_readreset
int PMPI_T_pvar_reset(MPI_T_pvar_session session, MPI_T_pvar_handle handle) { return ENTER(583, (word)session, (word)handle); }
#pragma weak MPI_T_pvar_reset = PMPI_T_pvar_reset
int PMPI_T_pvar_session_create(MPI_T_pvar_session *session) { return ENTER(584, (word)session); }
#pragma weak MPI_T_pvar_session_create = PMPI_T_pvar_session_create
int PMPI_T_pvar_session_free(MPI_T_pvar_session *session) { return ENTER(585, (word)session); }
#pragma weak MPI_T_pvar_session_free = PMPI_T_pvar_session_free
int PMPI_T_pvar_start(MPI_T_pvar_session session, MPI_T_pvar_handle handle) { return ENTER(586, (word)session, (word)handle); }
#pragma weak MPI_T_pvar_start = PMPI_T_pvar_start
int PMPI_T_pvar_stop(MPI_T_pvar_session session, MPI_T_pvar_handle handle) { return ENTER(587, (word)session, (word)handle); }
#pragma weak MPI_T_pvar_stop = PMPI_T_pvar_stop
int PMPI_T_pvar_write(MPI_T_pvar_session session, MPI_T_pvar_handle handle, const void *buf) { return ENTER(588, (word)session, (word)handle, (word)buf); }
#pragma weak MPI_T_pvar_write = PMPI_T_pvar_write
int PMPI_T_source_get_info(int source_index, char *name, int *name_len, char *desc, int *desc_len, MPI_T_source_order *ordering, MPI_Count *ticks_per_second, MPI_Count *max_ticks, MPI_Info *info) { return ENTER(589, (word)source_index, (word)name, (word)name_len, (word)desc, (word)desc_len, (word)ordering, (word)ticks_per_second, (word)max_ticks, (word)info); }
#pragma weak MPI_T_source_get_info = PMPI_T_source_get_info
int PMPI_T_source_get_num(int *num_sources) { return ENTER(590, (word)num_sources); }
#pragma weak MPI_T_source_get_num = PMPI_T_source_get_num
int PMPI_T_source_get_timestamp(int source_index, MPI_Count *timestamp) { return ENTER(591, (word)source_index, (word)timestamp); }
#pragma weak MPI_T_source_get_timestamp = PMPI_T_source_get_timestamp
int PMPI_Cart_coords(MPI_Comm comm, int rank, int maxdims, int coords[]) { return ENTER(592, (word)comm, (word)rank, (word)maxdims, (word)coords); }
#pragma weak MPI_Cart_coords = PMPI_Cart_coords
int PMPI_Cart_create(MPI_Comm comm_old, int ndims, const int dims[], const int periods[], int reorder, MPI_Comm *comm_cart) { return ENTER(593, (word)comm_old, (word)ndims, (word)dims, (word)periods, (word)reorder, (word)comm_cart); }
#pragma weak MPI_Cart_create = PMPI_Cart_create
int PMPI_Cart_get(MPI_Comm comm, int maxdims, int dims[], int periods[], int coords[]) { return ENTER(594, (word)comm, (word)maxdims, (word)dims, (word)periods, (word)coords); }
#pragma weak MPI_Cart_get = PMPI_Cart_get
int PMPI_Cart_map(MPI_Comm comm, int ndims, const int dims[], const int periods[], int *newrank) { return ENTER(595, (word)comm, (word)ndims, (word)dims, (word)periods, (word)newrank); }
#pragma weak MPI_Cart_map = PMPI_Cart_map
int PMPI_Cart_rank(MPI_Comm comm, const int coords[], int *rank) { return ENTER(596, (word)comm, (word)coords, (word)rank); }
#pragma weak MPI_Cart_rank = PMPI_Cart_rank
int PMPI_Cart_shift(MPI_Comm comm, int direction, int disp, int *rank_source, int *rank_dest) { return ENTER(597, (word)comm, (word)direction, (word)disp, (word)rank_source, (word)rank_dest); }
#pragma weak MPI_Cart_shift = PMPI_Cart_shift
int PMPI_Cart_sub(MPI_Comm comm, const int remain_dims[], MPI_Comm *newcomm) { return ENTER(598, (word)comm, (word)remain_dims, (word)newcomm); }
#pragma weak MPI_Cart_sub = PMPI_Cart_sub
int PMPI_Cartdim_get(MPI_Comm comm, int *ndims) { return ENTER(599, (word)comm, (word)ndims); }
#pragma weak MPI_Cartdim_get = PMPI_Cartdim_get
int PMPI_Dims_create(int nnodes, int ndims, int dims[]) { return ENTER(600, (word)nnodes, (word)ndims, (word)dims); }
#pragma weak MPI_Dims_create = PMPI_Dims_create
int PMPI_Dist_graph_create(MPI_Comm comm_old, int n, const int sources[], const int degrees[], const int destinations[], const int *weights, MPI_Info info, int reorder, MPI_Comm *comm_dist_graph) { return ENTER(601, (word)comm_old, (word)n, (word)sources, (word)degrees, (word)destinations, (word)weights, (word)info, (word)reorder, (word)comm_dist_graph); }
#pragma weak MPI_Dist_graph_create = PMPI_Dist_graph_create
int PMPI_Dist_graph_create_adjacent(MPI_Comm comm_old, int indegree, const int sources[], const int *sourceweights, int outdegree, const int destinations[], const int *destweights, MPI_Info info, int reorder, MPI_Comm *comm_dist_graph) { return ENTER(602, (word)comm_old, (word)indegree, (word)sources, (word)sourceweights, (word)outdegree, (word)destinations, (word)destweights, (word)info, (word)reorder, (word)comm_dist_graph); }
#pragma weak MPI_Dist_graph_create_adjacent = PMPI_Dist_graph_create_adjacent
int PMPI_Dist_graph_neighbors(MPI_Comm comm, int maxindegree, int sources[], int *sourceweights, int maxoutdegree, int destinations[], int *destweights) { return ENTER(603, (word)comm, (word)maxindegree, (word)sources, (word)sourceweights, (word)maxoutdegree, (word)destinations, (word)destweights); }
#pragma weak MPI_Dist_graph_neighbors = PMPI_Dist_graph_neighbors
int PMPI_Dist_graph_neighbors_count(MPI_Comm comm, int *indegree, int *outdegree, int *weighted) { return ENTER(604, (word)comm, (word)indegree, (word)outdegree, (word)weighted); }
#pragma weak MPI_Dist_graph_neighbors_count = PMPI_Dist_graph_neighbors_count
int PMPI_Graph_create(MPI_Comm comm_old, int nnodes, const int indx[], const int edges[], int reorder, MPI_Comm *comm_graph) { return ENTER(605, (word)comm_old, (word)nnodes, (word)indx, (word)edges, (word)reorder, (word)comm_graph); }
#pragma weak MPI_Graph_create = PMPI_Graph_create
int PMPI_Graph_get(MPI_Comm comm, int maxindex, int maxedges, int indx[], int edges[]) { return ENTER(606, (word)comm, (word)maxindex, (word)maxedges, (word)indx, (word)edges); }
#pragma weak MPI_Graph_get = PMPI_Graph_get
int PMPI_Graph_map(MPI_Comm comm, int nnodes, const int indx[], const int edges[], int *newrank) { return ENTER(607, (word)comm, (word)nnodes, (word)indx, (word)edges, (word)newrank); }
#pragma weak MPI_Graph_map = PMPI_Graph_map
int PMPI_Graph_neighbors(MPI_Comm comm, int rank, int maxneighbors, int neighbors[]) { return ENTER(608, (word)comm, (word)rank, (word)maxneighbors, (word)neighbors); }
#pragma weak MPI_Graph_neighbors = PMPI_Graph_neighbors
int PMPI_Graph_neighbors_count(MPI_Comm comm, int rank, int *nneighbors) { return ENTER(609, (word)comm, (word)rank, (word)nneighbors); }
#pragma weak MPI_Graph_neighbors_count = PMPI_Graph_neighbors_count
int PMPI_Graphdims_get(MPI_Comm comm, int *nnodes, int *nedges) { return ENTER(610, (word)comm, (word)nnodes, (word)nedges); }
#pragma weak MPI_Graphdims_get = PMPI_Graphdims_get
int PMPI_Topo_test(MPI_Comm comm, int *status) { return ENTER(611, (word)comm, (word)status); }
#pragma weak MPI_Topo_test = PMPI_Topo_test
int PMPI_Accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win) { return ENTER(612, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win); }
#pragma weak MPI_Accumulate = PMPI_Accumulate
int PMPI_Accumulate_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win) { return ENTER(613, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win); }
#pragma weak MPI_Accumulate_c = PMPI_Accumulate_c
int PMPI_Compare_and_swap(const void *origin_addr, const void *compare_addr, void *result_addr, MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Win win) { return ENTER(614, (word)origin_addr, (word)compare_addr, (word)result_addr, (word)datatype, (word)target_rank, (word)target_disp, (word)win); }
#pragma weak MPI_Compare_and_swap = PMPI_Compare_and_swap
int PMPI_Fetch_and_op(const void *origin_addr, void *result_addr, MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Op op, MPI_Win win) { return ENTER(615, (word)origin_addr, (word)result_addr, (word)datatype, (word)target_rank, (word)target_disp, (word)op, (word)win); }
#pragma weak MPI_Fetch_and_op = PMPI_Fetch_and_op
int PMPI_Get(void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win) { return ENTER(616, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win); }
#pragma weak MPI_Get = PMPI_Get
int PMPI_Get_c(void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Win win) { return ENTER(617, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win); }
#pragma weak MPI_Get_c = PMPI_Get_c
int PMPI_Get_accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, void *result_addr, int result_count, MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win) { return ENTER(618, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)result_addr, (word)result_count, (word)result_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win); }
#pragma weak MPI_Get_accumulate = PMPI_Get_accumulate
int PMPI_Get_accumulate_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, void *result_addr, MPI_Count result_count, MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win) { return ENTER(619, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)result_addr, (word)result_count, (word)result_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win); }
#pragma weak MPI_Get_accumulate_c = PMPI_Get_accumulate_c
int PMPI_Put(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win) { return ENTER(620, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win); }
#pragma weak MPI_Put = PMPI_Put
int PMPI_Put_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Win win) { return ENTER(621, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win); }
#pragma weak MPI_Put_c = PMPI_Put_c
int PMPI_Raccumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request) { return ENTER(622, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win, (word)request); }
#pragma weak MPI_Raccumulate = PMPI_Raccumulate
int PMPI_Raccumulate_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request) { return ENTER(623, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win, (word)request); }
#pragma weak MPI_Raccumulate_c = PMPI_Raccumulate_c
int PMPI_Rget(void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request) { return ENTER(624, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win, (word)request); }
#pragma weak MPI_Rget = PMPI_Rget
int PMPI_Rget_c(void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request) { return ENTER(625, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win, (word)request); }
#pragma weak MPI_Rget_c = PMPI_Rget_c
int PMPI_Rget_accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, void *result_addr, int result_count, MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request) { return ENTER(626, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)result_addr, (word)result_count, (word)result_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win, (word)request); }
#pragma weak MPI_Rget_accumulate = PMPI_Rget_accumulate
int PMPI_Rget_accumulate_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, void *result_addr, MPI_Count result_count, MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request) { return ENTER(627, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)result_addr, (word)result_count, (word)result_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)op, (word)win, (word)request); }
#pragma weak MPI_Rget_accumulate_c = PMPI_Rget_accumulate_c
int PMPI_Rput(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request) { return ENTER(628, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win, (word)request); }
#pragma weak MPI_Rput = PMPI_Rput
int PMPI_Rput_c(const void *origin_addr, MPI_Count origin_count, MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request) { return ENTER(629, (word)origin_addr, (word)origin_count, (word)origin_datatype, (word)target_rank, (word)target_disp, (word)target_count, (word)target_datatype, (word)win, (word)request); }
#pragma weak MPI_Rput_c = PMPI_Rput_c
int PMPI_Win_allocate(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) { return ENTER(630, (word)size, (word)disp_unit, (word)info, (word)comm, (word)baseptr, (word)win); }
#pragma weak MPI_Win_allocate = PMPI_Win_allocate
int PMPI_Win_allocate_c(MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) { return ENTER(631, (word)size, (word)disp_unit, (word)info, (word)comm, (word)baseptr, (word)win); }
#pragma weak MPI_Win_allocate_c = PMPI_Win_allocate_c
int PMPI_Win_allocate_shared(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) { return ENTER(632, (word)size, (word)disp_unit, (word)info, (word)comm, (word)baseptr, (word)win); }
#pragma weak MPI_Win_allocate_shared = PMPI_Win_allocate_shared
int PMPI_Win_allocate_shared_c(MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) { return ENTER(633, (word)size, (word)disp_unit, (word)info, (word)comm, (word)baseptr, (word)win); }
#pragma weak MPI_Win_allocate_shared_c = PMPI_Win_allocate_shared_c
int PMPI_Win_attach(MPI_Win win, void *base, MPI_Aint size) { return ENTER(634, (word)win, (word)base, (word)size); }
#pragma weak MPI_Win_attach = PMPI_Win_attach
int PMPI_Win_complete(MPI_Win win) { return ENTER(635, (word)win); }
#pragma weak MPI_Win_complete = PMPI_Win_complete
int PMPI_Win_create(void *base, MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, MPI_Win *win) { return ENTER(636, (word)base, (word)size, (word)disp_unit, (word)info, (word)comm, (word)win); }
#pragma weak MPI_Win_create = PMPI_Win_create
int PMPI_Win_create_c(void *base, MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, MPI_Win *win) { return ENTER(637, (word)base, (word)size, (word)disp_unit, (word)info, (word)comm, (word)win); }
#pragma weak MPI_Win_create_c = PMPI_Win_create_c
int PMPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win *win) { return ENTER(638, (word)info, (word)comm, (word)win); }
#pragma weak MPI_Win_create_dynamic = PMPI_Win_create_dynamic
int PMPI_Win_detach(MPI_Win win, const void *base) { return ENTER(639, (word)win, (word)base); }
#pragma weak MPI_Win_detach = PMPI_Win_detach
int PMPI_Win_fence(int assert, MPI_Win win) { return ENTER(640, (word)assert, (word)win); }
#pragma weak MPI_Win_fence = PMPI_Win_fence
int PMPI_Win_flush(int rank, MPI_Win win) { return ENTER(641, (word)rank, (word)win); }
#pragma weak MPI_Win_flush = PMPI_Win_flush
int PMPI_Win_flush_all(MPI_Win win) { return ENTER(642, (word)win); }
#pragma weak MPI_Win_flush_all = PMPI_Win_flush_all
int PMPI_Win_flush_local(int rank, MPI_Win win) { return ENTER(643, (word)rank, (word)win); }
#pragma weak MPI_Win_flush_local = PMPI_Win_flush_local
int PMPI_Win_flush_local_all(MPI_Win win) { return ENTER(644, (word)win); }
#pragma weak MPI_Win_flush_local_all = PMPI_Win_flush_local_all
int PMPI_Win_free(MPI_Win *win) { return ENTER(645, (word)win); }
#pragma weak MPI_Win_free = PMPI_Win_free
int PMPI_Win_get_group(MPI_Win win, MPI_Group *group) { return ENTER(646, (word)win, (word)group); }
#pragma weak MPI_Win_get_group = PMPI_Win_get_group
int PMPI_Win_get_info(MPI_Win win, MPI_Info *info_used) { return ENTER(647, (word)win, (word)info_used); }
#pragma weak MPI_Win_get_info = PMPI_Win_get_info
int PMPI_Win_get_name(MPI_Win win, char *win_name, int *resultlen) { return ENTER(648, (word)win, (word)win_name, (word)resultlen); }
#pragma weak MPI_Win_get_name = PMPI_Win_get_name
int PMPI_Win_lock(int lock_type, int rank, int assert, MPI_Win win) { return ENTER(649, (word)lock_type, (word)rank, (word)assert, (word)win); }
#pragma weak MPI_Win_lock = PMPI_Win_lock
int PMPI_Win_lock_all(int assert, MPI_Win win) { return ENTER(650, (word)assert, (word)win); }
#pragma weak MPI_Win_lock_all = PMPI_Win_lock_all
int PMPI_Win_post(MPI_Group group, int assert, MPI_Win win) { return ENTER(651, (word)group, (word)assert, (word)win); }
#pragma weak MPI_Win_post = PMPI_Win_post
int PMPI_Win_set_info(MPI_Win win, MPI_Info info) { return ENTER(652, (word)win, (word)info); }
#pragma weak MPI_Win_set_info = PMPI_Win_set_info
int PMPI_Win_set_name(MPI_Win win, const char *win_name) { return ENTER(653, (word)win, (word)win_name); }
#pragma weak MPI_Win_set_name = PMPI_Win_set_name
int PMPI_Win_shared_query(MPI_Win win, int rank, MPI_Aint *size, int *disp_unit, void *baseptr) { return ENTER(654, (word)win, (word)rank, (word)size, (word)disp_unit, (word)baseptr); }
#pragma weak MPI_Win_shared_query = PMPI_Win_shared_query
int PMPI_Win_shared_query_c(MPI_Win win, int rank, MPI_Aint *size, MPI_Aint *disp_unit, void *baseptr) { return ENTER(655, (word)win, (word)rank, (word)size, (word)disp_unit, (word)baseptr); }
#pragma weak MPI_Win_shared_query_c = PMPI_Win_shared_query_c
int PMPI_Win_start(MPI_Group group, int assert, MPI_Win win) { return ENTER(656, (word)group, (word)assert, (word)win); }
#pragma weak MPI_Win_start = PMPI_Win_start
int PMPI_Win_sync(MPI_Win win) { return ENTER(657, (word)win); }
#pragma weak MPI_Win_sync = PMPI_Win_sync
int PMPI_Win_test(MPI_Win win, int *flag) { return ENTER(658, (word)win, (word)flag); }
#pragma weak MPI_Win_test = PMPI_Win_test
int PMPI_Win_unlock(int rank, MPI_Win win) { return ENTER(659, (word)rank, (word)win); }
#pragma weak MPI_Win_unlock = PMPI_Win_unlock
int PMPI_Win_unlock_all(MPI_Win win) { return ENTER(660, (word)win); }
#pragma weak MPI_Win_unlock_all = PMPI_Win_unlock_all
int PMPI_Win_wait(MPI_Win win) { return ENTER(661, (word)win); }
#pragma weak MPI_Win_wait = PMPI_Win_wait
int PMPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *baseptr) { return ENTER(662, (word)size, (word)info, (word)baseptr); }
#pragma weak MPI_Alloc_mem = PMPI_Alloc_mem
int PMPI_Free_mem(void *base) { return ENTER(663, (word)base); }
#pragma weak MPI_Free_mem = PMPI_Free_mem
