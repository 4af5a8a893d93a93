// The bubbles of testing/synctest: groups of goroutines with a clock of their own.
#ifndef GOSUB_BUBBLE_H
#define GOSUB_BUBBLE_H

#include "runtime/timer.h"

typedef struct Bubble {
    Lock lock;
    int64_t members; // goroutines that have not ended, apart from the root
    int64_t active;  // those that are not durably blocked, and the root unless it waits for them
    Goroutine *root; // the one that called synctest.Run
    Goroutine *main; // NULL once it has ended
    Goroutine *waiter;
    int64_t now;
    TimerHeap timers;
} Bubble;

// JoinBubble adds a new goroutine to the caller's bubble.
void JoinBubble(Goroutine *goroutine);
void LeaveBubble(Goroutine *goroutine);

// BlockDurably notes that only its own bubble can end the wait that the caller is about to begin.
// It comes before any waker can find the caller.
void BlockDurably(void);
void EndDurableBlock(Goroutine *goroutine);

// BlockDurablyIn does so if the caller is in a bubble, and the thing it waits for is in the same.
static inline void BlockDurablyIn(const Bubble *bubble) {
    if (UNLIKELY(bubble) && bubble == WORKER->current->bubble)
        BlockDurably();
}

static inline int64_t ReadClock(const Bubble *bubble) {
    return UNLIKELY(bubble) ? LOAD(bubble->now) : Nanotime();
}

#endif
