// Finalizers, cleanups and weak pointers.
//
// A finalizer is the collector's own. A cleanup watches its object through a link that the
// collector clears once not even a finalizer can reach the object; a weak pointer's link is cleared
// before finalizers run. After a collection, whatever is due runs in order on one goroutine.
#include "runtime/collector.h"
#include "runtime/hooks.h"

typedef struct Job {
    struct Job *next;
    const Closure *call;       // func(object unsafe.Pointer); NULL once stopped or run
    void *object;              // a finalizer's, once it is due
    GC_hidden_pointer watched; // a cleanup's object, until that is gone
} Job;

typedef GO_CALL void JobCall(void *object);

static Lock jobLock;
static Job *cleanups, *firstDue, **dueEnd = &firstDue;
static bool running;

// makeDue needs jobLock.
static void makeDue(Job *job) {
    job->next = NULL;
    *dueEnd = job;
    dueEnd = &job->next;
}

static void onUnreachable(void *object, void *data) {
    Job *job = data;
    job->object = object;
    AcquireLock(&jobLock);
    makeDue(job);
    ReleaseLock(&jobLock);
}

static bool runNextJob(void) {
    AcquireLock(&jobLock);
    Job *job = firstDue, taken = {0};
    if (job) {
        taken = *job;
        *job = (Job){0};
        firstDue = taken.next;
        if (!firstDue)
            dueEnd = &firstDue;
    }
    running = job != NULL;
    ReleaseLock(&jobLock);
    if (taken.call)
        CALL_CLOSURE(JobCall, taken.call, taken.object);
    return job != NULL;
}

static GO_CALL void runJobs(void) {
    while (runNextJob()) {
    }
}

static void sweepCleanups(void) {
    for (Job **link = &cleanups, *job; (job = *link);) {
        if (job->call && LOAD(job->watched)) {
            link = &job->next;
            continue;
        }
        *link = job->next;
        if (job->call)
            makeDue(job);
    }
}

void StartFinalizers(void) {
    GC_invoke_finalizers();
    AcquireLock(&jobLock);
    sweepCleanups();
    bool starts = firstDue && !running;
    running |= starts;
    ReleaseLock(&jobLock);
    if (!starts)
        return;
    static const Closure jobRunner = {(void *)runJobs};
    Goroutine *goroutine = NewGoroutine(&jobRunner);
    goroutine->isSystem = true;
    WORKER->liveGoroutines--;
    StartMonitor();
    Ready(goroutine);
}

GO_CALL bool AreFinalizersRunning(void) {
    return LOAD(running);
}

static Job *newJob(const Closure *call) {
    Job *job = AllocateMemory(sizeof(Job), true);
    job->call = call;
    return job;
}

GO_CALL void *FindObject(void *address) {
    return GC_base(address);
}

GO_CALL bool SetFinalizer(void *object, const Closure *call) {
    Job *job = call ? newJob(call) : NULL;
    GC_finalization_proc old = NULL;
    BeginCritical();
    GC_register_finalizer_ignore_self(object, job ? onUnreachable : NULL, job, &old, NULL);
    EndCritical();
    return old != NULL;
}

// CallFinalizer calls a func of one pointer or interface, and ignores its results, for which
// results has room.
typedef GO_CALL void Finalizer(void *first, void *second,
                               void *results __attribute__((swift_context)));

GO_CALL void CallFinalizer(const Closure *finalizer, void *first, void *second, void *results) {
    CALL_CLOSURE(Finalizer, finalizer, first, second, results);
}

static void checkRegistered(int status) {
    if (status == GC_NO_MEMORY)
        FatalError("out of memory");
}

GO_CALL Job *AddCleanup(void *object, const Closure *call) {
    Job *job = newJob(call);
    job->watched = GC_HIDE_POINTER(object);
    BeginCritical();
    checkRegistered(GC_register_long_link((void **)&job->watched, object));
    EndCritical();
    AcquireLock(&jobLock);
    job->next = cleanups;
    cleanups = job;
    ReleaseLock(&jobLock);
    return job;
}

GO_CALL void StopCleanup(Job *job) {
    AcquireLock(&jobLock);
    job->call = NULL;
    ReleaseLock(&jobLock);
}

GO_CALL void **NewWeakLink(void *address) {
    void **link = AllocateMemory(GRANULE_SIZE, false), *object = GC_base(address);
    *link = address;
    BeginCritical();
    if (object)
        checkRegistered(GC_general_register_disappearing_link(link, object));
    EndCritical();
    return link;
}

static void *readLink(void *link) {
    return *(void **)link;
}

GO_CALL void *ReadWeakLink(void **link) {
    BeginCritical();
    void *address = GC_call_with_alloc_lock(readLink, link);
    EndCritical();
    return address;
}
