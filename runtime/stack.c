// Goroutine stacks: large reservations of which only the touched pages cost memory.
//
// They are carved from a few mappings, pooled, and never unmapped. Below each lies a guard. Where
// the kernel has guard regions, which need no mapping of their own, every stack keeps one.
// Elsewhere a guard splits its mapping and the kernel allows only some 65,000 of those, so the
// early stacks keep a guard, and the later ones borrow from a bounded ring whenever they run.
#include "runtime/scheduler.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#ifndef MADV_GUARD_INSTALL
#define MADV_GUARD_INSTALL 102 // Linux 6.13
#endif

// Far from the heap, so that the collector rejects pointers to stacks at a glance.
#define FIRST_STACK_ADDRESS ((uintptr_t)0x0b00 << 32)

#define GUARD_SIZE (64 * KIB) // C libraries do not probe their large frames

// The first stacks are as large as gc lets one grow. The address space holds 1.3 million of the
// others. The odd page spreads their tops over the sets of the TLB.
#define LARGE_STACK_SIZE (1024 * MIB + 4 * KIB)
#define STACK_SIZE (80 * MIB + 4 * KIB)
#define MIN_STACK_SIZE (256 * KIB)

enum {
    LARGE_STACKS = 64,
    STACKS_PER_MAPPING = 256,
    MAX_SPARE_STACKS = 16,
    OWN_GUARDS = 4096,
    SHARED_GUARDS = 12288, // more than there can be threads
    TRIM_BATCH = 1024,
};

Stack *AllStacks;

static struct {
    Lock lock;
    Stack *used, *trimmed;
    size_t count, largeCount, largeSize, size;
    char *next, *end; // what is left of the latest mapping
} pool;

static struct {
    Lock lock;
    bool hasRegions;
    Stack **ring;
    size_t hand;
} guards;

// shareOf returns a part of a limited address space, if that is less than wanted.
static size_t shareOf(size_t limit, size_t parts, size_t wanted) {
    size_t share = __builtin_align_down(limit / parts, MIN_STACK_SIZE);
    share = share > MIN_STACK_SIZE ? share : MIN_STACK_SIZE;
    return share < wanted ? share : wanted;
}

void InitStacks(void) {
    struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    pool.largeCount = space.rlim_cur == RLIM_INFINITY ? LARGE_STACKS : 1;
    pool.largeSize = shareOf(space.rlim_cur, 8, LARGE_STACK_SIZE);
    pool.size = shareOf(space.rlim_cur, 8192, STACK_SIZE);
    pool.next = pool.end = (char *)FIRST_STACK_ADDRESS;
    guards.hasRegions = !getenv("GOSUB_NO_GUARD_REGIONS");
}

static void setGuard(Stack *stack, bool guarded) {
    int access = guarded ? PROT_NONE : PROT_READ | PROT_WRITE;
    if (mprotect(stack->bottom - GUARD_SIZE, GUARD_SIZE, access) != 0)
        FatalError("cannot guard a goroutine's stack: too many memory mappings");
    stack->guarded = guarded;
}

static void guardNewStack(Stack *stack, size_t index) {
    if (LOAD(guards.hasRegions)) {
        if (madvise(stack->bottom - GUARD_SIZE, GUARD_SIZE, MADV_GUARD_INSTALL) == 0)
            return;
        STORE(guards.hasRegions, false);
    }
    if (index < OWN_GUARDS)
        setGuard(stack, true);
    else
        stack->sharesGuard = true;
}

void CoverStack(Stack *stack) {
    AcquireLock(&guards.lock);
    if (!guards.ring)
        guards.ring = ReserveMemory(0, SHARED_GUARDS * sizeof(Stack *));
    while (!stack->guarded) {
        Stack **place = &guards.ring[guards.hand++ % SHARED_GUARDS];
        if (*place && LOAD((*place)->inUse))
            continue;
        if (*place)
            setGuard(*place, false);
        *place = stack;
        setGuard(stack, true);
    }
    ReleaseLock(&guards.lock);
}

bool IsStackOverflow(const Stack *stack, const char *address) {
    return address < stack->bottom && address >= stack->bottom - GUARD_SIZE;
}

// The caller holds the pool's lock.
static Stack *carveStack(void) {
    bool large = pool.count < pool.largeCount;
    size_t size = GUARD_SIZE + (large ? pool.largeSize : pool.size);
    if (pool.next == pool.end) {
        size_t length = large ? size : size * STACKS_PER_MAPPING;
        pool.next = ReserveMemory((uintptr_t)pool.end, length);
        pool.end = pool.next + length;
    }
    Stack *stack = malloc(sizeof(Stack));
    if (!stack)
        FatalError("out of memory");
    *stack = (Stack){.bottom = pool.next + GUARD_SIZE, .top = pool.next + size, .next = AllStacks};
    pool.next += size;
    STORE(AllStacks, stack);
    return stack;
}

static Stack *popStack(Stack **list) {
    Stack *stack = *list;
    *list = stack->nextPooled;
    return stack;
}

static void pushStack(Stack **list, Stack *stack) {
    stack->nextPooled = *list;
    *list = stack;
}

Stack *TakeStack(Seat *seat) {
    if (seat->spareStacks) {
        seat->spareStackCount--;
        return popStack(&seat->spareStacks);
    }
    AcquireLock(&pool.lock);
    if (pool.used || pool.trimmed) {
        Stack *stack = popStack(pool.used ? &pool.used : &pool.trimmed);
        ReleaseLock(&pool.lock);
        return stack;
    }
    Stack *stack = carveStack();
    size_t index = pool.count++;
    ReleaseLock(&pool.lock);
    guardNewStack(stack, index);
    return stack;
}

void ReturnStack(Seat *seat, Stack *stack) {
    stack->owner = NULL;
    if (seat->spareStackCount < MAX_SPARE_STACKS) {
        seat->spareStackCount++;
        pushStack(&seat->spareStacks, stack);
        return;
    }
    AcquireLock(&pool.lock);
    pushStack(&pool.used, stack);
    ReleaseLock(&pool.lock);
}

bool TrimStacks(void) {
    for (int count = 0; count < TRIM_BATCH; count++) {
        AcquireLock(&pool.lock);
        Stack *stack = pool.used ? popStack(&pool.used) : NULL;
        ReleaseLock(&pool.lock);
        if (!stack)
            return false;
        madvise(stack->bottom, (size_t)(stack->top - stack->bottom), MADV_DONTNEED);
        AcquireLock(&pool.lock);
        pushStack(&pool.trimmed, stack);
        ReleaseLock(&pool.lock);
    }
    return true;
}
