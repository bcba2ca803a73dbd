// Go's linker keeps the runtime's symbols to itself, so C finds what it needs by
// looking through the loaded library.
#define _GNU_SOURCE
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "enter.h"
#include "guest.h"

#pragma GCC visibility push(hidden)
extern char __ehdr_start[];
extern Elf64_Dyn _DYNAMIC[];
#pragma GCC visibility pop

// segment returns the library's i-th program header, or null after the last.
static const Elf64_Phdr *segment(int i) {
	const Elf64_Ehdr *header = (const void *)__ehdr_start;
	return i < header->e_phnum ? (const Elf64_Phdr *)(__ehdr_start + header->e_phoff) + i : NULL;
}

// at returns where an address of the file is in memory. The first loaded segment holds the header.
static char *at(Elf64_Addr address) {
	int first = 0;
	while (segment(first)->p_type != PT_LOAD) first++;
	return (char *)((uintptr_t)__ehdr_start - segment(first)->p_vaddr + address);
}

bool tandem_in_image(const void *p, size_t size) {
	const Elf64_Phdr *s;
	for (int i = 0; (s = segment(i)); i++) {
		if (s->p_type == PT_LOAD && size <= s->p_filesz && (uintptr_t)p - (uintptr_t)at(s->p_vaddr) <= s->p_filesz - size) return true;
	}
	return false;
}

// The search goes backwards, since the variables follow the far larger relocated constants.
void *tandem_find_data(bool (*matches)(const void *), size_t size) {
	const Elf64_Phdr *s;
	for (int i = 0; (s = segment(i)); i++) {
		if (s->p_type != PT_LOAD || !(s->p_flags & PF_W) || s->p_filesz < size) continue;
		char *start = at(s->p_vaddr);
		for (char *p = (char *)((uintptr_t)(start + s->p_filesz - size) & -sizeof(void *)); p >= start; p -= sizeof(void *)) {
			if (matches(p)) return p;
		}
	}
	return NULL;
}

constructor *tandem_constructor_near(const void *code) {
	constructor **list = NULL, *nearest = NULL;
	size_t count = 0;
	for (const Elf64_Dyn *d = _DYNAMIC; d->d_tag != DT_NULL; d++) {
		if (d->d_tag == DT_INIT_ARRAY) list = (constructor **)at(d->d_un.d_ptr);
		if (d->d_tag == DT_INIT_ARRAYSZ) count = d->d_un.d_val / sizeof *list;
	}
	for (size_t i = 0; i < count; i++) {
		if (labs((word)list[i] - (word)code) < labs((word)nearest - (word)code)) nearest = list[i];
	}
	return nearest;
}

// What `go version -m` reads: a header, and then Go's version and the list of modules,
// each after its length as a varint.
enum { BUILD_INFO_HEADER = 32 };

__attribute__((no_sanitize_address)) static bool is_build_info(const void *p) {
	return *(const unsigned char *)p == 0xff && !memcmp(p, "\xff Go buildinf:", 14);
}

static const char *read_text(const char *p, int *length) {
	*length = 0;
	for (int shift = 0;; shift += 7) {
		*length |= (*p & 0x7f) << shift;
		if (!(*p++ & 0x80)) return p;
	}
}

int tandem_describe(char *text, int room) {
	const char *info = tandem_find_data(is_build_info, BUILD_INFO_HEADER);
	if (!info) return 0;
	int go_length, modules_length;
	const char *go = read_text(info + BUILD_INFO_HEADER, &go_length), *modules = read_text(go + go_length, &modules_length);
	const char *line = memmem(modules, modules_length, "\nmod\t", 5);
	const char *version = line ? strchr(line + 5, '\t') + 1 : "(devel)";
	return snprintf(text, room, "Tandem %.*s, %.*s", (int)strcspn(version, "\t\n"), version, go_length, go);
}
