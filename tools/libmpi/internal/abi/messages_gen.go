// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[404] = function{"MPI_Bsend", owner{commKind, 5, false}, unsupported}
	functions[405] = function{"MPI_Bsend_c", owner{commKind, 5, false}, unsupported}
	functions[406] = function{"MPI_Bsend_init", owner{commKind, 5, false}, unsupported}
	functions[407] = function{"MPI_Bsend_init_c", owner{commKind, 5, false}, unsupported}
	functions[408] = function{"MPI_Buffer_attach", owner{}, unsupported}
	functions[409] = function{"MPI_Buffer_attach_c", owner{}, unsupported}
	functions[410] = function{"MPI_Buffer_detach", owner{}, unsupported}
	functions[411] = function{"MPI_Buffer_detach_c", owner{}, unsupported}
	functions[412] = function{"MPI_Buffer_flush", owner{}, unsupported}
	functions[413] = function{"MPI_Buffer_iflush", owner{}, unsupported}
	functions[414] = function{"MPI_Comm_attach_buffer", owner{commKind, 0, false}, unsupported}
	functions[415] = function{"MPI_Comm_attach_buffer_c", owner{commKind, 0, false}, unsupported}
	functions[416] = function{"MPI_Comm_detach_buffer", owner{commKind, 0, false}, unsupported}
	functions[417] = function{"MPI_Comm_detach_buffer_c", owner{commKind, 0, false}, unsupported}
	functions[418] = function{"MPI_Comm_flush_buffer", owner{commKind, 0, false}, unsupported}
	functions[419] = function{"MPI_Comm_iflush_buffer", owner{commKind, 0, false}, unsupported}
	functions[420] = function{"MPI_Ibsend", owner{commKind, 5, false}, unsupported}
	functions[421] = function{"MPI_Ibsend_c", owner{commKind, 5, false}, unsupported}
	functions[422] = function{"MPI_Improbe", owner{commKind, 2, false}, unsupported}
	functions[423] = function{"MPI_Imrecv", owner{}, unsupported}
	functions[424] = function{"MPI_Imrecv_c", owner{}, unsupported}
	functions[425] = function{"MPI_Iprobe", owner{commKind, 2, false}, unsupported}
	functions[426] = function{"MPI_Irecv", owner{commKind, 5, false}, unsupported}
	functions[427] = function{"MPI_Irecv_c", owner{commKind, 5, false}, unsupported}
	functions[428] = function{"MPI_Irsend", owner{commKind, 5, false}, unsupported}
	functions[429] = function{"MPI_Irsend_c", owner{commKind, 5, false}, unsupported}
	functions[430] = function{"MPI_Isend", owner{commKind, 5, false}, unsupported}
	functions[431] = function{"MPI_Isend_c", owner{commKind, 5, false}, unsupported}
	functions[432] = function{"MPI_Isendrecv", owner{commKind, 10, false}, unsupported}
	functions[433] = function{"MPI_Isendrecv_c", owner{commKind, 10, false}, unsupported}
	functions[434] = function{"MPI_Isendrecv_replace", owner{commKind, 7, false}, unsupported}
	functions[435] = function{"MPI_Isendrecv_replace_c", owner{commKind, 7, false}, unsupported}
	functions[436] = function{"MPI_Issend", owner{commKind, 5, false}, unsupported}
	functions[437] = function{"MPI_Issend_c", owner{commKind, 5, false}, unsupported}
	functions[438] = function{"MPI_Mprobe", owner{commKind, 2, false}, unsupported}
	functions[439] = function{"MPI_Mrecv", owner{}, unsupported}
	functions[440] = function{"MPI_Mrecv_c", owner{}, unsupported}
	functions[441] = function{"MPI_Probe", owner{commKind, 2, false}, unsupported}
	functions[442] = function{"MPI_Recv", owner{commKind, 5, false}, unsupported}
	functions[443] = function{"MPI_Recv_c", owner{commKind, 5, false}, unsupported}
	functions[444] = function{"MPI_Recv_init", owner{commKind, 5, false}, unsupported}
	functions[445] = function{"MPI_Recv_init_c", owner{commKind, 5, false}, unsupported}
	functions[446] = function{"MPI_Rsend", owner{commKind, 5, false}, unsupported}
	functions[447] = function{"MPI_Rsend_c", owner{commKind, 5, false}, unsupported}
	functions[448] = function{"MPI_Rsend_init", owner{commKind, 5, false}, unsupported}
	functions[449] = function{"MPI_Rsend_init_c", owner{commKind, 5, false}, unsupported}
	functions[450] = function{"MPI_Send", owner{commKind, 5, false}, unsupported}
	functions[451] = function{"MPI_Send_c", owner{commKind, 5, false}, unsupported}
	functions[452] = function{"MPI_Send_init", owner{commKind, 5, false}, unsupported}
	functions[453] = function{"MPI_Send_init_c", owner{commKind, 5, false}, unsupported}
	functions[454] = function{"MPI_Sendrecv", owner{commKind, 10, false}, unsupported}
	functions[455] = function{"MPI_Sendrecv_c", owner{commKind, 10, false}, unsupported}
	functions[456] = function{"MPI_Sendrecv_replace", owner{commKind, 7, false}, unsupported}
	functions[457] = function{"MPI_Sendrecv_replace_c", owner{commKind, 7, false}, unsupported}
	functions[458] = function{"MPI_Ssend", owner{commKind, 5, false}, unsupported}
	functions[459] = function{"MPI_Ssend_c", owner{commKind, 5, false}, unsupported}
	functions[460] = function{"MPI_Ssend_init", owner{commKind, 5, false}, unsupported}
	functions[461] = function{"MPI_Ssend_init_c", owner{commKind, 5, false}, unsupported}
}
