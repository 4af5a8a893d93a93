// Channels: a ring of elements and two queues of waiters, under one lock.
//
// Whoever finds a waiter completes that waiter's operation too, copying straight to or from its
// stack, so a goroutine that wakes has nothing left to do.
#include "runtime/channel.h"
#include "runtime/bubble.h"

#include <string.h>

GO_CALL Channel *MakeChannel(const Descriptor *elem, int64_t capacity) {
    size_t bytes;
    if (capacity < 0 || __builtin_mul_overflow(elem->size, capacity, &bytes) ||
        bytes > MAX_ALLOCATION - sizeof(Channel))
        PanicPlain("makechan: size out of range");
    Channel *channel = AllocateMemory(sizeof(Channel), true);
    channel->bubble = WORKER->current->bubble;
    channel->elemSize = elem->size;
    channel->capacity = (size_t)capacity;
    channel->buffer = bytes > 0 ? AllocateMemory(bytes, elem->pointerBytes > 0) : (char *)channel;
    return channel;
}

static ALWAYS_INLINE void copyElem(void *to, const void *from, size_t size) {
    if (size == 8)
        memcpy(to, from, 8);
    else if (size == 16)
        memcpy(to, from, 16);
    else if (size != 0)
        memcpy(to, from, size);
}

static ALWAYS_INLINE void clearElem(void *elem, size_t size) {
    if (size == 8)
        memset(elem, 0, 8);
    else if (size != 0)
        memset(elem, 0, size);
}

void AddWaiter(WaitQueue *queue, Waiter *waiter) {
    waiter->next = NULL;
    waiter->previous = queue->last;
    *(queue->last ? &queue->last->next : &queue->first) = waiter;
    queue->last = waiter;
    waiter->queued = true;
}

void RemoveWaiter(WaitQueue *queue, Waiter *waiter) {
    *(waiter->previous ? &waiter->previous->next : &queue->first) = waiter->next;
    *(waiter->next ? &waiter->next->previous : &queue->last) = waiter->previous;
    waiter->queued = false;
}

// claimWaiter removes the first waiter whose select has not been decided elsewhere.
static ALWAYS_INLINE Waiter *claimWaiter(WaitQueue *queue) {
    for (Waiter *waiter; (waiter = queue->first);) {
        RemoveWaiter(queue, waiter);
        if (!waiter->winner || REPLACE(*waiter->winner, NULL, waiter))
            return waiter;
    }
    return NULL;
}

static ALWAYS_INLINE void pushElem(Channel *channel, const void *value) {
    size_t tail = channel->head + channel->length++;
    if (tail >= channel->capacity)
        tail -= channel->capacity;
    copyElem(channel->buffer + tail * channel->elemSize, value, channel->elemSize);
}

static ALWAYS_INLINE void popElem(Channel *channel, void *into) {
    char *elem = channel->buffer + channel->head * channel->elemSize;
    if (into)
        copyElem(into, elem, channel->elemSize);
    clearElem(elem, channel->elemSize);
    if (++channel->head == channel->capacity)
        channel->head = 0;
}

ALWAYS_INLINE Transfer TrySend(Channel *channel, const void *value) {
    if (UNLIKELY(channel->closed))
        return (Transfer){TRANSFER_CLOSED, NULL};
    Waiter *receiver = claimWaiter(&channel->receivers);
    if (receiver) {
        if (receiver->value)
            copyElem(receiver->value, value, channel->elemSize);
        receiver->succeeded = true;
        return (Transfer){TRANSFER_DONE, receiver->goroutine};
    }
    if (channel->length == channel->capacity)
        return (Transfer){TRANSFER_BLOCKED, NULL};
    pushElem(channel, value);
    return (Transfer){TRANSFER_DONE, NULL};
}

