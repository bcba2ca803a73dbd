// The commonest predefined operators, on a word: an integer of 4 or 8 bytes or a double,
// in the low bytes of a uint64_t. They give the bits that internal/data/reduce does.
#ifndef TANDEM_QUICK_WORDS_H
#define TANDEM_QUICK_WORDS_H

#include "quick.h"

static inline bool is_integer(int kind) {
	return kind == datatype_Int32 || kind == datatype_Int64 || kind == datatype_Uint32 || kind == datatype_Uint64;
}

// combines reports whether combine has an operator for a kind of element.
static inline bool combines(int op, int kind) {
	enum {
		ON_ALL = 1 << reduce_Sum | 1 << reduce_Min | 1 << reduce_Max | 1 << reduce_Replace | 1 << reduce_NoOp,
		ON_INTEGERS = ON_ALL | 1 << reduce_BitAnd | 1 << reduce_BitOr | 1 << reduce_BitXor | 1 << reduce_LogicalAnd | 1 << reduce_LogicalOr,
	};
	return (is_integer(kind) ? ON_INTEGERS : kind == datatype_Float64 ? ON_ALL : 0) >> op & 1;
}

// Kernel.Word. A sum may carry into the bytes above a short word.
static inline uint64_t combine(int op, int kind, uint64_t a, uint64_t b) {
	if (op == reduce_Replace || op == reduce_NoOp) return op == reduce_Replace ? b : a;
	if (kind == datatype_Float64) {
		const uint64_t nan = 0x7ff8ull << 48;
		union { uint64_t bits; double real; } x = {a}, y = {b};
		if (op == reduce_Sum) return x.real += y.real, __builtin_isnan(x.real) ? nan : x.bits;
		if (__builtin_isunordered(x.real, y.real)) return nan;
		if (x.real == y.real) return op == reduce_Min ? a | b : a & b; // -0 is below +0
		return (x.real < y.real) == (op == reduce_Min) ? a : b;
	}
	switch (op) {
	case reduce_Sum: return a + b;
	case reduce_BitAnd: return a & b;
	case reduce_BitOr: return a | b;
	case reduce_BitXor: return a ^ b;
	case reduce_LogicalAnd: return a && b;
	case reduce_LogicalOr: return a || b;
	}
	bool less = kind == datatype_Int32 ? (int32_t)a < (int32_t)b : kind == datatype_Int64 ? (int64_t)a < (int64_t)b : a < b;
	return less == (op == reduce_Min) ? a : b;
}

static inline uint64_t load_word(const void *p, int size) {
	uint32_t narrow;
	uint64_t wide;
	return size == 8 ? (memcpy(&wide, p, 8), wide) : (memcpy(&narrow, p, 4), narrow);
}

static inline void store_word(void *p, int size, uint64_t value) {
	if (size == 8)
		memcpy(p, &value, 8);
	else
		memcpy(p, &(uint32_t){value}, 4);
}

#ifdef __x86_64__
static inline bool has_vectors(void) { return __builtin_cpu_supports("avx2"); }

// add_vectors adds doubles to those at to, until few are left or a sum is a NaN. It returns how many bytes it has done.
__attribute__((target("avx2"))) static inline int64_t add_vectors(uint8_t *to, const uint8_t *from, int64_t bytes) {
	typedef double vector __attribute__((vector_size(32), aligned(1), may_alias));
	int64_t at = 0;
	for (; at + 4 * (int64_t)sizeof(vector) <= bytes; at += 4 * sizeof(vector)) {
		vector *x = (vector *)(to + at), *y = (vector *)(from + at), a = x[0] + y[0], b = x[1] + y[1], c = x[2] + y[2], d = x[3] + y[3];
		enum { UNORDERED = 3 };
		if (__builtin_ia32_movmskpd256(__builtin_ia32_orpd256(__builtin_ia32_cmppd256(a, b, UNORDERED), __builtin_ia32_cmppd256(c, d, UNORDERED)))) break;
		x[0] = a, x[1] = b, x[2] = c, x[3] = d;
	}
	return at;
}
#else
static inline bool has_vectors(void) { return false; }
static inline int64_t add_vectors(uint8_t *to, const uint8_t *from, int64_t bytes) { return 0; }
#endif

#endif
