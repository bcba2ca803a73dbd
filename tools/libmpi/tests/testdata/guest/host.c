// A program that runs one scene. It is linked with scenes.c, or with a library made
// of it, or it loads that library when SCENES names it.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

int stack_lookups;

int pthread_getattr_np(pthread_t thread, pthread_attr_t *attr) {
	if (pthread_equal(thread, pthread_self())) __atomic_add_fetch(&stack_lookups, 1, __ATOMIC_RELAXED);
	return ((__typeof__(pthread_getattr_np) *)dlsym(RTLD_NEXT, "pthread_getattr_np"))(thread, attr);
}

int play(const char *scene);

int main(int argc, char **argv) {
#ifdef SCENES
	void *scenes = dlopen(SCENES, RTLD_NOW | RTLD_LOCAL);
	if (!scenes) return puts(dlerror()), 1;
	__typeof__(play) *play = dlsym(scenes, "play");
#endif
	return play(argv[1]);
}
