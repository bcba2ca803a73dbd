/* The crash step. A process whose body is followed by "unless crash" may be killed
 * before any of its steps. A model with store buffers includes memory.h first. */

bool killed; /* it takes no further step */
bool dead;   /* and the others can know */

/* This comes last in a model, so that the other processes keep their ids. */
#define KILLER active proctype killer() { if :: killed = true :: skip fi }

/* A process's last stores land before the kernel reports its end. */
#ifdef WORDS
#define crash(mortal) { d_step { killed && (mortal) -> drain(); dead = true } }
#else
#define crash(mortal) { d_step { killed && (mortal) -> dead = true } }
#endif
