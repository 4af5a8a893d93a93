// Start-up. The process's first thread becomes a worker, and the program runs on a goroutine like
// any other. No further thread is started until something needs one.
#include "runtime/collector.h"
#include "runtime/hooks.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

extern const Program GosubProgram;

sigset_t WorkerSignalMask;
void (*BeforeExit)(void);

static char **arguments, **environment;

// A program built for its host's own processor is checked for what it has in common with these.
static void checkProcessor(void) {
    const char *cpu = GosubProgram.cpu;
    bool fits = true;
    if (strcmp(cpu, "x86-64-v2") == 0)
        fits = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    else if (strcmp(cpu, "x86-64-v3") == 0)
        fits = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
               __builtin_cpu_supports("fma");
    if (fits)
        return;
    PrintFormat(
        "This program needs an %s processor. Build it with --cpu=baseline to run it here.\n", cpu);
    _exit(1);
}

static Slice toStrings(char **texts) {
    int64_t count = 0;
    while (texts[count])
        count++;
    String *strings = AllocateMemory((size_t)count * sizeof(String), true);
    for (int64_t index = 0; index < count; index++)
        strings[index] = StringOf(texts[index]);
    return (Slice){strings, count, count};
}

GO_CALL Slice ProgramArguments(void) {
    return toStrings(arguments);
}

GO_CALL Slice ProgramEnvironment(void) {
    return toStrings(environment);
}

GO_CALL void ExitProgram(int64_t status) {
    if (BeforeExit)
        BeforeExit();
    _exit((int)status);
}

// The unused words of main's frame would otherwise point, for good, at wherever initialisation
// last looked in the heap.
static NO_INLINE void wipeStack(void) {
    char litter[8 * KIB];
    explicit_bzero(litter, sizeof litter);
}

static GO_CALL void runMain(void) {
    LockThread(); // packages are initialised on the first thread, as Go promises
    CallProcedure(GosubProgram.init);
    UnlockThread();
    wipeStack();
    CallProcedure(GosubProgram.main);
    LockPrint(); // lets a fatal report that is under way have the last word
    ExitProgram(0);
}

static void sleepForever(void *unused) {
    (void)unused;
    for (;;)
        pause();
}

int main(int count, char **argumentTexts, char **environmentTexts) {
    (void)count;
    arguments = argumentTexts;
    environment = environmentTexts;
    pthread_sigmask(SIG_SETMASK, NULL, &WorkerSignalMask);
    InitMainWorker(__builtin_frame_address(0));
    checkProcessor();
    InitStacks();
    InitSeats();
    InitCollector();
    InitSignals();
    InitAllocator();

    static const Closure mainCall = {(void *)runMain};
    WORKER->chosen = NewGoroutine(&mainCall);
    RunScheduler();
    RunBlocked(sleepForever, NULL); // the first thread stands for the process, so it cannot end
}
