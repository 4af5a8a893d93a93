// Seats, and the workers that wait for them.
//
// A worker without work gives up its seat and sleeps, in the poller if goroutines wait there and
// no one else does, and otherwise until it is granted a seat. Threads are started on demand.
#include "runtime/hooks.h"
#include "runtime/scheduler.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

Seat *Seats;
int SeatCount, SeatLimit;
Idleness Idle __attribute__((aligned(128)));

static Lock seatLock __attribute__((aligned(128))); // guards who holds which seat, and sleepers
static Worker *sleepers;
static int heldSeats, processorCount;

GO_CALL int64_t CountProcessors(void) {
    return processorCount;
}

// A container's quota of processor time lowers the default, though not below two.
static int defaultSeatLimit(void) {
    char text[64] = {0};
    int file = processorCount > 2 ? open("/sys/fs/cgroup/cpu.max", O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return processorCount;
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    char *rest;
    long quota = strtol(text, &rest, 10), period = strtol(rest, NULL, 10);
    if (length <= 0 || quota <= 0 || period <= 0)
        return processorCount;
    long share = (quota + period - 1) / period;
    share = share > 2 ? share : 2;
    return share < processorCount ? (int)share : processorCount;
}

static void setSeatLimit(int64_t wanted) {
    int limit = wanted < MAX_SEATS ? (int)wanted : MAX_SEATS, vacant = 0;
    AcquireLock(&seatLock);
    for (int id = 0; id < limit; id++) {
        Seats[id].id = id;
        vacant += !Seats[id].holder;
    }
    STORE(SeatCount, limit > SeatCount ? limit : SeatCount);
    STORE(SeatLimit, limit);
    STORE(Idle.vacantSeats, vacant);
    ReleaseLock(&seatLock);
}

void InitSeats(void) {
    cpu_set_t usable;
    processorCount = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
    const char *setting = getenv("GOMAXPROCS");
    long wanted = setting ? strtol(setting, NULL, 10) : 0;
    Seats = ReserveMemory(0, MAX_SEATS * sizeof(Seat));
    setSeatLimit(wanted > 0 ? wanted : defaultSeatLimit());
    TakeSeat();
}

GO_CALL int64_t SetMaxProcs(int64_t wanted) {
    int old = LOAD(SeatLimit);
    if (WORKER->pins > 0) // the caller indexes by its seat, which may be on its way out
        return old > WORKER->seat->id ? old : WORKER->seat->id + 1;
    if (wanted == 0 || wanted == old)
        return old;
    setSeatLimit(wanted > 0 ? wanted : defaultSeatLimit());
    if (HasWork(true))
        WakeWorker();
    if (WORKER->seat->id >= LOAD(SeatLimit))
        Yield();
    return old;
}

// The next three need seatLock.

static Seat *claimSeat(Worker *worker) {
    if (Idle.vacantSeats == 0)
        return NULL;
    Seat *seat = Seats;
    while (seat->holder)
        seat++;
    STORE(seat->holder, worker);
    heldSeats++;
    ADD(Idle.vacantSeats, -1);
    return seat;
}

static void vacateSeat(Seat *seat) {
    ShareQueue(seat);
    STORE(seat->holder, NULL);
    heldSeats--;
    if (seat->id < SeatLimit)
        ADD(Idle.vacantSeats, 1);
}

static bool removeSleeper(Worker *worker) {
    Worker **link = &sleepers;
    while (*link && *link != worker)
        link = &(*link)->nextIdle;
    if (!*link)
        return false;
    *link = worker->nextIdle;
    return true;
}

bool TakeSeat(void) {
    AcquireLock(&seatLock);
    Seat *seat = claimSeat(CurrentWorker());
    WORKER->seat = seat;
    ReleaseLock(&seatLock);
    if (seat)
        WakeMonitor(NEVER);
    return seat != NULL;
}

bool NeedsPoller(void) {
    return LOAD(PollWaiters) > 0 && !LOAD(Idle.polling);
}

void HandOffSeat(Seat *seat) {
    AcquireLock(&seatLock);
    vacateSeat(seat);
    ReleaseLock(&seatLock);
    if (HasWork(true) || NeedsPoller())
        WakeWorker();
}

void GrantSeat(Worker *worker, Seat *seat) {
    STORE(seat->holder, worker);
    worker->grantedSeat = seat;
    STORE(worker->granted, 1);
    if (worker != CurrentWorker())
        WakeWord(&worker->granted);
}

void AwaitGrant(void *unused) {
    (void)unused;
    Worker *worker = CurrentWorker();
    while (!LOAD(worker->granted))
        SleepOnWord(&worker->granted, 0, NEVER);
    worker->granted = 0;
    worker->seat = worker->grantedSeat;
}

void WakeWorker(void) {
    if (LOAD(Idle.vacantSeats) == 0 || LOAD(Idle.searchers) > 0)
        return;
    BeginCritical();
    AcquireLock(&seatLock);
    Worker *worker = sleepers;
    // The caller stands as the holder until the seat has its worker.
    Seat *seat = Idle.searchers == 0 ? claimSeat(CurrentWorker()) : NULL;
    if (seat) {
        ADD(Idle.searchers, 1);
        if (worker)
            removeSleeper(worker);
    }
    ReleaseLock(&seatLock);
    if (seat) {
        if (worker) {
            worker->searching = true;
            GrantSeat(worker, seat);
        } else {
            StartWorker(RunScheduler, seat);
        }
        WakeMonitor(NEVER);
    }
    EndCritical();
}

static void restInPoller(Worker *worker) {
    GoroutineList ready = PollNetwork(true);
    STORE(Idle.polling, false);
    ReadyLast(TakeSeat() ? &worker->seat->queue : &SharedQueue, ready);
    if (ready.length > (worker->seat != NULL))
        WakeWorker();
}

static void napUntil(void *deadline) {
    SleepOnWord(&CurrentWorker()->granted, 0, *(int64_t *)deadline);
}

// watch naps, and reports whether the worker woke by itself rather than by a grant.
static bool watch(Worker *worker, int64_t nap) {
    int64_t deadline = Nanotime() + nap;
    RunBlocked(napUntil, &deadline);
    AcquireLock(&seatLock);
    bool unwanted = removeSleeper(worker);
    worker->seat = unwanted ? claimSeat(worker) : NULL;
    if (worker->seat) {
        worker->searching = true;
        ADD(Idle.searchers, 1);
    }
    STORE(Idle.watching, false);
    ReleaseLock(&seatLock);
    WakeMonitor(NEVER);
    return unwanted;
}

void Rest(int64_t nap) {
    Worker *worker = CurrentWorker();
    bool wasSearching = worker->searching;
    worker->searching = false;

    AcquireLock(&seatLock);
    if (worker->seat)
        vacateSeat(worker->seat);
    worker->seat = NULL;
    bool polls = NeedsPoller();
    bool watches = !polls && nap != NEVER && !Idle.watching;
    if (polls) {
        STORE(Idle.polling, true);
    } else {
        worker->nextIdle = sleepers;
        sleepers = worker;
    }
    if (watches)
        STORE(Idle.watching, true);
    if (wasSearching)
        ADD(Idle.searchers, -1);
    ReleaseLock(&seatLock);

    if (HasWork(!LOAD(Idle.watching)))
        WakeWorker();
    if (polls)
        restInPoller(worker);
    else if (!watches || !watch(worker, nap))
        RunBlocked(AwaitGrant, NULL);
}

bool AllAsleep(void) {
    AcquireLock(&seatLock);
    bool asleep = heldSeats == 0 && LOAD(Idle.seatlessCalls) == 0 && !HasWork(true);
    ReleaseLock(&seatLock);
    return asleep;
}
