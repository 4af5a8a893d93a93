// When to collect, and what to tell the program about it.
//
// The collector's own pacing is off. After each collection the program may allocate GOGC percent of
// a budget that follows what had to be marked, and less if GOMEMLIMIT is near.
#include "runtime/collector.h"
#include "runtime/hooks.h"

#include <stdlib.h>
#include <string.h>

#define MIN_BUDGET (4 * MIB) // at GOGC=100
#define MAX_BONUS (6 * MIB)
#define FIRST_HEAP_SIZE (2 * MIB)
#define PARALLEL_FROM (2 * MIB) // below this, waking the markers costs more than they save
#define MIN_SURPLUS (32 * MIB)

enum {
    BULK_DISCOUNT = 4,
    MAX_MARKERS = 16,
    PAUSE_HISTORY = 256,
    RELEASE_ROUNDS = 3,
    SURPLUS_TRIMS = 2
};

// Mirrored by heapStats in the overlay.
typedef struct HeapStats {
    uint64_t allocatedObjects, allocatedBytes;
    uint64_t liveObjects, liveBytes; // marked by the last collection, or allocated since
    uint64_t heapBytes, freeBytes, releasedBytes, systemBytes, stackBytes, goal;
    uint64_t collections, forced, totalPause;
    uint64_t pauses[PAUSE_HISTORY], pauseEnds[PAUSE_HISTORY];
} HeapStats;

int ScannedKind, UnscannedKind;
bool CollectorStressed;

static Lock collectLock;
static size_t budget;
static MarkedBytes live;
static int64_t percent = 100, memoryLimit = INT64_MAX;
static uint64_t stressInterval, stressCount;
static const Closure *poolCleanup;
static bool isGrowing; // the live heap gained half or more between the last two collections

// These change only under the collector's lock.
static HeapStats history;
static int64_t pauseStart;
static AllocationCount allocatedAtCollection;

// Marking stops the program, so it is worth some memory to mark less often: a little always, and
// more while the heap is growing, since a collection then frees next to nothing.
static size_t usualBudget(size_t work) {
    size_t marked = live.all - live.bulk;
    size_t usual = work + (marked < MAX_BONUS ? marked : MAX_BONUS) + (isGrowing ? marked / 2 : 0);
    return usual > MIN_BUDGET ? usual : MIN_BUDGET;
}

static void setBudget(void) {
    size_t held = live.all + CountRootBytes(), work = held - live.bulk + live.bulk / BULK_DISCOUNT;
    size_t allowed = SIZE_MAX;
    if (percent >= 0)
        allowed = usualBudget(work) / 100 * (size_t)percent;
    if (memoryLimit != INT64_MAX) {
        // An eighth of the limit is left for the collector's tables and for gaps in the heap.
        size_t usable = (size_t)(memoryLimit - memoryLimit / 8);
        size_t room = usable > held ? usable - held : 0;
        size_t least = work / 16 + MIB; // a limit that cannot be met must not stop the program
        room = room > least ? room : least;
        allowed = allowed < room ? allowed : room;
    }
    STORE(budget, allowed > 64 * KIB ? allowed : 64 * KIB);
}

GO_CALL void RegisterPoolCleanup(const Closure *cleanup) {
    poolCleanup = cleanup;
}

// A stopped worker may be in the middle of using a sync.Pool. Pools then wait for the next time.
static void cleanPools(void) {
    for (const Worker *worker = AllWorkers; worker; worker = worker->next) {
        if (worker->pins > 0)
            return;
    }
    if (poolCleanup)
        CallProcedure(poolCleanup);
}

static void recordCollection(void) {
    uint64_t pause = (uint64_t)(Nanotime() - pauseStart);
    history.pauses[history.collections % PAUSE_HISTORY] = pause;
    history.pauseEnds[history.collections % PAUSE_HISTORY] = (uint64_t)Walltime();
    history.totalPause += pause;
    history.collections++;
    size_t before = live.all;
    live = EstimateMarkedBytes();
    isGrowing = live.all >= before + before / 2;
    setBudget();
}

static void onCollectionEvent(GC_EventType event) {
    if (event == GC_EVENT_PRE_STOP_WORLD) {
        pauseStart = Nanotime();
        StopWorld();
        cleanPools();
        allocatedAtCollection = CountAllocations();
    } else if (event == GC_EVENT_PRE_START_WORLD) {
        StartWorld();
    } else if (event == GC_EVENT_END) {
        recordCollection();
    }
}

// collect needs collectLock.
static void collect(bool releases) {
    if (live.all - live.bulk >= PARALLEL_FROM && !GC_get_parallel())
        GC_start_mark_threads();
    if (releases) {
        // The collector unmaps only blocks that have stayed free through several collections.
        for (int round = 0; round < RELEASE_ROUNDS; round++)
            GC_gcollect_and_unmap();
    } else {
        GC_gcollect();
    }
    WORKER->collectsFrom = NULL;
    StartFinalizers();
}

static void collectPaced(void *unused) {
    (void)unused;
    collect(false);
}

static bool isDue(size_t bytes) {
    return GC_get_bytes_since_gc() + bytes >= LOAD(budget);
}

void PaceCollector(size_t bytes) {
    bool stressed = CollectorStressed && ADD(stressCount, 1) % stressInterval == 0;
    if (LIKELY(!stressed && !isDue(bytes)))
        return;
    // Someone else may be collecting, or this very thread, if it is starting finalizers.
    BeginCritical();
    if (!EXCHANGE(collectLock.held, 1)) {
        if (stressed || isDue(bytes))
            CallWithContext(&CurrentWorker()->collectsFrom, collectPaced, NULL);
        STORE(collectLock.held, 0);
    }
    EndCritical();
}

