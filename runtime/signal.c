// Signals: faults become panics or fatal reports, and the rest go to package os/signal.
//
// Every handler runs on its worker's signal stack, with all other signals held back.
#include "runtime/hooks.h"
#include "runtime/scheduler.h"
#include "runtime/traceback.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>

enum { NIL_PAGE_SIZE = 4096, LAST_SIGNAL = 64 };

#define BIT(number) (UINT64_C(1) << ((number) - 1))

#define FAULTS (BIT(SIGSEGV) | BIT(SIGBUS) | BIT(SIGILL) | BIT(SIGFPE) | BIT(SIGTRAP))
#define ENDING (BIT(SIGHUP) | BIT(SIGINT) | BIT(SIGTERM))
#define DUMPING (FAULTS | BIT(SIGQUIT) | BIT(SIGABRT))

// These would end a C program, but a Go program ignores them unless it has asked for them.
#define HARMLESS                                                                                   \
    (BIT(SIGPIPE) | BIT(SIGUSR1) | BIT(SIGUSR2) | BIT(SIGALRM) | BIT(SIGXCPU) | BIT(SIGXFSZ) |     \
     BIT(SIGVTALRM) | BIT(SIGPROF) | BIT(SIGIO) | BIT(SIGPWR))

#define ESSENTIAL (FAULTS | BIT(INTERRUPT_SIGNAL))
#define ALWAYS_HANDLED (ESSENTIAL | DUMPING | HARMLESS)

static uint64_t handled, wanted, pending;
static uint64_t ignored, ignoredAtStart, examined;
static uint32_t arrivals, delivering;
static bool receiverIdle = true;

_Noreturn void DieFromSignal(int number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    _exit(2);
}

// The faulting instruction seems to have called this, at whatever alignment it had.
__attribute__((force_align_arg_pointer)) static void raiseFault(uintptr_t address) {
    if (address < NIL_PAGE_SIZE)
        PanicNil();
    PanicFault(address);
}

static void panicOnReturn(greg_t *registers, uintptr_t address) {
    // After a call through nil the return address is already in place. Otherwise an unwinder will
    // step back one byte from it, and must land in the faulting instruction.
    if (registers[REG_RIP] != 0) {
        registers[REG_RSP] -= (greg_t)sizeof(greg_t);
        *(greg_t *)registers[REG_RSP] = registers[REG_RIP] + 1;
    }
    registers[REG_RIP] = (greg_t)raiseFault;
    registers[REG_RDI] = (greg_t)address;
}

static void handleFault(int number, const siginfo_t *info, greg_t *registers) {
    const Goroutine *goroutine = WORKER->current;
    uintptr_t address = (uintptr_t)info->si_addr;
    bool isAccess = number == SIGSEGV || number == SIGBUS;
    const Stack *stack = goroutine->stack;
    if (isAccess && IsStackOverflow(stack, info->si_addr)) {
        PrintFormat("runtime: goroutine stack exceeds %td-byte limit\n",
                    stack->top - stack->bottom);
        FatalError("stack overflow");
    }
    bool isNil = address < NIL_PAGE_SIZE && info->si_code != SI_KERNEL;
    if (isAccess && THREAD->critical == 0 && (isNil || goroutine->panicsOnFault)) {
        panicOnReturn(registers, address);
        return;
    }
    PrintFormat("unexpected fault address %#lx\n[signal SIG%s: code=%#x pc=%#llx]\n", address,
                sigabbrev_np(number), info->si_code, registers[REG_RIP]);
    FatalError("fault");
}

static void handleSent(int number) {
    ADD(delivering, 1);
    if (LOAD(wanted) & BIT(number)) {
        __atomic_fetch_or(&pending, BIT(number), __ATOMIC_SEQ_CST);
        ADD(arrivals, 1);
        WakeWord(&arrivals);
    } else if (DUMPING & BIT(number) & ~LOAD(ignored)) {
        ReportSignal(number);
    } else if (ENDING & BIT(number) & ~LOAD(ignored) & ~LOAD(ignoredAtStart)) {
        DieFromSignal(number); // its handler was being removed
    }
    ADD(delivering, -1);
}

static void handleSignal(int number, siginfo_t *info, void *context) {
    int savedError = errno;
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (number == INTERRUPT_SIGNAL)
        HandleInterrupt((char *)registers[REG_RSP]);
    bool isOwn = number == INTERRUPT_SIGNAL && info->si_code == SI_TKILL;
    if ((FAULTS & BIT(number)) && info->si_code > 0)
        handleFault(number, info, registers);
    else if (!isOwn)
        handleSent(number);
    errno = savedError;
}

