// Run queues: one for each seat, and a shared one for goroutines that belong to none.
//
// A goroutine that is readied becomes its seat's favourite and wakes no other thread, as long as
// an idle worker is watching for favourites that have waited too long. So goroutines that hand
// work back and forth stay on one core, and make no system call.
//
// No wake-up is lost: a goroutine is queued, and then Idle is read; a worker that stops searching
// changes Idle, and then reads every queue under its lock.
#include "runtime/bubble.h"

enum { FAIR_INTERVAL = 64, MAX_STEAL = 32 };

RunQueue SharedQueue __attribute__((aligned(128)));

static Goroutine *popGoroutine(GoroutineList *list) {
    Goroutine *goroutine = list->first;
    if (goroutine) {
        list->first = goroutine->next;
        list->length--;
        goroutine->next = NULL;
    }
    return goroutine;
}

static bool wantsWorker(bool forFavourite) {
    return !(forFavourite && LOAD(Idle.watching)) && LOAD(Idle.vacantSeats) > 0 &&
           LOAD(Idle.searchers) == 0;
}

void Ready(Goroutine *goroutine) {
    goroutine->waitReason = NULL;
    if (UNLIKELY(goroutine->durablyBlocked))
        EndDurableBlock(goroutine);
    BeginCritical();
    Seat *seat = WORKER->seat;
    if (UNLIKELY(!seat)) {
        ReadyShared(goroutine);
        EndCritical();
        return;
    }
    RunQueue *queue = &seat->queue;
    AcquireLock(&queue->lock);
    Goroutine *displaced = queue->favoured;
    if (displaced)
        AppendGoroutine(&queue->list, displaced);
    queue->favoured = goroutine;
    bool wake = wantsWorker(!displaced && goroutine->stack);
    ReleaseLock(&queue->lock);
    if (UNLIKELY(wake))
        WakeWorker();
    EndCritical();
}

void ReadyAll(GoroutineList goroutines) {
    while (goroutines.first)
        Ready(popGoroutine(&goroutines));
}

void ReadyLast(RunQueue *queue, GoroutineList goroutines) {
    if (!goroutines.first)
        return;
    AcquireLock(&queue->lock);
    GoroutineList *list = &queue->list;
    *(list->first ? &list->last->next : &list->first) = goroutines.first;
    list->last = goroutines.last;
    list->length += goroutines.length;
    ReleaseLock(&queue->lock);
}

void ReadyShared(Goroutine *goroutine) {
    AcquireLock(&SharedQueue.lock);
    AppendGoroutine(&SharedQueue.list, goroutine);
    ReleaseLock(&SharedQueue.lock);
    WakeWorker();
}

static GoroutineList takeFirst(RunQueue *queue, uint32_t count) {
    GoroutineList taken = {0};
    if (!LOAD(queue->list.first))
        return taken;
    AcquireLock(&queue->lock);
    while (taken.length < count && queue->list.first)
        AppendGoroutine(&taken, popGoroutine(&queue->list));
    ReleaseLock(&queue->lock);
    return taken;
}

Goroutine *StealWork(Seat *thief, RunQueue *victim) {
    uint32_t half = LOAD(victim->list.length) / 2 + 1;
    GoroutineList taken = takeFirst(victim, half < MAX_STEAL ? half : MAX_STEAL);
    Goroutine *first = popGoroutine(&taken);
    ReadyLast(&thief->queue, taken);
    return first;
}

Goroutine *StealFavoured(RunQueue *victim) {
    AcquireLock(&victim->lock);
    Goroutine *goroutine = victim->favoured;
    victim->favoured = NULL;
    ReleaseLock(&victim->lock);
    return goroutine;
}

// Now and then the shared queue and the list go before the favourite, so that none starves.
static NO_INLINE Goroutine *takeFairly(Seat *seat) {
    STORE(seat->overdue, false);
    ReadyLast(&seat->queue, takeFirst(&SharedQueue, 1));
    return takeFirst(&seat->queue, 1).first;
}

Goroutine *TakeWork(Seat *seat) {
    if (UNLIKELY(seat->id >= LOAD(SeatLimit)))
        return NULL;
    Goroutine *goroutine = NULL;
    if (UNLIKELY(++seat->switches % FAIR_INTERVAL == 0 || LOAD(seat->overdue)))
        goroutine = takeFairly(seat);
    RunQueue *queue = &seat->queue;
    if (!goroutine && (LOAD(queue->favoured) || LOAD(queue->list.first))) {
        AcquireLock(&queue->lock);
        goroutine = queue->favoured ? queue->favoured : popGoroutine(&queue->list);
        queue->favoured = NULL;
        ReleaseLock(&queue->lock);
    }
    return goroutine ? goroutine : StealWork(seat, &SharedQueue);
}

void ShareQueue(Seat *seat) {
    GoroutineList all = {0};
    Goroutine *favoured = StealFavoured(&seat->queue);
    if (favoured)
        AppendGoroutine(&all, favoured);
    ReadyLast(&SharedQueue, all);

    AcquireLock(&seat->queue.lock);
    all = seat->queue.list;
    seat->queue.list = (GoroutineList){0};
    ReleaseLock(&seat->queue.lock);
    ReadyLast(&SharedQueue, all);
}

static bool holdsWork(RunQueue *queue, bool countFavoured) {
    AcquireLock(&queue->lock);
    bool holds = queue->list.first || (countFavoured && queue->favoured);
    ReleaseLock(&queue->lock);
    return holds;
}

bool HasWork(bool countFavoured) {
    for (int id = 0; id < LOAD(SeatCount); id++) {
        if (holdsWork(&Seats[id].queue, countFavoured))
            return true;
    }
    return holdsWork(&SharedQueue, countFavoured);
}
