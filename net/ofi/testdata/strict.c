// A libfabric whose one provider demands all that any hardware's does, and aborts when it
// is not obeyed. It has small limits, no wait objects, refuses some operations at first,
// and reverses the order of completions. The tcp provider of the library REAL moves the bytes.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <rdma/fi_cm.h>
#include <rdma/fi_rma.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define MODES (FI_CONTEXT2 | FI_RX_CQ_DATA)
#define MR_MODES (FI_MR_LOCAL | FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY | FI_MR_ENDPOINT)
#define BASE_MASK ((1ULL << 48) - 1) // of a key, which holds its region's address
enum { MAX_SIZE = 12000, INJECT_SIZE = 64, TX_SIZE = 24, RX_SIZE = 12, SCRIBBLE = 0xa5 };

#define demand(condition) ((condition) ? (void)0 : (fprintf(stderr, "strict provider: not %s\n", #condition), abort()))
#define real(function) ((typeof(function) *)dlsym(library, #function))

static void *library;
static struct fi_info *inner_info;

static void die(int signal) { _Exit(128 + signal); }

__attribute__((constructor)) static void load(void) {
	demand(library = dlopen(REAL, RTLD_NOW));
	signal(SIGSEGV, die);
}

struct region {
	struct fid_mr mr, *inner;
	const char *start, *end;
	uint64_t access;
	int bound, enabled, receives;
};

struct operation {
	struct fi_context2 *context; // NULL if the entry is free
	struct region *region;
};

// A site is a fabric and one of each object in it. It is the context of them all.
struct site {
	struct fid_fabric fabric, *inner_fabric;
	struct fid_domain domain, *inner_domain;
	struct fid_cq cq, *inner_cq;
	struct fid_ep ep, *inner_ep;
	struct operation operations[TX_SIZE + RX_SIZE];
	unsigned bound, keys, posts;
	atomic_flag busy;
};

static void leave(struct site **s) { atomic_flag_clear(&(*s)->busy); }

#define ENTER(object) \
	__attribute__((cleanup(leave))) struct site *s = ((struct fid *)(object))->context; \
	demand(!atomic_flag_test_and_set(&s->busy))

static struct region *check_buffer(const void *buf, size_t len, void *desc, uint64_t access) {
	struct region *r = desc;
	demand(r && r->enabled && r->access & access && r->start <= (char *)buf && (char *)buf + len <= r->end);
	return r;
}

// claim returns an entry for an operation, or NULL if that is to be refused.
static struct operation *claim(struct site *s, void *context, int receive) {
	struct operation *found = NULL;
	demand(context);
	for (int i = 0; i < TX_SIZE + RX_SIZE; i++) {
		demand(s->operations[i].context != context);
		if (!s->operations[i].context && (i >= TX_SIZE) == receive)
			found = &s->operations[i];
	}
	demand(found);
	memset(context, SCRIBBLE, sizeof *found->context);
	return ++s->posts % 13 ? found : NULL;
}

// begin fills the entry if its operation was posted. Only a receive has a region.
static ssize_t begin(struct operation *op, void *context, struct region *r, ssize_t result) {
	if (result == 0) {
		*op = (struct operation){context, r};
		if (r)
			r->receives++;
	}
	return result;
}

static void *finish(struct operation *op) {
	if (!op || !op->context)
		return NULL;
	unsigned char *context = (unsigned char *)op->context;
	for (size_t i = 0; i < sizeof *op->context; i++)
		demand(context[i] == SCRIBBLE);
	if (op->region)
		op->region->receives--;
	op->context = NULL;
	return context;
}

static ssize_t ep_recv(struct fid_ep *ep, void *buf, size_t len, void *desc, fi_addr_t from, void *context) {
	ENTER(ep);
	struct region *r = check_buffer(buf, len, desc, FI_RECV);
	struct operation *op = claim(s, context, 1);
	return op ? begin(op, context, r, fi_recv(s->inner_ep, buf, len, NULL, from, op)) : -FI_EAGAIN;
}

static ssize_t ep_sendmsg(struct fid_ep *ep, const struct fi_msg *msg, uint64_t flags) {
	ENTER(ep);
	demand(msg->iov_count == 1 && msg->msg_iov->iov_len <= MAX_SIZE);
	check_buffer(msg->msg_iov->iov_base, msg->msg_iov->iov_len, *msg->desc, FI_SEND);
	struct operation *op = claim(s, msg->context, 0);
	return op ? begin(op, msg->context, NULL, fi_sendmsg(s->inner_ep, &(struct fi_msg){msg->msg_iov, NULL, 1, msg->addr, op, 0}, flags)) : -FI_EAGAIN;
}

static ssize_t ep_send(struct fid_ep *ep, const void *buf, size_t len, void *desc, fi_addr_t to, void *context) {
	return ep_sendmsg(ep, &(struct fi_msg){&(struct iovec){(void *)buf, len}, &desc, 1, to, context, 0}, FI_COMPLETION);
}

