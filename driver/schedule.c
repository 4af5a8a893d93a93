// Runs a job for each package, in a process of its own, since the compiler's state is global and
// its arena is never freed. Among the jobs that are ready, the one with the longest chain waiting
// behind it goes first. When one job fails, those that do not need it still run.
#include "driver/compile.h"

#include "driver/installation.h"
#include "driver/options.h"
#include "driver/process.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    Target *target;
    pid_t process;
    int messages;
} Worker;

typedef struct {
    TargetList targets;
    void (*work)(Target *);
    bool isOrdered;
    bool mayUseThisProcess; // for the last job
    LIST(Worker) workers;
    int finished;
    int status; // the worst so far
} Schedule;

int CountSlots(void) {
    cpu_set_t cpus;
    if (options.jobs > 0)
        return options.jobs;
    return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : get_nprocs();
}

// ---- The progress line

static bool showsProgress(void) {
    const char *terminal = GetSetting("TERM");
    return isatty(STDERR_FILENO) && !(terminal && SameText(terminal, "dumb")) && !options.verbose &&
           !options.showCommands;
}

static void showProgress(const Schedule *schedule) {
    if (!showsProgress())
        return;
    Text line = {0};
    AddFormat(&line, "[%d/%d]", schedule->finished, schedule->targets.count);
    FOR_EACH (worker, schedule->workers)
        AddFormat(&line, " %s", worker.target->place.importPath);
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K", window.ws_col > 0 ? window.ws_col - 1 : 79, line.bytes);
}

static void clearProgress(void) {
    if (showsProgress())
        fputs("\r\033[K", stderr);
}

// ---- Choosing

static void raiseUrgency(Target *needed, const Target *waiting) {
    needed->urgency = MAX(needed->urgency, waiting->urgency);
}

static void weighTargets(TargetList targets) {
    for (int i = targets.count - 1; i >= 0; i--) {
        Target *target = targets.items[i];
        target->state = JOB_WAITING;
        FOR_EACH (file, target->contents.files)
            target->urgency += file->size;
        FOR_EACH (imported, target->imports)
            raiseUrgency(imported, target);
    }
}

static bool isReady(const Schedule *schedule, const Target *target) {
    if (target->state != JOB_WAITING)
        return false;
    if (!schedule->isOrdered || target == RuntimeTarget())
        return true;
    FOR_EACH (imported, target->imports)
        if (imported->state != JOB_DONE)
            return false;
    return RuntimeTarget()->state == JOB_DONE;
}

static Target *chooseTarget(const Schedule *schedule) {
    Target *best = NULL;
    FOR_EACH (target, schedule->targets)
        if ((!best || target->urgency > best->urgency) && isReady(schedule, target))
            best = target;
    return best;
}

// ---- Running

static void startJob(Schedule *schedule, Target *target) {
    if (options.verbose)
        fprintf(stderr, "%s\n", target->place.importPath);
    if (schedule->isOrdered)
        ShowStep("# compile %s into %s", target->place.importPath, EntryPath(ObjectEntry(target)));
    if (schedule->mayUseThisProcess && schedule->finished == schedule->targets.count - 1) {
        schedule->work(target);
        target->state = JOB_DONE;
        return;
    }
    int messages = NewCapture();
    pid_t process = ForkChild(messages, messages);
    if (process == 0) {
        schedule->work(target);
        _exit(0);
    }
    target->state = JOB_RUNNING;
    APPEND(schedule->workers, ((Worker){target, process, messages}));
}

static void finishJob(Schedule *schedule, Worker worker, int waitStatus) {
    Bytes messages = FinishCapture(worker.messages);
    fwrite(messages.bytes, 1, messages.length, stderr);
    int status = WIFEXITED(waitStatus) ? WEXITSTATUS(waitStatus) : EXIT_INTERNAL;
    if (WIFSIGNALED(waitStatus))
        fprintf(stderr, "gosub: the compiler of package %s died: %s\n",
                worker.target->place.importPath, strsignal(WTERMSIG(waitStatus)));
    else if (status == EXIT_INTERNAL)
        fprintf(stderr, "gosub: while compiling package %s\n", worker.target->place.importPath);
    worker.target->state = status == 0 ? JOB_DONE : JOB_FAILED;
    schedule->status = MAX(schedule->status, status);
    schedule->finished++;
}

static void awaitJob(Schedule *schedule) {
    showProgress(schedule);
    pid_t process = -1;
    int waitStatus = WaitForChild(&process);
    clearProgress();
    FOR_EACH (worker, schedule->workers) {
        if (worker.process != process)
            continue;
        schedule->workers.items[workerAt] = LAST(schedule->workers);
        schedule->workers.count--;
        finishJob(schedule, worker, waitStatus);
        return;
    }
}

static void runSchedule(Schedule schedule) {
    weighTargets(schedule.targets);
    int slots = CountSlots();
    for (;;) {
        Target *target = schedule.workers.count < slots ? chooseTarget(&schedule) : NULL;
        if (target)
            startJob(&schedule, target);
        else if (schedule.workers.count > 0)
            awaitJob(&schedule);
        else
            break;
    }
    if (schedule.status != 0)
        exit(schedule.status);
}

void TypeCheckTargets(TargetList targets) {
    runSchedule((Schedule){.targets = targets, .work = TypeCheckTarget, .mayUseThisProcess = true});
}

static void buildClosure(TargetList closure, bool mayUseThisProcess) {
    TargetList missing = {0};
    FOR_EACH (target, closure) {
        SetKey(target);
        if (!HasEntry(ObjectEntry(target)))
            APPEND(missing, target);
    }
    if (missing.count == 0)
        return;
    RequireCache();
    TrimCache();
    runSchedule((Schedule){.targets = missing,
                           .work = CompileTarget,
                           .isOrdered = true,
                           .mayUseThisProcess = mayUseThisProcess});
}

void BuildTargets(TargetList roots) {
    buildClosure(ListClosure(roots), true);
}

void BuildImports(Target *target) {
    if (target != RuntimeTarget())
        buildClosure(ListClosure(target->imports), false);
}
