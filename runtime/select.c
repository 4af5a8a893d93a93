// select. It first picks at random among the cases that look ready, and locks only that channel.
//
// If that fails it locks all the channels, in order of address, and looks again, so that it takes
// the default or parks only if no case was ready at one instant.
#include "runtime/bubble.h"
#include "runtime/channel.h"
#include "runtime/hooks.h"

#include <stdlib.h>

enum { FEW_CASES = 8 };

typedef struct {
    const SelectCase *cases;
    int64_t count;
    Channel **channels; // the distinct ones, in order of address
    int64_t channelCount;
} Selection;

static ALWAYS_INLINE bool looksReady(const SelectCase *option) {
    Channel *channel = option->channel;
    if (!channel)
        return false;
    if (option->isSend)
        return LOAD(channel->length) < channel->capacity || LOAD(channel->receivers.first) ||
               LOAD(channel->closed);
    return LOAD(channel->length) > 0 || LOAD(channel->senders.first) || LOAD(channel->closed);
}

// pickCase returns each case that looks ready with equal chance, or -1.
static int64_t pickCase(const Selection *selection) {
    int64_t picked = -1;
    uint32_t ready = 0;
    for (int64_t index = 0; index < selection->count; index++) {
        if (!looksReady(&selection->cases[index]))
            continue;
        ready++;
        if (ready == 1 || RandomBelow(ready) == 0)
            picked = index;
    }
    return picked;
}

static Transfer tryCase(const SelectCase *option) {
    return option->isSend ? TrySend(option->channel, option->value)
                          : TryReceive(option->channel, option->value);
}

static Selected conclude(const Selection *selection, int64_t index, Transfer transfer) {
    if (transfer.partner)
        Ready(transfer.partner);
    bool isSend = selection->cases[index].isSend;
    if (isSend && transfer.status == TRANSFER_CLOSED)
        PanicPlain("send on closed channel");
    return (Selected){index, !isSend && transfer.status == TRANSFER_DONE};
}

static int compareChannels(const void *left, const void *right) {
    const Channel *first = *(Channel *const *)left, *second = *(Channel *const *)right;
    return (first > second) - (first < second);
}

static void sortChannels(Channel **channels, int64_t count) {
    if (count > FEW_CASES) {
        BeginCritical();
        qsort(channels, (size_t)count, sizeof(Channel *), compareChannels);
        EndCritical();
        return;
    }
    for (int64_t sorted = 1; sorted < count; sorted++) {
        Channel *channel = channels[sorted];
        int64_t at = sorted;
        for (; at > 0 && channels[at - 1] > channel; at--)
            channels[at] = channels[at - 1];
        channels[at] = channel;
    }
}

static void lockAll(Selection *selection) {
    Channel **channels = selection->channels;
    for (int64_t index = 0; index < selection->count; index++)
        channels[index] = selection->cases[index].channel;
    sortChannels(channels, selection->count);
    Channel *latest = NULL;
    for (int64_t index = 0; index < selection->count; index++) {
        if (channels[index] == latest)
            continue;
        latest = channels[selection->channelCount++] = channels[index];
        AcquireLock(&latest->lock);
    }
}

static void unlockAll(const Selection *selection) {
    for (int64_t index = 0; index < selection->channelCount; index++)
        ReleaseLock(&selection->channels[index]->lock);
}

static WaitQueue *queueOf(const SelectCase *option) {
    return option->isSend ? &option->channel->senders : &option->channel->receivers;
}

// waitForCase is entered with all the channels locked.
static int64_t waitForCase(const Selection *selection, Transfer *transfer) {
    Waiter waiters[selection->count], *winner = NULL;
    const Bubble *bubble = WORKER->current->bubble;
    for (int64_t index = 0; index < selection->count; index++) {
        const SelectCase *option = &selection->cases[index];
        waiters[index] =
            (Waiter){.goroutine = WORKER->current, .value = option->value, .winner = &winner};
        if (!option->channel)
            continue;
        AddWaiter(queueOf(option), &waiters[index]);
        if (option->channel->bubble != bubble)
            bubble = NULL;
    }
    BlockDurablyIn(bubble);
    BeginCritical();
    unlockAll(selection);
    Park("select");
    __builtin_assume(winner != NULL);

    for (int64_t index = 0; index < selection->count; index++) {
        const SelectCase *option = &selection->cases[index];
        if (!option->channel || &waiters[index] == winner)
            continue;
        AcquireLock(&option->channel->lock);
        if (waiters[index].queued)
            RemoveWaiter(queueOf(option), &waiters[index]);
        ReleaseLock(&option->channel->lock);
    }
    *transfer = (Transfer){winner->succeeded ? TRANSFER_DONE : TRANSFER_CLOSED, NULL};
    return winner - waiters;
}

static int64_t selectUnderLocks(Selection *selection, bool block, Transfer *transfer) {
    lockAll(selection);
    // A case that only looked ready loses its stale waiters to the attempt.
    int64_t index;
    while ((index = pickCase(selection)) >= 0) {
        *transfer = tryCase(&selection->cases[index]);
        if (transfer->status != TRANSFER_BLOCKED)
            break;
    }
    if (index < 0 && block)
        return waitForCase(selection, transfer);
    unlockAll(selection);
    return index;
}

static Timer *timerOf(const SelectCase *option) {
    return option->channel && !option->isSend ? option->channel->timer : NULL;
}

static void watchTimers(const Selection *selection, int change) {
    for (int64_t index = 0; index < selection->count; index++) {
        if (timerOf(&selection->cases[index]))
            WatchTimer(timerOf(&selection->cases[index]), change);
    }
}

static NO_INLINE Selected selectSlowly(Selection selection, bool block) {
    Channel *channels[selection.count];
    selection.channels = channels;
    Transfer transfer;
    if (block)
        watchTimers(&selection, 1);
    int64_t index = selectUnderLocks(&selection, block, &transfer);
    if (block)
        watchTimers(&selection, -1);
    return index < 0 ? (Selected){-1, false} : conclude(&selection, index, transfer);
}

GO_CALL Selected Select(Slice cases, bool block) {
    Selection selection = {.cases = cases.array, .count = cases.length};
    if (selection.count == 0 && block)
        ParkForever("select (no cases)");
    for (int64_t index = 0; index < selection.count; index++) {
        if (UNLIKELY(timerOf(&selection.cases[index])))
            RefreshTimer(timerOf(&selection.cases[index]));
    }
    int64_t index = pickCase(&selection);
    if (index >= 0) {
        const SelectCase *option = &selection.cases[index];
        AcquireLock(&option->channel->lock);
        Transfer transfer = tryCase(option);
        ReleaseLock(&option->channel->lock);
        if (transfer.status != TRANSFER_BLOCKED)
            return conclude(&selection, index, transfer);
    }
    if (!block && selection.count <= 1)
        return (Selected){-1, false};
    return selectSlowly(selection, block);
}

// reflect's channel operations.

GO_CALL bool ReflectSend(Channel *channel, void *value, bool nonBlocking) {
    return Select((Slice){&(SelectCase){channel, value, true}, 1, 1}, !nonBlocking).chosen == 0;
}

GO_CALL Selected ReflectReceive(Channel *channel, bool nonBlocking, void *into) {
    Selected selected = Select((Slice){&(SelectCase){channel, into, false}, 1, 1}, !nonBlocking);
    return (Selected){selected.chosen == 0, selected.ok};
}
