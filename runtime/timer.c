// Timers: one binary heap under one lock, fired by the monitor and by searching workers.
//
// A timer that feeds a channel stays out of the heap unless a goroutine waits for that channel, and
// is otherwise fired by whoever looks at the channel. So a forgotten one can be collected, and
// costs nothing. Firing and stopping exclude each other, so no stale tick outlives Stop or Reset.
#include "runtime/timer.h"
#include "runtime/channel.h"
#include "runtime/hooks.h"

enum { FIRST_CAPACITY = 64 };

typedef struct {
    int64_t when;
    Timer *timer;
} Entry;

static Lock timerLock;
static Entry *heap; // heap[0] is unused
static size_t heapLength, heapCapacity;
static int64_t earliest = NEVER;

int64_t NextTimer(void) {
    return LOAD(earliest);
}

static void put(size_t position, Entry entry) {
    heap[position] = entry;
    entry.timer->position = position;
}

// settle puts entry in its place, starting from a hole at position.
static void settle(size_t position, Entry entry) {
    for (; position > 1 && heap[position / 2].when > entry.when; position /= 2)
        put(position, heap[position / 2]);
    for (size_t child; (child = 2 * position) <= heapLength; position = child) {
        child += child < heapLength && heap[child + 1].when < heap[child].when;
        if (heap[child].when >= entry.when)
            break;
        put(position, heap[child]);
    }
    put(position, entry);
}

static size_t addHole(void) {
    if (heapLength + 1 >= heapCapacity) {
        heapCapacity = heapCapacity ? 2 * heapCapacity : FIRST_CAPACITY;
        Entry *larger = AllocateMemory(heapCapacity * sizeof(Entry), true);
        if (heap)
            __builtin_memcpy(larger, heap, (heapLength + 1) * sizeof(Entry));
        heap = larger;
    }
    return ++heapLength;
}

static void removeFromHeap(Timer *timer) {
    Entry last = heap[heapLength];
    heap[heapLength--] = (Entry){0};
    if (last.timer != timer)
        settle(timer->position, last);
    timer->position = 0;
}

// place brings the heap into line with a timer that has changed.
static void place(Timer *timer) {
    if (timer->when != 0 && (!timer->channel || timer->watchers > 0))
        settle(timer->position ? timer->position : addHole(), (Entry){timer->when, timer});
    else if (timer->position)
        removeFromHeap(timer);
    else
        return;
    // A timer at the end of time still tells a sleep from a deadlock.
    int64_t first = heapLength == 0 ? NEVER : heap[1].when < NEVER ? heap[1].when : NEVER - 1;
    if (first != earliest && first < EXCHANGE(earliest, first)) {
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

void RunDueTimers(int64_t now) {
    while (NextTimer() <= now) {
        AcquireLock(&timerLock);
        if (earliest <= now)
            fireTimer(heap[1].timer, now);
        ReleaseLock(&timerLock);
    }
}

void RefreshTimer(Timer *timer) {
    int64_t when = LOAD(timer->when), now = when == 0 ? 0 : Nanotime();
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
    Timer timer = {.fire = wakeSleeper, .subject = WORKER->current};
    if (__builtin_add_overflow(Nanotime(), duration, &timer.when))
        timer.when = NEVER;
    AcquireLock(&timerLock);
    place(&timer);
    ParkAndRelease("sleep", &timerLock);
}
