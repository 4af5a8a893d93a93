// The collector's roots: static data, goroutines' stacks, stopped threads' registers, run queues
// and free lists.
//
// No thread is registered with the collector, which knows nothing of switching stacks. A stack is
// live from where it was last left, unless a thread is found standing on it.
#include "runtime/collector.h"

enum { RED_ZONE = 128 };

extern char DataStart[] __asm__("__data_start");
extern char ScannedEnd[]; // roots_end.S

static size_t stackBytes;
static AllocationCount freeListed;

static void pushRange(void *start, void *end) {
    GC_push_all_eager(start, end);
    stackBytes += (size_t)((char *)end - (char *)start);
}

static bool holds(const Stack *stack, const char *address) {
    return stack && address >= stack->bottom && address <= stack->top;
}

// In the middle of a switch, a worker may stand on either goroutine's stack.
static void noteStackPointer(Worker *worker, char *pointer, size_t below) {
    Stack *stack = worker->current->stack;
    if (!holds(stack, pointer))
        stack = worker->previous->stack;
    if (!holds(stack, pointer))
        return;
    pointer = pointer - below > stack->bottom ? pointer - below : stack->bottom;
    if (stack == &worker->ownStack)
        pushRange(pointer, stack->top);
    else
        stack->liveFrom = pointer;
}

// Marking would not follow the links of objects that it takes to hold no pointers.
static void markFreeList(void **object, size_t granules) {
    for (; object; object = *object) {
        GC_set_mark_bit(object);
        freeListed.objects++;
        freeListed.bytes += granules * GRANULE_SIZE;
    }
}

static void pushWorker(Worker *worker, char *context) {
    GC_push_all_eager(worker, worker + 1);
    for (size_t granules = 0; granules <= MAX_SMALL_GRANULES; granules++) {
        markFreeList(worker->thread.scanned[granules], granules);
        markFreeList(worker->thread.unscanned[granules], granules);
    }
    if (worker->interruptedAt) {
        pushRange(context, worker->signalStackTop);
        noteStackPointer(worker, worker->interruptedAt, RED_ZONE);
    } else if (context) {
        noteStackPointer(worker, context, 0);
    }
}

static void pushRoots(void) {
    // The collector may also start a collection of its own accord.
    void *own = WORKER->collectsFrom ? WORKER->collectsFrom : __builtin_frame_address(0);
    stackBytes = 0;
    freeListed = (AllocationCount){0};
    for (Worker *worker = AllWorkers; worker; worker = worker->next) {
        pushWorker(worker, worker == CurrentWorker() ? own : worker->context);
    }
    GC_push_all_eager(Seats, Seats + SeatCount);
    for (Stack *stack = AllStacks; stack; stack = stack->next) {
        if (!stack->owner)
            continue;
        GC_push_all_eager(&stack->owner, &stack->owner + 1);
        pushRange(stack->liveFrom ? stack->liveFrom : stack->context, stack->top);
        stack->liveFrom = NULL;
    }
}

void InitRoots(void) {
    GC_clear_roots();
    GC_add_roots(DataStart, ScannedEnd);
    GC_set_push_other_roots(pushRoots);
    GC_unregister_my_thread();
}

size_t CountRootBytes(void) {
    return stackBytes + ((uintptr_t)ScannedEnd - (uintptr_t)DataStart);
}

size_t CountStackBytes(void) {
    return stackBytes;
}

AllocationCount CountFreeListed(void) {
    return freeListed;
}