static ssize_t ep_inject(struct fid_ep *ep, const void *buf, size_t len, fi_addr_t to) {
	ENTER(ep);
	demand(len <= INJECT_SIZE);
	return fi_inject(s->inner_ep, buf, len, to);
}

static ssize_t transfer(struct fid_ep *ep, const struct fi_msg_rma *msg, uint64_t flags, uint64_t access) {
	ENTER(ep);
	demand(msg->iov_count == 1 && msg->rma_iov_count == 1 && msg->msg_iov->iov_len <= MAX_SIZE);
	check_buffer(msg->msg_iov->iov_base, msg->msg_iov->iov_len, *msg->desc, access);
	struct fi_rma_iov remote = *msg->rma_iov;
	remote.addr -= remote.key & BASE_MASK;
	struct operation *op = claim(s, msg->context, 0);
	struct fi_msg_rma inner = {msg->msg_iov, NULL, 1, msg->addr, &remote, 1, op, 0};
	return op ? begin(op, msg->context, NULL, (access == FI_READ ? fi_readmsg : fi_writemsg)(s->inner_ep, &inner, flags)) : -FI_EAGAIN;
}

static ssize_t ep_readmsg(struct fid_ep *ep, const struct fi_msg_rma *msg, uint64_t flags) { return transfer(ep, msg, flags, FI_READ); }

static ssize_t ep_writemsg(struct fid_ep *ep, const struct fi_msg_rma *msg, uint64_t flags) {
	demand(flags & FI_DELIVERY_COMPLETE);
	return transfer(ep, msg, flags, FI_WRITE);
}

static ssize_t ep_cancel(fid_t ep, void *context) {
	ENTER(ep);
	for (int i = TX_SIZE; i < TX_SIZE + RX_SIZE; i++)
		if (s->operations[i].context == context)
			finish(&s->operations[i]);
	return 0;
}

static int ep_getname(fid_t ep, void *name, size_t *len) {
	ENTER(ep);
	return fi_getname(&s->inner_ep->fid, name, len);
}

static ssize_t cq_read(struct fid_cq *cq, void *buf, size_t count) {
	ENTER(cq);
	struct fi_cq_msg_entry entries[count], *out = buf;
	size_t n = 0;
	ssize_t result;
	while ((result = fi_cq_read(s->inner_cq, entries + n, count - n)) > 0 && (n += result) < count) {}
	for (size_t i = n; i-- > 0; *out++ = entries[i])
		entries[i].op_context = finish(entries[i].op_context);
	return n ? (ssize_t)n : result;
}

static ssize_t cq_readerr(struct fid_cq *cq, struct fi_cq_err_entry *entry, uint64_t flags) {
	ENTER(cq);
	ssize_t result = fi_cq_readerr(s->inner_cq, entry, flags);
	if (result > 0)
		entry->op_context = finish(entry->op_context);
	return result;
}

static int object_close(fid_t fid) {
	ENTER(fid);
	struct region *r = (struct region *)fid;
	switch (fid->fclass) {
	case FI_CLASS_MR:
		demand(r->receives == 0 && r->inner);
		s->bound -= r->bound;
		fid = &r->inner->fid;
		*r = (struct region){r->mr}; // and never freed, so that a later use shows
		return fi_close(fid);
	case FI_CLASS_EP:
		demand(s->bound == 0);
		return fi_close(&s->inner_ep->fid);
	case FI_CLASS_CQ:
		return fi_close(&s->inner_cq->fid);
	case FI_CLASS_DOMAIN:
		return fi_close(&s->inner_domain->fid);
	}
	return fi_close(&s->inner_fabric->fid);
}

static int object_bind(fid_t fid, fid_t to, uint64_t flags) {
	ENTER(fid);
	if (fid->fclass == FI_CLASS_EP)
		return fi_ep_bind(s->inner_ep, to == &s->cq.fid ? &s->inner_cq->fid : to, flags);
	demand(to == &s->ep.fid && flags == 0);
	s->bound += ((struct region *)fid)->bound = 1;
	return 0;
}

static int object_control(fid_t fid, int command, void *arg) {
	ENTER(fid);
	demand(command == FI_ENABLE);
	if (fid->fclass == FI_CLASS_EP)
		return fi_enable(s->inner_ep);
	struct region *r = (struct region *)fid;
	demand(r->bound);
	r->enabled = 1;
	r->mr.key = fi_mr_key(r->inner);
	return 0;
}

static struct fid object(size_t class, struct site *s) {
	static struct fi_ops ops = {sizeof ops, object_close, object_bind, object_control};
	return (struct fid){class, s, &ops};
}

