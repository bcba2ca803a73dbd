/* Shared memory with store buffers. A model defines WORDS, and includes this
 * before it declares any process.
 *
 * A plain store waits in its writer's buffer, where only the writer sees it.
 * Buffered stores reach memory at any time and in any order, as on arm64. */

byte mem[WORDS];
byte held[WORDS];   /* a buffered value */
byte holder[WORDS]; /* the process that has it, or 0 */
hidden byte each;

#define load(a) (holder[a] == _pid -> held[a] : mem[a])

inline land(a) {
	mem[a] = held[a]; held[a] = 0; holder[a] = 0
}

/* These processes take the lowest ids, one for each word. */
active [WORDS] proctype buffer() {
end:	do
	:: d_step { holder[_pid] != 0 -> land(_pid) }
	od
}

/* Only inside a d_step. */
inline drain() {
	for (each : 0 .. WORDS - 1) {
		if
		:: holder[each] == _pid -> land(each)
		:: else
		fi
	}
	skip
}

inline plain(a, v) {
	d_step { held[a] = v; holder[a] = _pid }
}

/* Follows the writer's earlier stores, but its later loads may pass it. */
inline release(a, v) {
	d_step { drain(); held[a] = v; holder[a] = _pid }
}

/* The operations of sync/atomic are sequentially consistent. */
inline store(a, v) {
	d_step { drain(); mem[a] = v }
}

inline add(a, n) {
	d_step { drain(); mem[a] = mem[a] + n }
}

inline swap(a, v, old) {
	d_step { drain(); old = mem[a]; mem[a] = v }
}

inline compareAndSwap(a, old, v, ok) {
	d_step { drain(); ok = mem[a] == old; mem[a] = (ok -> v : mem[a]) }
}