// setAction also notes, the first time, whether the process began with the signal ignored.
static void setAction(int number, const struct sigaction *action) {
    struct sigaction old;
    if (sigaction(number, action, &old) != 0 || (examined & BIT(number)))
        return;
    examined |= BIT(number);
    if (old.sa_handler == SIG_IGN && !(ALWAYS_HANDLED & BIT(number))) {
        ignoredAtStart |= BIT(number);
        ignored |= BIT(number);
    }
}

static void installHandler(int number) {
    struct sigaction action = {.sa_sigaction = handleSignal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigfillset(&action.sa_mask);
    sigdelset(&action.sa_mask, SIGSEGV);
    if (number == SIGSEGV)
        action.sa_flags |= SA_NODEFER; // a fault in a report must still end in status 2
    handled |= BIT(number);
    setAction(number, &action);
}

static void removeHandler(int number, bool ignore) {
    setAction(number, &(struct sigaction){.sa_handler = ignore ? SIG_IGN : SIG_DFL});
    handled &= ~BIT(number);
}

void InitSignals(void) {
    for (int number = 1; number <= LAST_SIGNAL; number++) {
        if (ALWAYS_HANDLED & BIT(number))
            installHandler(number);
        if (ESSENTIAL & BIT(number))
            sigdelset(&WorkerSignalMask, number);
    }
    pthread_sigmask(SIG_SETMASK, &WorkerSignalMask, NULL);
}

// ---- Package os/signal, which makes these calls under a lock of its own.

static bool isSignal(uint32_t number) {
    return number >= 1 && number <= LAST_SIGNAL;
}

GO_CALL void EnableSignal(uint32_t number) {
    if (!isSignal(number))
        return;
    STORE(wanted, wanted | BIT(number));
    installHandler((int)number);
    STORE(ignored, ignored & ~BIT(number));
    if (sigismember(&WorkerSignalMask, (int)number) == 1) {
        sigset_t only;
        sigemptyset(&only);
        sigaddset(&only, (int)number);
        pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    }
}

GO_CALL void DisableSignal(uint32_t number) {
    if (!isSignal(number))
        return;
    if (handled & ~ALWAYS_HANDLED & BIT(number))
        removeHandler((int)number, ignoredAtStart & BIT(number));
    STORE(wanted, wanted & ~BIT(number));
}

GO_CALL void IgnoreSignal(uint32_t number) {
    if (!isSignal(number))
        return;
    STORE(ignored, ignored | BIT(number));
    STORE(wanted, wanted & ~BIT(number));
    if (!(ESSENTIAL & BIT(number)))
        removeHandler((int)number, true);
}

GO_CALL bool IsSignalIgnored(uint32_t number) {
    if (!isSignal(number))
        return false;
    struct sigaction action;
    if (!(LOAD(examined) & BIT(number)))
        return sigaction((int)number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
    return LOAD(ignored) & BIT(number);
}

static void awaitArrival(void *seen) {
    SleepOnWord(&arrivals, *(uint32_t *)seen, NEVER);
}

GO_CALL uint32_t ReceiveSignal(void) {
    for (;;) {
        uint32_t seen = LOAD(arrivals);
        uint64_t arrived = LOAD(pending);
        EXCHANGE(receiverIdle, arrived == 0);
        if (arrived != 0) {
            uint32_t number = (uint32_t)__builtin_ctzll(arrived) + 1;
            __atomic_fetch_and(&pending, ~BIT(number), __ATOMIC_SEQ_CST);
            return number;
        }
        RunSystemCall(awaitArrival, &seen);
    }
}

GO_CALL void AwaitSignalsDelivered(void) {
    while (LOAD(delivering) > 0 || LOAD(pending) != 0 || !LOAD(receiverIdle))
        Yield();
}

GO_CALL void RaiseBrokenPipe(void) {
    if (!((LOAD(wanted) | LOAD(ignored)) & BIT(SIGPIPE)))
        DieFromSignal(SIGPIPE);
}

GO_CALL bool SetPanicOnFault(bool enabled) {
    bool old = WORKER->current->panicsOnFault;
    WORKER->current->panicsOnFault = enabled;
    return old;
}

GO_CALL void Breakpoint(void) {
    raise(SIGTRAP);
}

// ---- fork. The child shares the parent's memory, so no handler may run in it.

GO_CALL void BeforeFork(void) {
    BeginCritical();
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &CurrentWorker()->maskBeforeFork);
}

GO_CALL void AfterFork(void) {
    pthread_sigmask(SIG_SETMASK, &CurrentWorker()->maskBeforeFork, NULL);
    EndCritical();
}

GO_CALL void AfterForkInChild(void) {
    for (int number = 1; number <= LAST_SIGNAL; number++) {
        if (handled & BIT(number))
            sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    }
    pthread_sigmask(SIG_SETMASK, &CurrentWorker()->maskBeforeFork, NULL);
}