static int mr_reg(fid_t domain, const void *buf, size_t len, uint64_t access, uint64_t offset, uint64_t key, uint64_t flags, struct fid_mr **mr, void *context) {
	ENTER(domain);
	struct region *r = malloc(sizeof *r);
	*r = (struct region){{object(FI_CLASS_MR, s), r, FI_KEY_NOTAVAIL}, NULL, buf, (char *)buf + len, access};
	*mr = &r->mr;
	return fi_mr_reg(s->inner_domain, buf, len, access, offset, (uint64_t)++s->keys << 48 | (uintptr_t)buf, flags, &r->inner, NULL);
}

static int av_open(struct fid_domain *domain, struct fi_av_attr *attr, struct fid_av **av, void *context) {
	ENTER(domain);
	return fi_av_open(s->inner_domain, attr, av, context);
}

static int cq_open(struct fid_domain *domain, struct fi_cq_attr *attr, struct fid_cq **cq, void *context) {
	ENTER(domain);
	static struct fi_ops_cq ops = {.read = cq_read, .readerr = cq_readerr};
	demand(attr->format == FI_CQ_FORMAT_MSG && attr->size >= TX_SIZE + RX_SIZE);
	s->cq = (struct fid_cq){object(FI_CLASS_CQ, s), &ops};
	*cq = &s->cq;
	return attr->wait_obj != FI_WAIT_NONE ? -FI_ENOSYS : fi_cq_open(s->inner_domain, attr, &s->inner_cq, NULL);
}

static int endpoint(struct fid_domain *domain, struct fi_info *info, struct fid_ep **ep, void *context) {
	ENTER(domain);
	static struct fi_ops_ep ops = {.cancel = ep_cancel};
	static struct fi_ops_cm cm = {.getname = ep_getname};
	static struct fi_ops_msg msg = {.recv = ep_recv, .send = ep_send, .sendmsg = ep_sendmsg, .inject = ep_inject};
	static struct fi_ops_rma rma = {.readmsg = ep_readmsg, .writemsg = ep_writemsg};
	signal(SIGTERM, die);
	s->ep = (struct fid_ep){object(FI_CLASS_EP, s), &ops, &cm, &msg, &rma};
	*ep = &s->ep;
	return fi_endpoint(s->inner_domain, inner_info, &s->inner_ep, NULL);
}

static int domain(struct fid_fabric *fabric, struct fi_info *info, struct fid_domain **domain, void *context) {
	ENTER(fabric);
	static struct fi_ops_domain ops = {.av_open = av_open, .cq_open = cq_open, .endpoint = endpoint};
	static struct fi_ops_mr mr = {.reg = mr_reg};
	s->domain = (struct fid_domain){object(FI_CLASS_DOMAIN, s), &ops, &mr};
	*domain = &s->domain;
	return fi_domain(s->inner_fabric, inner_info, &s->inner_domain, NULL);
}

int fi_fabric(struct fi_fabric_attr *attr, struct fid_fabric **fabric, void *context) {
	static struct fi_ops_fabric ops = {.domain = domain};
	struct site *s = calloc(1, sizeof *s);
	s->fabric = (struct fid_fabric){object(FI_CLASS_FABRIC, s), &ops};
	*fabric = &s->fabric;
	return real(fi_fabric)(inner_info->fabric_attr, &s->inner_fabric, NULL);
}

int fi_getinfo(uint32_t version, const char *node, const char *service, uint64_t flags, const struct fi_info *hints, struct fi_info **list) {
	if (!inner_info) {
		const char *monitor = getenv("FI_MR_CACHE_MONITOR");
		demand(monitor && strcmp(monitor, "memhooks"));
		struct fi_info *tcp = fi_dupinfo(hints);
		tcp->fabric_attr->prov_name = "tcp";
		tcp->tx_attr->op_flags = 0;
		demand(!real(fi_getinfo)(version, "127.0.0.1", NULL, FI_SOURCE, tcp, &inner_info));
	}
	demand(!(hints->mode & FI_MSG_PREFIX)); // efa would apply it to reads and writes
	if ((hints->mode & MODES) != MODES || (hints->domain_attr->mr_mode & MR_MODES) != MR_MODES)
		return -FI_ENODATA;
	struct fi_info *info = *list = fi_dupinfo(inner_info);
	free(info->fabric_attr->prov_name);
	info->fabric_attr->prov_name = strdup("strict");
	info->mode = MODES;
	info->domain_attr->mr_mode = MR_MODES;
	info->ep_attr->max_msg_size = MAX_SIZE;
	info->tx_attr->inject_size = INJECT_SIZE;
	info->tx_attr->size = TX_SIZE;
	info->rx_attr->size = RX_SIZE;
	return 0;
}

uint32_t fi_version(void) { return real(fi_version)(); }
const char *fi_strerror(int code) { return real(fi_strerror)(code); }
struct fi_info *fi_dupinfo(const struct fi_info *info) { return real(fi_dupinfo)(info); }
void fi_freeinfo(struct fi_info *info) { real(fi_freeinfo)(info); }
