// The parts of the runtime that drive the Boehm collector.
#ifndef GOSUB_COLLECTOR_H
#define GOSUB_COLLECTOR_H

#include "runtime/scheduler.h"

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc/gc.h>
#include <gc/gc_mark.h>

// ---- collector.c

void InitCollector(void);

// ShareCollector makes the collector lock. It precedes the second thread.
void ShareCollector(void);

// TrimHeap gives memory back to the system if the heap has long been much larger than it need be.
void TrimHeap(void);

// ---- arena.c

typedef struct {
    size_t all;
    size_t bulk; // in large objects without pointers, which cost almost nothing to mark
} MarkedBytes;

// EstimateMarkedBytes needs the collector's lock.
MarkedBytes EstimateMarkedBytes(void);

// ---- roots.c

void InitRoots(void);

// CountRootBytes returns the size of the data and stacks that the last collection scanned.
size_t CountRootBytes(void);
size_t CountStackBytes(void);

// CountFreeListed returns how much the last collection marked only because it was on free lists.
AllocationCount CountFreeListed(void);

// ---- finalizer.c

// StartFinalizers has a goroutine run the finalizers and cleanups that a collection has freed.
void StartFinalizers(void);

#endif
