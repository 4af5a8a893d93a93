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

    // Called with all timers locked, so it must not park.
    void (*fire)(struct Timer *timer, int64_t delay);
    void *subject;
    Any argument;

    // A channel's timer is in the heap only while goroutines wait for that channel.
    struct Channel *channel;
    int64_t watchers;
} Timer;

GO_CALL bool ResetTimer(Timer *timer, int64_t when, int64_t period);

// Once StopTimer has returned, the timer is not firing and will not fire.
GO_CALL bool StopTimer(Timer *timer);

// RefreshTimer fires a channel's timer if it is due. It precedes each look at that channel.
void RefreshTimer(Timer *timer);

// WatchTimer counts a goroutine that starts (1) or ceases (-1) to wait for a timer's channel.
void WatchTimer(Timer *timer, int change);

// NextTimer returns when the first timer in the heap is due, or NEVER.
int64_t NextTimer(void);
void RunDueTimers(int64_t now);

#endif
