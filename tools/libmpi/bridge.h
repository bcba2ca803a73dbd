// What the C and Go halves of the library share.
#include <stdint.h>

// Any argument fits into a word.
typedef intptr_t word;

// The twin of abi.Place.
struct place {
	word comm;
	int rank, size;
};
enum { PLACES = 256 };

// The twin of abi.TypeSize.
struct type_size {
	word type, bytes;
};
enum { TYPE_SIZES = 1024 };

#pragma GCC visibility push(hidden)
extern struct place tandem_places[PLACES];
extern struct type_size tandem_type_sizes[TYPE_SIZES];
int tandem_call(word function, word a, word b, word c, word d, word e, word f);
void tandem_flush(void);
void tandem_buffer(int mode);
#pragma GCC visibility pop

int tandemEnter(int id, word *args);
