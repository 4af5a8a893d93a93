// Timers: a binary heap for each clock, all under one lock. The monitor and searching workers fire
// those of the real clock.
//
// A timer that feeds a channel stays out of the heap unless a goroutine waits for that channel, and
// is otherwise fired by whoever looks at the channel. So a forgotten one can be collected, and
// costs nothing. Firing and stopping exclude each other, so no stale tick outlives Stop or Reset.
#include "runtime/timer.h"
#include "runtime/bubble.h"
#include "runtime/hooks.h"

enum { FIRST_CAPACITY = 64 };

typedef struct TimerEntry {
    int64_t when;
    Timer *timer;
} Entry;

TimerHeap RealTimers = {.earliest = NEVER};

static Lock timerLock;

static void put(TimerHeap *heap, size_t position, Entry entry) {
    heap->entries[position] = entry;
    entry.timer->position = position;
}

// settle puts entry in its place, starting from a hole at position.
static void settle(TimerHeap *heap, size_t position, Entry entry) {
    const Entry *entries = heap->entries;
    for (; position > 1 && entries[position / 2].when > entry.when; position /= 2)
        put(heap, position, entries[position / 2]);
    for (size_t child; (child = 2 * position) <= heap->length; position = child) {
        child += child < heap->length && entries[child + 1].when < entries[child].when;
        if (entries[child].when >= entry.when)
            break;
        put(heap, position, entries[child]);
    }
    put(heap, position, entry);
}

static size_t addHole(TimerHeap *heap) {
    if (heap->length + 1 >= heap->capacity) {
        heap->capacity = heap->capacity ? 2 * heap->capacity : FIRST_CAPACITY;
        Entry *larger = AllocateMemory(heap->capacity * sizeof(Entry), true);
        if (heap->entries)
            __builtin_memcpy(larger, heap->entries, (heap->length + 1) * sizeof(Entry));
        heap->entries = larger;
    }
    return ++heap->length;
}

static void removeFromHeap(TimerHeap *heap, Timer *timer) {
    Entry last = heap->entries[heap->length];
    heap->entries[heap->length--] = (Entry){0};
    if (last.timer != timer)
        settle(heap, timer->position, last);
    timer->position = 0;
}

// A timer at the end of time still tells a sleep from a deadlock.
static int64_t findEarliest(const TimerHeap *heap) {
    if (heap->length == 0)
        return NEVER;
    return heap->entries[1].when < NEVER ? heap->entries[1].when : NEVER - 1;
}

// place brings the heap into line with a timer that has changed.
static void place(Timer *timer) {
    TimerHeap *heap = timer->bubble ? &timer->bubble->timers : &RealTimers;
    if (timer->when != 0 && (!timer->channel || timer->watchers > 0))
        settle(heap, timer->position ? timer->position : addHole(heap),
               (Entry){timer->when, timer});
    else if (timer->position)
        removeFromHeap(heap, timer);
    int64_t first = findEarliest(heap);
    if (first != heap->earliest && first < EXCHANGE(heap->earliest, first) && !timer->bubble) {
        StartMonitor();
        WakeMonitor(first);
    }
}

static int64_t nextTick(const Timer *timer, int64_t delay) {
    int64_t next;
    if (timer->period == 0)
        return 0;
    bool overflows = __builtin_mul_overflow(timer->period, 1 + delay / timer->period, &next) ||
                     __builtin_add_overflow(timer->when, next, &next);
    return overflows ? NEVER : next;
}

static void fireTimer(Timer *timer, int64_t now) {
    int64_t delay = now - timer->when;
    // Those who look at a channel trust when without the lock, so the tick must be there first.
    bool feedsChannel = timer->channel != NULL;
    if (feedsChannel)
        timer->fire(timer, delay);
    STORE(timer->when, nextTick(timer, delay));
    place(timer);
    // A sleeper's timer is gone as soon as it has fired.
    if (!feedsChannel)
        timer->fire(timer, delay);
}

void FireTimers(TimerHeap *heap, int64_t now) {
    while (LOAD(heap->earliest) <= now && LOAD(heap->length) > 0) {
        AcquireLock(&timerLock);
        if (heap->length > 0 && heap->earliest <= now)
            fireTimer(heap->entries[1].timer, now);
        ReleaseLock(&timerLock);
    }
}

void RefreshTimer(Timer *timer) {
    int64_t when = LOAD(timer->when), now = when == 0 ? 0 : ReadClock(timer->bubble);
    if (when == 0 || when > now)
        return;
    AcquireLock(&timerLock);
    if (timer->when != 0 && timer->when <= now)
        fireTimer(timer, now);
    ReleaseLock(&timerLock);
}

void WatchTimer(Timer *timer, int change) {
    AcquireLock(&timerLock);
    timer->watchers += change;
    place(timer);
    ReleaseLock(&timerLock);
}

static bool setTimer(Timer *timer, int64_t when, int64_t period) {
    AcquireLock(&timerLock);
    bool pending = timer->when != 0;
    if (timer->channel)
        pending |= DiscardBuffered(timer->channel);
    STORE(timer->when, when);
    timer->period = period;
    place(timer);
    ReleaseLock(&timerLock);
    return pending;
}

GO_CALL bool ResetTimer(Timer *timer, int64_t when, int64_t period) {
    return setTimer(timer, when > 0 ? when : 1, period);
}

GO_CALL bool StopTimer(Timer *timer) {
    return setTimer(timer, 0, 0);
}

typedef GO_CALL void Callback(Any argument, uintptr_t sequence, int64_t delay);

static void callBack(Timer *timer, int64_t delay) {
    const Closure *callback = timer->subject;
    CALL_CLOSURE(Callback, callback, timer->argument, 0, delay);
}

GO_CALL Timer *NewTimer(int64_t when, int64_t period, Closure *callback, Any argument,
                        Channel *channel) {
    Timer *timer = AllocateMemory(sizeof(Timer), true);
    *timer = (Timer){.initialized = true,
                     .bubble = WORKER->current->bubble,
                     .fire = callBack,
                     .subject = callback,
                     .argument = argument,
                     .channel = channel};
    if (channel) { // nothing else knows of either yet
        channel->timer = timer;
        timer->when = when;
        timer->period = period;
    } else {
        ResetTimer(timer, when, period);
    }
    return timer;
}

static void wakeSleeper(Timer *timer, int64_t delay) {
    (void)delay;
    Ready(timer->subject);
}

GO_CALL void Sleep(int64_t duration) {
    if (duration <= 0)
        return;
    Timer timer = {
        .fire = wakeSleeper, .subject = WORKER->current, .bubble = WORKER->current->bubble};
    if (__builtin_add_overflow(ReadClock(timer.bubble), duration, &timer.when))
        timer.when = NEVER;
    AcquireLock(&timerLock);
    place(&timer);
    BlockDurablyIn(timer.bubble);
    ParkAndRelease("sleep", &timerLock);
}
