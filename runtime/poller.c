// The poller, through which a goroutine waits for a pipe or a socket without holding a thread.
//
// Every descriptor is registered once, edge-triggered, with one epoll instance. An event may still
// arrive for a descriptor that was closed, so records are reused but never freed; a false report of
// readiness costs only a retry. A deadline needs a timer only while a goroutine waits.
#include "runtime/hooks.h"
#include "runtime/timer.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>

enum { MAX_EVENTS = 128 };

// The results that internal/poll expects.
enum { POLL_READY, POLL_CLOSING, POLL_TIMEOUT };

typedef struct {
    Goroutine *waiter; // the collector reaches it through its stack
    int64_t deadline;  // zero for none
    bool ready;
} Direction;

typedef struct Pollable {
    Lock lock;
    int descriptor;
    bool closing;
    Direction read, write;
    struct Pollable *nextFree;
} Pollable;

int PollWaiters;

static int epoll = -1;
static Lock freeLock;
static Pollable *freeRecords;

GO_CALL void InitPoller(void) {
    epoll = epoll_create1(EPOLL_CLOEXEC);
    if (epoll < 0)
        FatalError("runtime: netpollinit failed");
}

GO_CALL bool IsPollerDescriptor(uintptr_t descriptor) {
    return epoll >= 0 && descriptor == (uintptr_t)epoll;
}

static Pollable *takeRecord(void) {
    AcquireLock(&freeLock);
    Pollable *pollable = freeRecords ? freeRecords : calloc(1, sizeof(Pollable));
    if (!pollable)
        FatalError("out of memory");
    freeRecords = pollable->nextFree;
    ReleaseLock(&freeLock);
    return pollable;
}

static void returnRecord(Pollable *pollable) {
    AcquireLock(&freeLock);
    pollable->nextFree = freeRecords;
    freeRecords = pollable;
    ReleaseLock(&freeLock);
}

GO_CALL Opened OpenPollable(uintptr_t descriptor) {
    Pollable *pollable = takeRecord();
    AcquireLock(&pollable->lock);
    pollable->descriptor = (int)descriptor;
    pollable->closing = false;
    pollable->read = pollable->write = (Direction){0};
    ReleaseLock(&pollable->lock);
    struct epoll_event event = {EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, {.ptr = pollable}};
    if (epoll_ctl(epoll, EPOLL_CTL_ADD, pollable->descriptor, &event) == 0)
        return (Opened){(uintptr_t)pollable, 0};
    int error = errno;
    returnRecord(pollable);
    return (Opened){0, error};
}

GO_CALL void ClosePollable(uintptr_t handle) {
    Pollable *pollable = (Pollable *)handle;
    epoll_ctl(epoll, EPOLL_CTL_DEL, pollable->descriptor, NULL);
    returnRecord(pollable);
}

static Direction *directionOf(Pollable *pollable, int64_t mode) {
    return mode == 'r' ? &pollable->read : &pollable->write;
}

static int64_t statusOf(Pollable *pollable, Direction *direction) {
    if (LOAD(pollable->closing))
        return POLL_CLOSING;
    int64_t deadline = LOAD(direction->deadline);
    return deadline != 0 && deadline <= Nanotime() ? POLL_TIMEOUT : POLL_READY;
}

// takeWaiter needs the record's lock.
static void takeWaiter(Direction *direction, GoroutineList *woken) {
    if (direction->waiter)
        AppendGoroutine(woken, direction->waiter);
    direction->waiter = NULL;
}

// Whoever is woken looks at its deadline and its descriptor again.
static void wakeWaiters(Pollable *pollable) {
    GoroutineList woken = {0};
    AcquireLock(&pollable->lock);
    takeWaiter(&pollable->read, &woken);
    takeWaiter(&pollable->write, &woken);
    ReleaseLock(&pollable->lock);
    ReadyAll(woken);
}

static void expire(Timer *timer, int64_t delay) {
    (void)delay;
    wakeWaiters(timer->subject);
}

GO_CALL int64_t ResetPollable(uintptr_t handle, int64_t mode) {
    Pollable *pollable = (Pollable *)handle;
    Direction *direction = directionOf(pollable, mode);
    EXCHANGE(direction->ready, false);
    return statusOf(pollable, direction);
}

static void parkOn(Pollable *pollable, Direction *direction) {
    int64_t deadline = LOAD(direction->deadline);
    Timer timer = {.fire = expire, .subject = pollable};
    if (deadline != 0)
        ResetTimer(&timer, deadline, 0);
    AcquireLock(&pollable->lock);
    if (direction->ready || direction->deadline != deadline ||
        statusOf(pollable, direction) != POLL_READY) {
        ReleaseLock(&pollable->lock);
    } else {
        direction->waiter = WORKER->current;
        ADD(PollWaiters, 1);
        ParkAndRelease("IO wait", &pollable->lock);
        ADD(PollWaiters, -1);
    }
    if (deadline != 0)
        StopTimer(&timer);
}

GO_CALL int64_t AwaitPollable(uintptr_t handle, int64_t mode) {
    Pollable *pollable = (Pollable *)handle;
    Direction *direction = directionOf(pollable, mode);
    for (;;) {
        int64_t status = statusOf(pollable, direction);
        if (status != POLL_READY || EXCHANGE(direction->ready, false))
            return status;
        parkOn(pollable, direction);
    }
}

GO_CALL void SetPollDeadline(uintptr_t handle, int64_t delay, int64_t mode) {
    Pollable *pollable = (Pollable *)handle;
    int64_t deadline = delay < 0 ? 1 : 0;
    if (delay > 0 && __builtin_add_overflow(Nanotime(), delay, &deadline))
        deadline = NEVER;
    GoroutineList woken = {0};
    AcquireLock(&pollable->lock);
    if (mode != 'w' && EXCHANGE(pollable->read.deadline, deadline) != deadline)
        takeWaiter(&pollable->read, &woken);
    if (mode != 'r' && EXCHANGE(pollable->write.deadline, deadline) != deadline)
        takeWaiter(&pollable->write, &woken);
    ReleaseLock(&pollable->lock);
    ReadyAll(woken);
}

GO_CALL void UnblockPollable(uintptr_t handle) {
    Pollable *pollable = (Pollable *)handle;
    STORE(pollable->closing, true);
    wakeWaiters(pollable);
}

typedef struct {
    struct epoll_event events[MAX_EVENTS];
    int count, timeout;
} Poll;

static void waitForEvents(void *argument) {
    Poll *poll = argument;
    poll->count = epoll_wait(epoll, poll->events, MAX_EVENTS, poll->timeout);
}

static void deliver(const struct epoll_event *event, GoroutineList *woken) {
    Pollable *pollable = event->data.ptr;
    AcquireLock(&pollable->lock);
    if (event->events & (EPOLLIN | EPOLLRDHUP | EPOLLHUP | EPOLLERR)) {
        pollable->read.ready = true;
        takeWaiter(&pollable->read, woken);
    }
    if (event->events & (EPOLLOUT | EPOLLHUP | EPOLLERR)) {
        pollable->write.ready = true;
        takeWaiter(&pollable->write, woken);
    }
    ReleaseLock(&pollable->lock);
}

GoroutineList PollNetwork(bool block) {
    Poll poll;
    poll.timeout = block ? -1 : 0;
    RunBlocked(waitForEvents, &poll);
    GoroutineList woken = {0};
    for (int index = 0; index < poll.count; index++)
        deliver(&poll.events[index], &woken);
    return woken;
}
