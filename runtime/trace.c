// Watches slices and maps grow, and prints each growth as it happens. See trace.h.
//
// To keep a busy program readable, a line shows its first few growths, and after those only the
// ones that reach a new size. All of them count towards the table.
#include "runtime/trace.h"
#include "runtime/growth.h"
#include "runtime/system.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { ALWAYS_SHOWN_GROWTHS = 10, HASH_CHAINS = 1024, WATCHED_EVACUATIONS = 64 };

extern const Program GosubProgram;

static TraceRecord *chains[HASH_CHAINS];
static TraceRecords grown;

// The old bucket arrays of the latest growths that were shown, whose ends are shown too.
static uintptr_t evacuations[WATCHED_EVACUATIONS];
static unsigned evacuationCount;

static void *require(void *memory) {
    if (!memory)
        FatalError("out of memory");
    return memory;
}

char *FormatTrace(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return require(length < 0 ? NULL : text);
}

static void finishTrace(void) {
    LockPrint(); // for good, so that no other goroutine prints after the table
    static bool isFinished;
    if (!EXCHANGE(isFinished, true))
        ReportTrace(grown);
}

GO_CALL void StartTrace(void) {
    BeforeExit = finishTrace;
}

// ---- Records

// Inlining and instantiation make several sites of one line.
static bool isSameLine(const TraceSite *a, const TraceSite *b) {
    return a->line == b->line && a->subject == b->subject && EqualStrings(a->file, b->file);
}

static TraceRecord *recordOf(TraceSite *site) {
    TraceRecord *record = LOAD(site->record);
    if (LIKELY(record))
        return record;
    LockPrint();
    TraceRecord **slot = &chains[site->line % HASH_CHAINS];
    while (*slot && !isSameLine((*slot)->site, site))
        slot = &(*slot)->sameHash;
    if (!*slot) {
        *slot = require(calloc(1, sizeof(TraceRecord)));
        (*slot)->site = site;
    }
    record = *slot;
    STORE(site->record, record);
    UnlockPrint();
    return record;
}

GO_CALL void TraceLength(TraceSite *site, int64_t length) {
    TraceRecord *record = recordOf(site);
    if (length > LOAD(record->longest))
        __atomic_fetch_max(&record->longest, length, __ATOMIC_RELAXED);
}

static void printAt(const TraceSite *site, const char *text) {
    PrintFormat("trace: %.*s:%" PRId64 ": ", TEXT_OF(site->file), site->line);
    PrintString(NameOfType(site->subject));
    PrintFormat(" %s\n", text);
}

// countGrowth returns whether to show the growth.
static bool countGrowth(TraceRecord *record, TraceStep step, uint64_t copied, uint64_t allocated) {
    if (record->growths == 0) {
        record->firstSize = step.from;
        grown.items =
            require(reallocarray((void *)grown.items, grown.count + 1, sizeof(TraceRecord *)));
        grown.items[grown.count++] = record;
    }
    bool isLargest = step.to > record->largest;
    if (isLargest)
        record->largest = step.to;
    record->growths++;
    record->copied += copied;
    record->allocated += allocated;
    if (record->shownCount < MAX_SHOWN_GROWTHS &&
        (isLargest || record->growths <= ALWAYS_SHOWN_GROWTHS))
        return true;
    if (record->growths == record->shownCount + 1)
        printAt(record->site, record->shownCount < MAX_SHOWN_GROWTHS
                                  ? "keeps growing; only new sizes are shown from here on"
                                  : "keeps growing; the rest is only counted");
    return false;
}

static void showGrowth(TraceRecord *record, TraceStep step) {
    record->shown = require(reallocarray(record->shown, record->shownCount + 1, sizeof step));
    record->shown[record->shownCount++] = step;
    printAt(record->site, step.text);
}

// ---- Slices

static char *describeSliceGrowth(Growth growth, int64_t capacity, uint64_t copied) {
    static const char *const rules[] = {
        [GROW_TO_NEEDED] = "needs more than double, so takes",
        [GROW_BY_DOUBLING] = "doubles to",
        [GROW_BY_QUARTERS] = "adds a quarter to reach",
        [GROW_SMOOTHLY] = "adds a quarter and 192 to reach",
    };
    uint64_t wanted = WantedCapacity(growth);
    char *rounding =
        wanted == (uint64_t)capacity
            ? FormatTrace("%" PRIu64 " B, rounding adds no element", wanted * growth.elemSize)
            : FormatTrace("%" PRIu64 " B, rounded up to its size class: %" PRIu64 " B",
                          wanted * growth.elemSize, capacity * growth.elemSize);
    char *text = FormatTrace("cap %" PRId64 " -> %" PRId64 ": %s %" PRIu64 " (%s), copied %s",
                             growth.oldCapacity, capacity, rules[ChooseGrowthRule(growth)], wanted,
                             rounding, FormatBytes(copied).text);
    free(rounding);
    return text;
}

