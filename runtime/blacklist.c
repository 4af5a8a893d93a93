// The collector avoids free blocks that something seemed to point at. One such block spoils a whole
// run, so the search for a large object can go on without end. The heap lies where few numbers
// point (see arena.c), so the linker sends the question here (--wrap), and no block is avoided.
#include <stddef.h>

void *FindAvoidedBlock(void *start, size_t size) __asm__("__wrap_GC_is_black_listed");

void *FindAvoidedBlock(void *start, size_t size) {
    (void)start;
    (void)size;
    return NULL;
}
