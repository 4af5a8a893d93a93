// The semaphores and notify lists under package sync.
//
// A semaphore is just a counter in the program's memory. Those who wait for it are found by its
// address: a hash picks a bucket, and further bits of the hash lead down a tree in that bucket to
// the first waiter, which heads the queue of the rest. Waiters lie on their goroutines' stacks.
#include "runtime/bubble.h"
#include "runtime/hooks.h"
#include "runtime/scheduler.h"

enum { BUCKET_BITS = 7 };

typedef struct Sleeper {
    Goroutine *goroutine;
    struct Sleeper *next;
    uint32_t ticket; // in a notify list
    bool served;     // the releaser has taken a unit on its behalf
    // Only in the head of a queue:
    uint32_t *counter;
    struct Sleeper *last, *children[2];
} Sleeper;

typedef struct {
    Lock lock;
    uint32_t sleeperCount;
    Sleeper *root;
} __attribute__((aligned(64))) Bucket;

static Bucket buckets[1 << BUCKET_BITS];

// The product is one to one, so two addresses part ways somewhere.
static uint64_t hashAddress(const uint32_t *counter) {
    return (uintptr_t)counter * UINT64_C(0x9e3779b97f4a7c15);
}

static Bucket *bucketOf(const uint32_t *counter) {
    return &buckets[hashAddress(counter) >> (64 - BUCKET_BITS)];
}

// findQueue returns the link that holds the head of counter's queue, or that would hold it.
static Sleeper **findQueue(Bucket *bucket, const uint32_t *counter) {
    Sleeper **link = &bucket->root;
    for (uint64_t path = hashAddress(counter) << BUCKET_BITS; *link; path <<= 1) {
        if ((*link)->counter == counter)
            break;
        link = &(*link)->children[path >> 63];
    }
    return link;
}

static void replaceNode(Sleeper **link, Sleeper *successor) {
    successor->children[0] = (*link)->children[0];
    successor->children[1] = (*link)->children[1];
    *link = successor;
}

static void enqueue(Sleeper **link, Sleeper *sleeper, bool atFront) {
    Sleeper *head = *link;
    if (!head) {
        *link = sleeper->last = sleeper;
    } else if (atFront) {
        sleeper->next = head;
        sleeper->last = head->last;
        replaceNode(link, sleeper);
    } else {
        head->last->next = sleeper;
        head->last = sleeper;
    }
}

static Sleeper *dequeue(Sleeper **link) {
    Sleeper *head = *link;
    if (head->next) {
        head->next->last = head->last;
        replaceNode(link, head->next);
        return head;
    }
    // Any leaf below a node may take its place.
    Sleeper **leafLink = link;
    while ((*leafLink)->children[0] || (*leafLink)->children[1])
        leafLink = &(*leafLink)->children[(*leafLink)->children[0] == NULL];
    Sleeper *leaf = *leafLink;
    *leafLink = NULL;
    if (leaf != head)
        replaceNode(link, leaf);
    return head;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the atomic builtin writes through it
static bool takeUnit(uint32_t *counter) {
    for (uint32_t units; (units = LOAD(*counter)) > 0;) {
        if (REPLACE(*counter, units, units - 1))
            return true;
    }
    return false;
}

GO_CALL void AcquireSemaphore(uint32_t *counter, bool atFront, bool durable, String reason) {
    Bucket *bucket = bucketOf(counter);
    while (!takeUnit(counter)) {
        AcquireLock(&bucket->lock);
        ADD(bucket->sleeperCount, 1); // before the last look, so that a releaser sees it
        if (takeUnit(counter)) {
            bucket->sleeperCount--;
            ReleaseLock(&bucket->lock);
            return;
        }
        Sleeper sleeper = {.goroutine = WORKER->current, .counter = counter};
        enqueue(findQueue(bucket, counter), &sleeper, atFront);
        if (durable)
            BlockDurably();
        ParkAndRelease((const char *)reason.bytes, &bucket->lock);
        if (sleeper.served)
            return;
    }
}

GO_CALL void ReleaseSemaphore(uint32_t *counter, bool handOff) {
    Bucket *bucket = bucketOf(counter);
    ADD(*counter, 1);
    if (LOAD(bucket->sleeperCount) == 0)
        return;
    AcquireLock(&bucket->lock);
    Sleeper **link = findQueue(bucket, counter);
    Sleeper *sleeper = *link ? dequeue(link) : NULL;
    bucket->sleeperCount -= sleeper != NULL;
    ReleaseLock(&bucket->lock);
    if (!sleeper)
        return;
    sleeper->served = takeUnit(counter);
    Ready(sleeper->goroutine);
    if (handOff && THREAD->critical == 0)
        Yield();
}

// What sync.Cond waits on, as package sync lays it out. Tickets below notified have been called.
typedef struct NotifyList {
    uint32_t issued, notified;
    Lock lock;
    Sleeper *first, *last;
} NotifyList;

GO_CALL uint32_t TakeTicket(NotifyList *list) {
    return ADD(list->issued, 1) - 1;
}

GO_CALL void AwaitTicket(NotifyList *list, uint32_t ticket) {
    AcquireLock(&list->lock);
    if ((int32_t)(ticket - list->notified) < 0) {
        ReleaseLock(&list->lock);
        return;
    }
    Sleeper sleeper = {.goroutine = WORKER->current, .ticket = ticket};
    *(list->last ? &list->last->next : &list->first) = &sleeper;
    list->last = &sleeper;
    BlockDurablyIn(WORKER->current->bubble);
    ParkAndRelease("sync.Cond.Wait", &list->lock);
}

// removeTicket returns the goroutine that holds a ticket, unless that has yet to park.
static Goroutine *removeTicket(NotifyList *list, uint32_t ticket) {
    Sleeper *previous = NULL;
    for (Sleeper *sleeper = list->first; sleeper; previous = sleeper, sleeper = sleeper->next) {
        if (sleeper->ticket != ticket)
            continue;
        *(previous ? &previous->next : &list->first) = sleeper->next;
        if (list->last == sleeper)
            list->last = previous;
        return sleeper->goroutine;
    }
    return NULL;
}

GO_CALL void NotifyOne(NotifyList *list) {
    if (LOAD(list->issued) == LOAD(list->notified))
        return;
    AcquireLock(&list->lock);
    bool anyWaits = LOAD(list->issued) != list->notified;
    Goroutine *goroutine = anyWaits ? removeTicket(list, list->notified++) : NULL;
    ReleaseLock(&list->lock);
    if (goroutine)
        Ready(goroutine);
}

GO_CALL void NotifyAll(NotifyList *list) {
    if (LOAD(list->issued) == LOAD(list->notified))
        return;
    GoroutineList woken = {0};
    AcquireLock(&list->lock);
    for (Sleeper *sleeper = list->first; sleeper; sleeper = sleeper->next)
        AppendGoroutine(&woken, sleeper->goroutine);
    list->first = list->last = NULL;
    list->notified = LOAD(list->issued);
    ReleaseLock(&list->lock);
    ReadyAll(woken);
}
