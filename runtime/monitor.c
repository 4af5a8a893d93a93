// The monitor: a thread without a seat that keeps the others honest.
//
// It fires timers, takes seats from workers that are stuck in the kernel or have outrun their time
// slice, polls when no worker does, gives memory back, and reports deadlock. It ticks while any
// seat is held, and otherwise sleeps until the next timer.
#include "runtime/collector.h"
#include "runtime/timer.h"
#include "runtime/traceback.h"

#define SHORTEST_TICK (40 * MICROSECOND)
#define LONGEST_TICK (2 * MILLISECOND)
#define TIME_SLICE (10 * MILLISECOND)
#define DORMANT_AFTER (5 * MILLISECOND)
#define TRIM_INTERVAL SECOND

// What the monitor last saw of a seat.
typedef struct {
    uint32_t switches, calls;
    int64_t switchedAt;
} Note;

static bool started;
static uint32_t rung;
static int64_t sleepsUntil;
static bool dormant;

void WakeMonitor(int64_t by) {
    if ((by == NEVER ? LOAD(dormant) : by < LOAD(sleepsUntil)) || by == 0) {
        if (!EXCHANGE(rung, 1))
            WakeWord(&rung);
    }
}

static bool takeFromCaller(Seat *seat, Note *note) {
    Worker *caller = LOAD(seat->caller);
    uint32_t calls = LOAD(seat->calls);
    bool sameCall = calls == note->calls;
    note->calls = calls;
    if (!caller || !sameCall || !REPLACE(seat->caller, caller, NULL))
        return false;
    ADD(Idle.seatlessCalls, 1);
    HandOffSeat(seat);
    return true;
}

static void takeFromPaused(Worker *worker) {
    Goroutine *goroutine = worker->current;
    Seat *seat = worker->seat;
    STORE(worker->paused, false);
    goroutine->worker = worker;
    seat->switches++;
    ShareQueue(seat);
    ReadyShared(goroutine);
    HandOffSeat(seat);
}

static bool othersWait(Seat *seat) {
    return LOAD(seat->queue.favoured) || LOAD(seat->queue.list.first) ||
           LOAD(SharedQueue.list.first);
}

static void enforceTimeSlice(Seat *seat, Worker *holder, Note *note, int64_t now) {
    uint32_t switches = LOAD(seat->switches);
    if (switches != note->switches) {
        note->switches = switches;
        note->switchedAt = now;
    }
    bool surplus = seat->id >= LOAD(SeatLimit);
    if (!surplus && (now - note->switchedAt < TIME_SLICE || !othersWait(seat)))
        return;
    if (!surplus && LOAD(Idle.vacantSeats) > 0) {
        WakeWorker();
    } else if (CanStartWorker()) {
        STORE(holder->pauseRequested, true);
        // One that keeps making system calls is paused between two of them.
        if (!LOAD(holder->blocked))
            InterruptWorker(holder);
    }
}

typedef struct {
    bool anyHeld, urgent;
} Survey;

static Survey surveySeats(Note *notes, int64_t now, bool sliceEnded) {
    Survey survey = {0};
    for (int id = 0; id < LOAD(SeatCount); id++) {
        Seat *seat = &Seats[id];
        Worker *holder = LOAD(seat->holder);
        if (!holder) {
            notes[id].switchedAt = now;
            continue;
        }
        survey.anyHeld = true;
        if (sliceEnded)
            STORE(seat->overdue, true);
        if (LOAD(holder->paused)) {
            takeFromPaused(holder);
            continue;
        }
        // While calls keep goroutines waiting, it pays to look again soon.
        bool waiting = othersWait(seat);
        if (takeFromCaller(seat, &notes[id]))
            survey.urgent |= waiting;
        else
            enforceTimeSlice(seat, holder, &notes[id], now);
    }
    return survey;
}

static void pollForWorkers(void) {
    if (!NeedsPoller())
        return;
    ReadyLast(&SharedQueue, PollNetwork(false));
    WakeWorker();
}

static void checkDeadlock(void) {
    // Only a goroutine that runs can start to wait for a timer or a descriptor, or cease to.
    if (AllAsleep() && LOAD(RealTimers.earliest) == NEVER && LOAD(PollWaiters) == 0 && AllAsleep())
        ReportDeadlock();
}

static bool anySeatHeld(void) {
    for (int id = 0; id < LOAD(SeatCount); id++) {
        if (LOAD(Seats[id].holder))
            return true;
    }
    return false;
}

static void sleepUntil(void *deadline) {
    SleepOnWord(&rung, 0, *(int64_t *)deadline);
}

// Whoever adds a timer or takes a seat does so before reading what the monitor has announced.
static void rest(int64_t deadline, bool goesDormant) {
    EXCHANGE(sleepsUntil, deadline);
    EXCHANGE(dormant, goesDormant);
    int64_t timer = LOAD(RealTimers.earliest);
    if (timer < deadline)
        STORE(sleepsUntil, deadline = timer);
    if (!goesDormant || !anySeatHeld())
        RunBlocked(sleepUntil, &deadline);
    STORE(sleepsUntil, 0);
    STORE(dormant, false);
    EXCHANGE(rung, 0);
}

static int64_t nextInterval(int64_t tick, bool urgent) {
    if (urgent)
        return SHORTEST_TICK;
    return 2 * tick < LONGEST_TICK ? 2 * tick : LONGEST_TICK;
}

// trimMemory returns how long to wait before the next call.
static int64_t trimMemory(void) {
    TrimHeap();
    return TrimStacks() ? TIME_SLICE : TRIM_INTERVAL;
}

static void runMonitor(void) {
    Note notes[MAX_SEATS] = {0};
    int64_t tick = LONGEST_TICK, now = Nanotime();
    int64_t lastBusy = now, nextTick = now, nextSlice = now, nextTrim = now + TRIM_INTERVAL;
    for (;; now = Nanotime()) {
        FireTimers(&RealTimers, now);
        Survey survey = surveySeats(notes, now, now >= nextSlice);
        if (now >= nextSlice)
            nextSlice = now + TIME_SLICE;
        if (now >= nextTick || survey.urgent) {
            tick = nextInterval(tick, survey.urgent);
            nextTick = now + tick;
            pollForWorkers();
        }
        if (now >= nextTrim)
            nextTrim = now + trimMemory();
        if (survey.anyHeld)
            lastBusy = now;
        bool goesDormant = now - lastBusy >= DORMANT_AFTER;
        if (goesDormant)
            checkDeadlock();
        rest(goesDormant ? nextTrim : nextTick, goesDormant);
        if (goesDormant && anySeatHeld())
            lastBusy = Nanotime();
    }
}

void StartMonitor(void) {
    if (LIKELY(started))
        return;
    started = true;
    BeginCritical();
    ShareCollector();
    StartWorker(runMonitor, NULL);
    EndCritical();
}