ALWAYS_INLINE Transfer TryReceive(Channel *channel, void *into) {
    Waiter *sender = claimWaiter(&channel->senders);
    if (sender) {
        // A full ring stays full throughout, as select reads its length without the lock.
        char *elem = channel->buffer + channel->head * channel->elemSize;
        if (channel->capacity > 0) {
            popElem(channel, into);
            into = elem;
        }
        if (into)
            copyElem(into, sender->value, channel->elemSize);
        sender->succeeded = true;
        return (Transfer){TRANSFER_DONE, sender->goroutine};
    }
    if (channel->length > 0) {
        popElem(channel, into);
        channel->length--;
        return (Transfer){TRANSFER_DONE, NULL};
    }
    if (!channel->closed)
        return (Transfer){TRANSFER_BLOCKED, NULL};
    if (into)
        clearElem(into, channel->elemSize);
    return (Transfer){TRANSFER_CLOSED, NULL};
}

_Noreturn void ParkForever(const char *reason) {
    BeginCritical();
    BlockDurablyIn(WORKER->current->bubble);
    Park(reason);
    __builtin_unreachable();
}

// finish waits if the transfer is blocked, unlocks, and reports whether an element moved.
static ALWAYS_INLINE bool finish(Channel *channel, Transfer transfer, WaitQueue *queue, void *value,
                                 const char *reason) {
    if (transfer.status == TRANSFER_BLOCKED) {
        Waiter waiter = {.goroutine = WORKER->current, .value = value};
        AddWaiter(queue, &waiter);
        BlockDurablyIn(channel->bubble);
        ParkAndRelease(reason, &channel->lock);
        return waiter.succeeded;
    }
    ReleaseLock(&channel->lock);
    if (transfer.partner)
        Ready(transfer.partner);
    return transfer.status == TRANSFER_DONE;
}

GO_CALL void SendToChannel(Channel *channel, void *value) {
    if (UNLIKELY(!channel))
        ParkForever("chan send (nil chan)");
    AcquireLock(&channel->lock);
    if (!finish(channel, TrySend(channel, value), &channel->senders, value, "chan send"))
        PanicPlain("send on closed channel");
}

static ALWAYS_INLINE bool receive(Channel *channel, void *into) {
    AcquireLock(&channel->lock);
    return finish(channel, TryReceive(channel, into), &channel->receivers, into, "chan receive");
}

static NO_INLINE bool receiveTick(Channel *channel, void *into) {
    RefreshTimer(channel->timer);
    WatchTimer(channel->timer, 1);
    bool ok = receive(channel, into);
    WatchTimer(channel->timer, -1);
    return ok;
}

GO_CALL bool ReceiveFromChannel(Channel *channel, void *into) {
    if (UNLIKELY(!channel))
        ParkForever("chan receive (nil chan)");
    return UNLIKELY(channel->timer) ? receiveTick(channel, into) : receive(channel, into);
}

GO_CALL void CloseChannel(Channel *channel) {
    if (!channel)
        PanicPlain("close of nil channel");
    AcquireLock(&channel->lock);
    bool wasClosed = channel->closed;
    channel->closed = true;
    GoroutineList woken = {0};
    for (Waiter *receiver; (receiver = claimWaiter(&channel->receivers));) {
        if (receiver->value)
            clearElem(receiver->value, channel->elemSize);
        AppendGoroutine(&woken, receiver->goroutine);
    }
    for (Waiter *sender; (sender = claimWaiter(&channel->senders));)
        AppendGoroutine(&woken, sender->goroutine);
    ReleaseLock(&channel->lock);
    if (wasClosed)
        PanicPlain("close of closed channel");
    ReadyAll(woken);
}

bool DiscardBuffered(Channel *channel) {
    AcquireLock(&channel->lock);
    bool held = channel->length > 0;
    for (; channel->length > 0; channel->length--)
        popElem(channel, NULL);
    ReleaseLock(&channel->lock);
    return held;
}

// A timer's channel passes for an unbuffered one.

GO_CALL int64_t ChannelLength(Channel *channel) {
    return channel && !channel->timer ? (int64_t)LOAD(channel->length) : 0;
}

GO_CALL int64_t ChannelCapacity(Channel *channel) {
    return channel && !channel->timer ? (int64_t)channel->capacity : 0;
}
