// Bubbles. The root sleeps until every member is durably blocked. It then fires the timers that
// are due, or else ends a call of synctest.Wait, or else moves the clock on to the next timer.
#include "runtime/bubble.h"
#include "runtime/hooks.h"

#define FIRST_INSTANT (946684800 * SECOND) // the start of the year 2000

static void count(Bubble *bubble, int members, int active) {
    AcquireLock(&bubble->lock);
    bubble->members += members;
    bubble->active += active;
    bool wakesRoot = bubble->active == 0;
    bubble->active += wakesRoot;
    ReleaseLock(&bubble->lock);
    if (wakesRoot)
        Ready(bubble->root);
}

void JoinBubble(Goroutine *goroutine) {
    goroutine->bubble = WORKER->current->bubble;
    count(goroutine->bubble, 1, 1);
}

void LeaveBubble(Goroutine *goroutine) {
    if (goroutine->bubble->main == goroutine)
        goroutine->bubble->main = NULL;
    count(goroutine->bubble, -1, -1);
}

void BlockDurably(void) {
    WORKER->current->durablyBlocked = true;
    count(WORKER->current->bubble, 0, -1);
}

void EndDurableBlock(Goroutine *goroutine) {
    goroutine->durablyBlocked = false;
    count(goroutine->bubble, 0, 1);
}

// advance is called while all members are blocked, and reports whether any can go on.
static bool advance(Bubble *bubble) {
    int64_t next = LOAD(bubble->timers.earliest);
    Goroutine *waiter = bubble->waiter;
    if (waiter && next > bubble->now) {
        bubble->waiter = NULL;
        Ready(waiter);
        return true;
    }
    if (next > bubble->now) {
        if (next == NEVER || !bubble->main)
            return false;
        STORE(bubble->now, next == NEVER - 1 ? NEVER : next);
    }
    FireTimers(&bubble->timers, bubble->now);
    return true;
}

GO_CALL void RunBubble(const Closure *call) {
    Goroutine *root = WORKER->current;
    if (root->bubble)
        PanicPlain("synctest.Run called from within a synctest bubble");
    Bubble *bubble = AllocateMemory(sizeof(Bubble), true);
    *bubble = (Bubble){.active = 1, .root = root, .now = FIRST_INSTANT, .timers.earliest = NEVER};
    root->bubble = bubble;
    bubble->main = NewGoroutine(call);
    JoinBubble(bubble->main);
    StartMonitor();
    Ready(bubble->main);
    do {
        BeginCritical();
        count(bubble, 0, -1);
        Park("synctest.Run");
    } while (advance(bubble));
    root->bubble = NULL;
    if (bubble->members > 0 && bubble->main)
        PanicPlain("deadlock: all goroutines in bubble are blocked");
    if (bubble->members > 0)
        PanicPlain("deadlock: main bubble goroutine has exited but blocked goroutines remain");
}

GO_CALL void AwaitBubble(void) {
    Bubble *bubble = WORKER->current->bubble;
    if (!bubble)
        PanicPlain("goroutine is not in a bubble");
    if (!REPLACE(bubble->waiter, NULL, WORKER->current))
        PanicPlain("wait already in progress");
    BeginCritical();
    BlockDurably();
    Park("synctest.Wait");
}

GO_CALL int64_t BubbleTime(void) {
    const Bubble *bubble = WORKER->current->bubble;
    return bubble ? LOAD(bubble->now) : 0;
}
