// A worker's idle loop, which runs on the thread's own stack whenever no goroutine is at hand.
//
// It searches the other seats for a short while, and then rests. It takes another seat's favourite
// only after seeing it wait through a whole round of the search.
#include "runtime/timer.h"

#define SEARCH_TIME (40 * MICROSECOND)
#define ROUND_TIME (3 * MICROSECOND)
#define SHORTEST_NAP (50 * MICROSECOND)
#define LONGEST_NAP (800 * MICROSECOND)

typedef struct {
    int64_t nap;      // the latest one, or NEVER
    bool sawSwitches; // goroutines are taking turns elsewhere, so favourites may get stranded
    struct {
        uint32_t switches;
        bool hadFavourite;
    } seen[MAX_SEATS];
} Search;

static Goroutine *visitSeat(Search *search, Seat *own, Seat *victim, bool firstRound) {
    Goroutine *found = StealWork(own, &victim->queue);
    if (found)
        return found;
    uint32_t switches = LOAD(victim->switches);
    bool hasFavourite = LOAD(victim->queue.favoured) != NULL;
    if (!firstRound) {
        bool moved = switches != search->seen[victim->id].switches;
        if (!moved && hasFavourite && search->seen[victim->id].hadFavourite)
            return StealFavoured(&victim->queue);
        search->sawSwitches |= hasFavourite || moved;
    }
    search->seen[victim->id].switches = switches;
    search->seen[victim->id].hadFavourite = hasFavourite;
    return NULL;
}

static Goroutine *searchOnce(Search *search, Seat *own, int seatCount, bool firstRound) {
    if (NeedsPoller())
        ReadyLast(&own->queue, PollNetwork(false));
    if (LOAD(own->queue.favoured) || LOAD(own->queue.list.first) || LOAD(SharedQueue.list.first))
        return TakeWork(own);
    for (int step = 1; step < seatCount; step++) {
        Goroutine *found = visitSeat(search, own, &Seats[(own->id + step) % seatCount], firstRound);
        if (found)
            return found;
    }
    return NULL;
}

static Goroutine *searchSeats(Worker *worker, Search *search) {
    if (worker->seat->id >= LOAD(SeatLimit))
        return NULL;
    if (!worker->searching) {
        worker->searching = true;
        ADD(Idle.searchers, 1);
    }
    int seatCount = LOAD(SeatCount), busy = LOAD(SeatLimit) - LOAD(Idle.vacantSeats);
    bool brief = search->nap != NEVER || 2 * LOAD(Idle.searchers) > busy;
    int64_t now = Nanotime(), end = now + (brief ? ROUND_TIME : SEARCH_TIME);
    for (int round = 0;; round++) {
        FireTimers(&RealTimers, now);
        Goroutine *found = searchOnce(search, worker->seat, seatCount, round == 0);
        if (found || busy == 1 || (round > 0 && now >= end))
            return found;
        for (int64_t next = now + ROUND_TIME; now < next; now = Nanotime())
            __builtin_ia32_pause();
    }
}

// Others woke no one while this worker searched, so the last searcher passes the task on.
static void stopSearching(Worker *worker) {
    worker->searching = false;
    if (ADD(Idle.searchers, -1) == 0 && LOAD(Idle.vacantSeats) > 0 &&
        (NeedsPoller() || HasWork(true)))
        WakeWorker();
}

static int64_t nextNap(const Search *search) {
    if (!search->sawSwitches)
        return NEVER;
    if (search->nap == NEVER)
        return SHORTEST_NAP;
    return search->nap < LONGEST_NAP ? 2 * search->nap : LONGEST_NAP;
}

static Goroutine *findWork(Worker *worker) {
    Search search;
    search.nap = NEVER;
    for (;;) {
        Goroutine *found = worker->seat ? TakeWork(worker->seat) : NULL;
        search.sawSwitches = false;
        if (worker->seat && !found)
            found = searchSeats(worker, &search);
        if (found) {
            if (worker->searching)
                stopSearching(worker);
            return found;
        }
        StartMonitor(); // which alone can tell a deadlock
        search.nap = nextNap(&search);
        Rest(search.nap);
    }
}

static void giveUpSeat(Worker *worker) {
    StartMonitor();
    Seat *seat = worker->seat;
    worker->seat = NULL;
    if (seat)
        HandOffSeat(seat);
}

static Goroutine *chooseGoroutine(Worker *worker) {
    if (worker->locked) {
        giveUpSeat(worker);
        RunBlocked(AwaitGrant, NULL);
        return worker->locked;
    }
    for (;;) {
        Goroutine *next = worker->chosen ? worker->chosen : findWork(worker);
        worker->chosen = NULL;
        if (!next->worker) {
            for (unsigned attempt = 0; next->stack && LOAD(next->stack->inUse); attempt++)
                BackOff(attempt);
            return next;
        }
        Seat *seat = worker->seat;
        worker->seat = NULL;
        GrantSeat(next->worker, seat);
    }
}

void RunScheduler(void) {
    Worker *worker = CurrentWorker();
    while (!worker->retiring)
        SwitchTo(chooseGoroutine(worker));
    giveUpSeat(worker);
}
