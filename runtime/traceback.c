// Tracebacks in gc's format, for fatal reports and for runtime.Stack.
//
// A fatal report does not stop the world, since whatever failed may hold the collector's lock. So
// of the other goroutines it shows the frames only of those that are not running.
#include "runtime/traceback.h"
#include "runtime/collector.h"
#include "runtime/hooks.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_FRAMES = 100, MAX_LINE = 1024 };

typedef enum { SHOW_NONE, SHOW_SINGLE, SHOW_ALL, SHOW_SYSTEM, SHOW_CRASH } Level;

typedef struct {
    Slice buffer; // without an array, the text goes to standard error
    int64_t length;
    int frames; // of the current goroutine so far
} Output;

static Level requestedLevel;

static Level parseLevel(String text) {
    static const char *const names[][2] = {
        {"none", "0"}, {"single", ""}, {"all", "1"}, {"system", "2"}, {"crash", "wer"}};
    for (Level level = SHOW_NONE; level <= SHOW_CRASH; level++) {
        for (int spelling = 0; spelling < 2; spelling++) {
            const char *name = names[level][spelling];
            if ((int64_t)strlen(name) == text.length && !memcmp(name, text.bytes, strlen(name)))
                return level;
        }
    }
    return SHOW_SINGLE;
}

// A program can ask for more than its environment does, but not for less.
static Level currentLevel(void) {
    const char *text = getenv("GOTRACEBACK");
    Level level = SHOW_SINGLE;
    if (text)
        level = parseLevel(StringOf(text));
    return level > requestedLevel ? level : requestedLevel;
}

GO_CALL void SetTracebackLevel(String level) {
    requestedLevel = parseLevel(level);
}

static void writeString(Output *output, String text) {
    if (!output->buffer.array) {
        PrintString(text);
        return;
    }
    int64_t room = output->buffer.length - output->length;
    int64_t length = text.length < room ? text.length : room;
    memcpy((char *)output->buffer.array + output->length, text.bytes, (size_t)length);
    output->length += length;
}