// followRun tells a slice that is being filled from one that is cut or shared between its growths.
static void followRun(TraceRecord *record, uintptr_t old, Growth growth, GrownArray result) {
    bool isInLatest = old - record->latestArray < record->latestCapacity * growth.elemSize;
    bool continues = old == record->latestArray && growth.oldCapacity == record->latestCapacity;
    if (!isInLatest && growth.oldCapacity == record->firstSize)
        record->runs++;
    else if (!continues)
        record->isIrregular = true;
    record->latestArray = (uintptr_t)result.array;
    record->latestCapacity = result.capacity;
    record->unitSize = growth.elemSize;
}

GO_CALL GrownArray TraceGrowSlice(TraceSite *site, const void *old, int64_t length,
                                  int64_t oldCapacity, int64_t added, const Descriptor *elem) {
    GrownArray result = GrowSlice(old, length, oldCapacity, added, elem);
    Growth growth = {oldCapacity, length, elem->size, elem->pointerBytes != 0,
                     GosubProgram.smoothGrowth};
    TraceStep step = {.from = oldCapacity, .to = result.capacity};
    uint64_t copied = (length - added) * elem->size;
    TraceRecord *record = recordOf(site);
    LockPrint();
    if (countGrowth(record, step, copied, result.capacity * elem->size)) {
        step.text = describeSliceGrowth(growth, result.capacity, copied);
        showGrowth(record, step);
    }
    followRun(record, (uintptr_t)old, growth, result);
    UnlockPrint();
    return result;
}

// ---- Maps

typedef struct {
    Hmap header;
    uintptr_t overflows;
} MapState;

static MapState stateOf(const Hmap *map) {
    if (!map)
        return (MapState){0};
    return (MapState){*map, map->extra ? map->extra->used : 0};
}

static char *describeMapGrowth(TraceStep step, MapState before) {
    int64_t count = before.header.count;
    const char *cause = "doubles, as one more entry passes load 6.5";
    if (step.to == step.from)
        cause = "same-size growth, for too many overflow buckets";
    else if (step.from == 1)
        cause = "doubles, as its one bucket is full";
    return FormatTrace("buckets %" PRId64 " -> %" PRId64 ": %s (%" PRId64
                       " entries, load %.2f, %" PRIuPTR " overflow bucket%s)",
                       step.from, step.to, cause, count, (double)count / (double)step.from,
                       before.overflows, before.overflows == 1 ? "" : "s");
}

static void noteMapGrowth(TraceSite *site, const MapDescriptor *type, MapState before, uint8_t B) {
    TraceRecord *record = recordOf(site);
    TraceStep step = {.from = INT64_C(1) << before.header.B, .to = INT64_C(1) << B};
    uint64_t copied = before.header.count * (KeySlotSize(type) + ElemSlotSize(type));
    if (countGrowth(record, step, copied, step.to * BucketSize(type))) {
        step.text = describeMapGrowth(step, before);
        showGrowth(record, step);
        evacuations[evacuationCount++ % WATCHED_EVACUATIONS] = (uintptr_t)before.header.buckets;
    }
    record->sameSizeGrowths += step.to == step.from;
    record->runs += step.to != step.from && step.from <= record->firstSize;
    record->unitSize = BucketSize(type);
}

static void noteEvacuated(const TraceSite *site, const Bucket *old, uint8_t B, const char *when) {
    for (int i = 0; i < WATCHED_EVACUATIONS; i++) {
        if (evacuations[i] != (uintptr_t)old)
            continue;
        evacuations[i] = 0;
        char *text = FormatTrace("evacuation ends %s: %" PRId64 " old bucket%s moved", when,
                                 INT64_C(1) << B, B == 0 ? "" : "s");
        printAt(site, text);
        free(text);
    }
}

// One write may end a growth, start another, and end that too.
static void noteMapWrite(TraceSite *site, const MapDescriptor *type, MapState before,
                         const Hmap *map) {
    const Hmap *was = &before.header;
    bool hasEnded = was->oldbuckets && was->oldbuckets != map->oldbuckets;
    bool hasStarted = was->buckets && was->buckets != map->buckets;
    if (LIKELY(!hasEnded && !hasStarted))
        return;
    LockPrint();
    if (hasEnded)
        noteEvacuated(site, was->oldbuckets, OldB(was), "with this write");
    if (hasStarted)
        noteMapGrowth(site, type, before, map->B);
    if (hasStarted && !map->oldbuckets)
        noteEvacuated(site, was->buckets, was->B, "at once");
    UnlockPrint();
}

GO_CALL void *TraceMapAssign(TraceSite *site, const MapDescriptor *type, Hmap *map,
                             const void *key) {
    MapState before = stateOf(map);
    void *elem = MapAssign(type, map, key);
    TraceLength(site, map->count);
    noteMapWrite(site, type, before, map);
    return elem;
}

GO_CALL void TraceMapDelete(TraceSite *site, const MapDescriptor *type, Hmap *map,
                            const void *key) {
    MapState before = stateOf(map);
    MapDelete(type, map, key);
    noteMapWrite(site, type, before, map);
}