static void collectForced(void *releases) {
    AcquireLock(&collectLock);
    history.forced++;
    collect(releases != NULL);
    ReleaseLock(&collectLock);
    if (WORKER->seat)
        Yield(); // so that finalizers get their turn, as they do while gc's caller waits
}

// This leaves no frame of its own, in whose unused words a dead pointer could lie.
void ForceCollection(bool releases) {
    CallWithContext(&CurrentWorker()->collectsFrom, collectForced, releases ? &collectLock : NULL);
}

void TrimHeap(void) {
    static int surplusTrims;
    static size_t sizeWhenTrimmed;
    size_t size = GC_get_heap_size(), allowed = LOAD(budget);
    bool surplus = allowed < size && size > 2 * (live.all + allowed) + MIN_SURPLUS;
    surplusTrims = surplus && size != sizeWhenTrimmed ? surplusTrims + 1 : 0;
    if (surplusTrims < SURPLUS_TRIMS || percent < 0)
        return;
    ForceCollection(true);
    sizeWhenTrimmed = GC_get_heap_size();
}

GO_CALL int64_t SetCollectorPercent(int64_t wanted) {
    AcquireLock(&collectLock);
    int64_t old = percent;
    percent = wanted < 0 ? -1 : wanted;
    setBudget();
    ReleaseLock(&collectLock);
    return old;
}

GO_CALL int64_t SetMemoryLimit(int64_t wanted) {
    AcquireLock(&collectLock);
    int64_t old = memoryLimit;
    memoryLimit = wanted < 0 ? old : wanted;
    setBudget();
    ReleaseLock(&collectLock);
    return old;
}

static void countMarked(void *object, size_t size, void *count) {
    (void)object;
    ((AllocationCount *)count)->objects++;
    ((AllocationCount *)count)->bytes += size;
}

static void *readStats(void *into) {
    static AllocationCount marked;
    static uint64_t countedCollection;
    if (countedCollection != history.collections) {
        countedCollection = history.collections;
        marked = (AllocationCount){-CountFreeListed().objects, -CountFreeListed().bytes};
        GC_enumerate_reachable_objects_inner(countMarked, &marked);
    }
    struct GC_prof_stats_s sizes;
    GC_get_prof_stats_unsafe(&sizes, sizeof sizes);
    AllocationCount allocated = CountAllocations();
    HeapStats *stats = into;
    *stats = history;
    stats->allocatedObjects = allocated.objects;
    stats->allocatedBytes = allocated.bytes;
    stats->liveObjects = marked.objects + allocated.objects - allocatedAtCollection.objects;
    stats->liveBytes = marked.bytes + allocated.bytes - allocatedAtCollection.bytes;
    stats->heapBytes = sizes.heapsize_full;
    stats->freeBytes = sizes.free_bytes_full;
    stats->releasedBytes = sizes.unmapped_bytes;
    stats->systemBytes = sizes.obtained_from_os_bytes;
    stats->stackBytes = CountStackBytes();
    stats->goal = budget == SIZE_MAX ? budget : live.all + budget;
    return NULL;
}

GO_CALL void ReadHeapStats(HeapStats *stats) {
    BeginCritical();
    GC_call_with_alloc_lock(readStats, stats);
    EndCritical();
}

static int64_t parseMemoryLimit(const char *text) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    if (*text == '\0' || strcmp(text, "off") == 0)
        return INT64_MAX;
    char *unit;
    int64_t limit = strtoll(text, &unit, 10);
    for (size_t power = 0; power < sizeof units / sizeof *units && limit >= 0; power++) {
        if (unit != text && (*unit == '\0' || strcmp(unit, units[power]) == 0))
            return limit <= INT64_MAX >> (10 * power) ? limit << (10 * power) : INT64_MAX;
    }
    FatalError("malformed GOMEMLIMIT; see `go doc runtime/debug.SetMemoryLimit`");
}

static void readSettings(void) {
    const char *text = getenv("GOGC");
    if (text) {
        char *end;
        long wanted = strtol(text, &end, 10);
        if (strcmp(text, "off") == 0)
            percent = -1;
        else if (end != text && *end == '\0' && wanted <= INT32_MAX)
            percent = wanted < 0 ? -1 : wanted;
    }
    text = getenv("GOMEMLIMIT");
    if (text)
        memoryLimit = parseMemoryLimit(text);
    text = getenv("GOSUB_COLLECT_EVERY");
    if (text)
        stressInterval = strtoull(text, NULL, 10);
    CollectorStressed = stressInterval > 0;
}

void InitCollector(void) {
    readSettings();
    int64_t markers = SeatLimit < CountProcessors() ? SeatLimit : CountProcessors();
    GC_set_markers_count(markers < MAX_MARKERS ? (unsigned)markers : MAX_MARKERS);
    // Told these two things, the collector need not read /proc as it starts. The second number
    // only says whether its lock should spin. Go sees the environment as it was.
    GC_set_stackbottom(NULL, &(struct GC_stack_base){WORKER->ownStack.top});
    setenv("GC_NPROCS", markers > 1 ? "2" : "1", true);
    GC_set_all_interior_pointers(true);
    GC_set_no_dls(true);
    GC_set_dont_precollect(true);
    GC_set_finalize_on_demand(true);
    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_init();

    GC_set_disable_automatic_collection(true);
    GC_set_allocd_bytes_per_finalizer(0);
    GC_set_on_collection_event(onCollectionEvent);
    // Unlike the collector's own kinds, these have no padding byte after each object.
    ScannedKind = (int)GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, true, true);
    UnscannedKind = (int)GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, false, false);
    GC_expand_hp(FIRST_HEAP_SIZE);
    InitRoots();
    setBudget();
}

void ShareCollector(void) {
    GC_allow_register_threads();
}
