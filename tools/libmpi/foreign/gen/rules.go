package main

import (
	"regexp"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

// A rule says something of the parameters that its pattern matches, as "Function.name"
// without the _c of a large-count form.
type rule struct {
	pattern *regexp.Regexp
	says    string
}

type rules []rule

// newRules takes a pattern and what it says, by turns.
func newRules(list ...string) (r rules) {
	for i := 0; i < len(list); i += 2 {
		r = append(r, rule{regexp.MustCompile(`(^|\.)(` + list[i] + `)$`), list[i+1]})
	}
	return r
}

// of returns what the first rule that matches says, if any does.
func (r rules) of(f table.Function, p table.Param) string {
	name := strings.TrimSuffix(f.Name, "_c") + "." + p.Name
	for _, rule := range r {
		if rule.pattern.MatchString(name) {
			return rule.says
		}
	}
	return ""
}

// domains are the sets of constants that an integer or a pointer may be one of.
var domains = newRules(
	`Abort.errorcode`, "",
	`dest|source|root|target_rank|rank_source|rank_dest|ranks1|ranks2|Win_\w+.rank`, "rank",
	`tag|sendtag|recvtag`, "tag",
	`sendbuf|recvbuf|inbuf|inoutbuf|buffer|buffer_addr`, "buffer",
	`\w*weights`, "weights",
	`errorcode|errorclass|error|errcodes`, "code",
	`required|provided`, "level",
	`\w*keyval`, "keyval",
	`order`, "order",
	`distribs`, "distribution",
	`dargs`, "darg",
	`combiner`, "combiner",
	`typeclass`, "typeclass",
	`\w+_compare.result`, "comparison",
	`Topo_test.status`, "topology",
	`split_type`, "split_type",
	`lock_type`, "lock_type",
	`assert`, "assertion",
	`amode`, "amode",
	`whence`, "whence",
	`File_set_view.disp`, "displacement",
	`T_pvar_(start|stop|reset|read|readreset|write).handle`, "pvar_handle",
	`verbosity`, "verbosity",
	`bind`, "bind",
	`scope`, "scope",
	`var_class`, "var_class",
	`ordering`, "ordering",
	`cb_safety`, "cb_safety",
)

// lengths are those of the arrays that need converting, in C.
var lengths = newRules(
	`\w+some.(requests|statuses)`, "incount",
	`requests|statuses|Type_create_struct.types`, "count",
	`\w*eighbor\w+.sendtypes`, "destinations(comm)",
	`\w*eighbor\w+.recvtypes`, "sources(comm)",
	`sendtypes`, "sendbuf == MPI_IN_PLACE ? 0 : peers(comm)",
	`recvtypes`, "peers(comm)",
	`Type_get_contents.datatypes`, "max_datatypes",
	`T_event_get_info.datatypes`, "num_elements ? *num_elements : 0",
	`ranks1|ranks2`, "n",
	`distribs|dargs`, "ndims",
	`Comm_spawn.errcodes`, "at_root(root, comm, maxprocs, NULL)",
	`Comm_spawn_multiple.errcodes`, "at_root(root, comm, count, maxprocs)",
	`Comm_spawn_multiple.info`, "at_root(root, comm, count, NULL)",
)

// updated are the pointers through which a function reads as well as writes.
var updated = newRules(
	`\w+_(free|commit|close|disconnect|finalize|free_keyval)\.\w+`, "yes",
	`(Wait|Test|Start|Cancel).request|(Mrecv|Imrecv).message|Status_set_\w+.status`, "yes",
)

// limits name the size of each string that a function fills without being told its size.
var limits = newRules(
	`(Comm|Type|Win)_get_name.\w+_name`, "MAX_OBJECT_NAME",
	`Error_string.string`, "MAX_ERROR_STRING",
	`Get_library_version.version`, "MAX_LIBRARY_VERSION_STRING",
	`Get_processor_name.name`, "MAX_PROCESSOR_NAME",
	`Info_get_nthkey.key`, "MAX_INFO_KEY",
	`(Open_port|Lookup_name).port_name`, "MAX_PORT_NAME",
)

// adapters are the functions of layer/callbacks.c.
var adapters = newRules(
	`user_fn`, "call_operator",
	`\w+_errhandler_fn`, "call_handler",
	`copy_fn|\w+_copy_attr_fn`, "call_copier",
	`delete_fn|\w+_delete_attr_fn`, "call_deleter",
	`query_fn`, "call_query",
	`free_fn|cancel_fn`, "call_plainly",
	`dtype_file_extent_fn`, "call_extent",
	`\w+_conversion_fn`, "call_conversion",
	`event_cb_function`, "call_event",
	`free_cb_function`, "call_event_freed",
	`dropped_cb_function`, "call_event_dropped",
)

// isShort matches the functions that can take well under a microsecond in a program's inner loop.
var isShort = regexp.MustCompile(`^(I?[brsBRS]?[sS]end(recv(_replace)?)?|I?m?[MrR]r?ecv|I?m?M?[pP]robe|(Wait|Test)(all|any|some)?|Start(all)?|` +
	`Request_(free|get_status)|Get_count|Comm_(rank|size)|Type_size|Wtime|Pready|Parrived|\w+_(c2f|f2c)|Pack|Unpack|Reduce_local|` +
	`I?([bB]arrier|[bB]cast|[aA]llreduce|[rR]educe|[aA]llgatherv?|[aA]lltoallv?|[gG]atherv?|[sS]catterv?)|Scan|Exscan|` +
	`R?([pP]ut|[gG]et|[aA]ccumulate|[gG]et_accumulate)|Fetch_and_op|Compare_and_swap|Win_(fence|flush\w*|lock\w*|unlock\w*|sync))$`)
