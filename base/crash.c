// Internal errors. A broken invariant and a fatal signal both end in one report, which names the
// pass and the source position that the compiler was working on. A refusal names that position too.
#include "base/base.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIGNAL_STACK_SIZE = 256 << 10 };

static const char *volatile currentPass = "start-up";
static volatile Pos currentPos;

void NoteActivity(const char *pass, Pos pos) {
    currentPass = pass;
    currentPos = pos;
}

void RefuseInput(Pos pos, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = FormatArguments(format, arguments);
    va_end(arguments);
    pos = pos ? pos : currentPos;
    if (!pos)
        Fail(EXIT_BAD_INPUT, "%s", message);
    ReportError((Span){pos, pos}, "%s", message);
    FlushErrors();
    exit(EXIT_BAD_INPUT);
}

void ReportBug(const char *format, ...) {
    static volatile sig_atomic_t isReporting;
    if (isReporting) // the report itself crashed
        _exit(EXIT_INTERNAL);
    isReporting = true;

    FlushErrors();
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: internal compiler error in %s: %s\n",
            currentPos ? FormatPos(currentPos) : "gosub", currentPass,
            FormatArguments(format, arguments));
    va_end(arguments);
    fputs("This is a bug in gosub. Please report it with the program that caused it.\n", stderr);
    _exit(EXIT_INTERNAL);
}

// The process is lost by now, so a call that is unsafe in a handler can only cost the report.
static void reportSignal(int number) {
    ReportBug("%s", strsignal(number));
}

void CatchCrashes(void) {
    static char signalStack[SIGNAL_STACK_SIZE];
    sigaltstack(&(stack_t){.ss_sp = signalStack, .ss_size = sizeof signalStack}, NULL);
    static const int fatalSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    struct sigaction action = {.sa_handler = reportSignal, .sa_flags = SA_ONSTACK | SA_NODEFER};
    for (int i = 0; i < COUNT(fatalSignals); i++)
        sigaction(fatalSignals[i], &action, NULL);
}
