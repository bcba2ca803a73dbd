#include "cells.h"

#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

struct cell {
	intptr_t value;
	int references;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *cells;

static int compare(const void *a, const void *b) { return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b); }

void *tandem_new_cell(intptr_t value, int references) {
	struct cell *c = malloc(sizeof *c);
	pthread_mutex_lock(&lock);
	if (!c || !tsearch(c, &cells, compare)) {
		fputs("Tandem: no memory is left for an attribute\n", stderr);
		abort();
	}
	*c = (struct cell){value, references};
	pthread_mutex_unlock(&lock);
	return c;
}

int tandem_is_cell(void *value) {
	pthread_mutex_lock(&lock);
	int found = tfind(value, &cells, compare) != NULL;
	pthread_mutex_unlock(&lock);
	return found;
}

void tandem_count_cell(intptr_t value, int change) {
	struct cell *c = (struct cell *)value;
	pthread_mutex_lock(&lock);
	if (tfind(c, &cells, compare) && (c->references += change) == 0) {
		tdelete(c, &cells, compare);
		free(c);
	}
	pthread_mutex_unlock(&lock);
}
