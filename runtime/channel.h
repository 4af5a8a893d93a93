// Channels, as select and timers see them.
#ifndef GOSUB_CHANNEL_H
#define GOSUB_CHANNEL_H

#include "runtime/scheduler.h"

// A parked goroutine's place in a channel's queue. It lies on that goroutine's stack.
typedef struct Waiter {
    struct Waiter *next, *previous;
    Goroutine *goroutine;
    void *value;
    struct Waiter **winner; // in a select: set once, by whoever completes one of its cases
    bool queued;
    bool succeeded; // rather than woken by close
} Waiter;

typedef struct {
    Waiter *first, *last;
} WaitQueue;

// Senders wait only while the buffer is full, and receivers only while it is empty.
typedef struct Channel {
    Lock lock;
    bool closed;
    size_t elemSize;
    WaitQueue senders, receivers;
    size_t length, capacity, head;
    char *buffer;
    struct Timer *timer; // the one that feeds it
    struct Bubble *bubble;
} Channel;

typedef enum { TRANSFER_BLOCKED, TRANSFER_DONE, TRANSFER_CLOSED } TransferStatus;

typedef struct {
    TransferStatus status;
    Goroutine *partner; // to be readied once the channel is unlocked
} Transfer;

// These four need the channel's lock.
Transfer TrySend(Channel *channel, const void *value);
Transfer TryReceive(Channel *channel, void *into);
void AddWaiter(WaitQueue *queue, Waiter *waiter);
void RemoveWaiter(WaitQueue *queue, Waiter *waiter);

// DiscardBuffered empties a timer's channel, and reports whether it held anything.
bool DiscardBuffered(Channel *channel);

_Noreturn void ParkForever(const char *reason);

typedef struct {
    Channel *channel;
    void *value;
    bool isSend;
} SelectCase;

typedef struct {
    int64_t chosen, ok;
} Selected;

GO_CALL Selected Select(Slice cases, bool block);

GO_CALL Channel *MakeChannel(const Descriptor *elem, int64_t capacity);
GO_CALL void SendToChannel(Channel *channel, void *value);
GO_CALL bool ReceiveFromChannel(Channel *channel, void *into);
GO_CALL void CloseChannel(Channel *channel);
GO_CALL int64_t ChannelLength(Channel *channel);
GO_CALL int64_t ChannelCapacity(Channel *channel);

#endif