__attribute__((format(printf, 2, 3))) static void writeFormat(Output *output, const char *format,
                                                              ...) {
    char text[MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    writeString(output, StringOf(text));
}

static void writePosition(Output *output, const Frame *frame) {
    writeFormat(output, "\n\t");
    writeString(output, frame->file);
    writeFormat(output, ":%ld", frame->line);
    if (!frame->inlined)
        writeFormat(output, " +%#x", (uint32_t)(frame->counter + 1 - FindEntry(frame->counter)));
    writeFormat(output, "\n");
}

static bool isNamed(const Frame *frame, const char *name) {
    return strcmp((const char *)frame->function.bytes, name) == 0;
}

static bool writeFrame(const Frame *frame, void *context) {
    Output *output = context;
    bool isPanic = isNamed(frame, "runtime.gopanic") && output->frames > 0;
    if ((IsRuntimeInternal(frame) && !isPanic) || isNamed(frame, "runtime.Stack"))
        return true;
    if (output->frames++ == MAX_FRAMES) {
        writeFormat(output, "...additional frames elided...\n");
        return false;
    }
    if (isPanic)
        writeFormat(output, "panic");
    else
        writeString(output, frame->function);
    writeFormat(output, frame->inlined || isPanic ? "(...)" : "()");
    writePosition(output, frame);
    return !output->buffer.array || output->length < output->buffer.length;
}

static void writeFrames(void *output) {
    ((Output *)output)->frames = 0;
    WalkStack(writeFrame, output);
}

static void writeCreator(Output *output, const Goroutine *goroutine) {
    Frame frame;
    if (!goroutine->creationAddress || !DescribeCounter(goroutine->creationAddress - 1, &frame))
        return;
    writeFormat(output, "created by ");
    writeString(output, frame.function);
    if (goroutine->parentId != 0)
        writeFormat(output, " in goroutine %ld", goroutine->parentId);
    writePosition(output, &frame);
}

static void writeHeading(Output *output, const Goroutine *goroutine, const char *state) {
    writeFormat(output, "goroutine %ld [%s%s]:\n", goroutine->id, state,
                goroutine->threadLocks > 0 ? ", locked to thread" : "");
}

static void writeCurrent(Output *output) {
    writeHeading(output, WORKER->current, "running");
    writeFrames(output);
    writeCreator(output, WORKER->current);
}

static const Worker *workerOn(const Stack *stack) {
    const Worker *worker = LOAD(AllWorkers);
    while (worker && worker->current->stack != stack)
        worker = worker->next;
    return worker;
}

static void writeOther(Output *output, const Goroutine *goroutine) {
    const Stack *stack = goroutine->stack;
    const char *state = goroutine->waitReason ? goroutine->waitReason : "runnable";
    void *context = stack->context;
    if (LOAD(stack->inUse)) {
        const Worker *worker = workerOn(stack);
        bool still = worker && LOAD(worker->blocked) && worker->thread.critical <= 1;
        state = still && !worker->interruptedAt ? "syscall" : "runnable";
        // One that was interrupted in a critical section may be between two stacks.
        context =
            still && !(worker->interruptedAt && worker->thread.critical) ? worker->context : NULL;
    }
    writeFormat(output, "\n");
    writeHeading(output, goroutine, state);
    if (context)
        CallAsIfFrom(context, writeFrames, output);
    else
        writeFormat(output, "\tgoroutine running on other thread; stack unavailable\n");
    writeCreator(output, goroutine);
}

// Stacks are listed from the newest, so the main goroutine's comes last.
static void writeOthers(Output *output) {
    Stack *newest = LOAD(AllStacks);
    size_t count = 0;
    for (const Stack *stack = newest; stack; stack = stack->next)
        count++;
    const Stack **stacks = ReserveMemory(0, count * sizeof(Stack *));
    size_t left = 0;
    for (const Stack *stack = newest; stack; stack = stack->next)
        stacks[left++] = stack;
    while (left > 0 && (!output->buffer.array || output->length < output->buffer.length)) {
        const Goroutine *goroutine = LOAD(stacks[--left]->owner);
        if (goroutine && goroutine != WORKER->current && !goroutine->exited)
            writeOther(output, goroutine);
    }
    munmap(stacks, count * sizeof(Stack *));
}

static void *writeAllStopped(void *output) {
    StopWorld();
    writeOthers(output);
    StartWorld();
    return NULL;
}

GO_CALL int64_t FormatStack(Slice buffer, bool all) {
    if (buffer.length == 0)
        return 0;
    Output output = {.buffer = buffer};
    writeCurrent(&output);
    if (all) {
        BeginCritical();
        GC_call_with_alloc_lock(writeAllStopped, &output);
        EndCritical();
    }
    return output.length;
}

static void printGoroutines(bool all) {
    static __thread bool printing; // this thread parks no more
    if (printing || currentLevel() == SHOW_NONE)
        return;
    printing = true;
    Output output = {0};
    bool isIdle = WORKER->current == &CurrentWorker()->idle;
    if (!isIdle)
        writeCurrent(&output);
    if (all || isIdle || currentLevel() >= SHOW_ALL)
        writeOthers(&output);
}

void PrintTraceback(void) {
    printGoroutines(false);
}

_Noreturn void ExitAfterFailure(void) {
    if (BeforeExit)
        BeforeExit();
    if (currentLevel() == SHOW_CRASH)
        DieFromSignal(SIGABRT);
    _exit(2);
}

_Noreturn void ReportDeadlock(void) {
    bool anyLeft = false;
    for (const Stack *stack = LOAD(AllStacks); stack; stack = stack->next)
        anyLeft |= stack->owner != NULL;
    PrintFormat("fatal error: %s - deadlock!\n",
                anyLeft ? "all goroutines are asleep"
                        : "no goroutines (main called runtime.Goexit)");
    printGoroutines(true);
    ExitAfterFailure();
}

_Noreturn void ReportSignal(int number) {
    PrintFormat("SIG%s: %s\n\n", sigabbrev_np(number),
                number == SIGQUIT ? "quit" : sigdescr_np(number));
    printGoroutines(true);
    ExitAfterFailure();
}
