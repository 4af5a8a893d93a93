// Timers, as channels, the poller and the scheduler see them.
#ifndef GOSUB_TIMER_H
#define GOSUB_TIMER_H

#include "runtime/scheduler.h"

typedef struct Timer {
    // The fields of time.Timer and time.Ticker.
    void *publicChannel;
    bool initialized;

    int64_t when; // zero unless it is pending
    int64_t period;
    size_t position; // in the heap, counting from one; zero if it is not there

    struct Bubble *bubble; // whose clock and heap it uses, if any

    // Called with all timers locked, so it must not park.
    void (*fire)(struct Timer *timer, int64_t delay);
    void *subject;
    Any argument;

    // A channel's timer is in the heap only while goroutines wait for that channel.
    struct Channel *channel;
    int64_t watchers;
} Timer;

typedef struct {
    struct TimerEntry *entries; // the first is unused
    size_t length, capacity;
    int64_t earliest; // or NEVER
} TimerHeap;

// FireTimers fires those that are due.
void FireTimers(TimerHeap *heap, int64_t now);

// The timers that run on the real clock.
extern TimerHeap RealTimers;

GO_CALL bool ResetTimer(Timer *timer, int64_t when, int64_t period);

// Once StopTimer has returned, the timer is not firing and will not fire.
GO_CALL bool StopTimer(Timer *timer);

// RefreshTimer fires a channel's timer if it is due. It precedes each look at that channel.
void RefreshTimer(Timer *timer);

// WatchTimer counts a goroutine that starts (1) or ceases (-1) to wait for a timer's channel.
void WatchTimer(Timer *timer, int change);

#endif
