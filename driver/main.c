// The entry point. The compiler recurses over its input, so it runs on a stack of its own that is
// far larger than any real program needs; only the pages that it touches take memory.
#include "driver/commands.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum { STACK_SIZE = 1 << 30, GUARD_SIZE = 1 << 20, SIGNAL_STACK_SIZE = 1 << 17 };

static StringList arguments;
static char *stack;

static void reportCrash(int number, siginfo_t *info, void *context) {
    (void)context;
    const char *address = info->si_addr;
    if (number == SIGSEGV && address >= stack && address < stack + GUARD_SIZE)
        Fail(EXIT_BAD_INPUT, "the program is nested too deeply: the compiler's stack is 1 GiB");
    ReportBug("%s", strsignal(number));
}

static void catchCrashes(void) {
    static char signalStack[SIGNAL_STACK_SIZE];
    sigaltstack(&(stack_t){.ss_sp = signalStack, .ss_size = sizeof signalStack}, NULL);
    struct sigaction action = {.sa_sigaction = reportCrash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
    for (int i = 0; i < COUNT(crashes); i++)
        sigaction(crashes[i], &action, NULL);
}

static int runCommand(void) {
    if (arguments.count == 0) {
        PrintOverview(stderr);
        return EXIT_BAD_CALL;
    }
    const char *name = arguments.items[0];
    if (HasWord("-h -help --help", name))
        name = "help";
    else if (HasWord("-version --version", name))
        name = "version";
    const Command *command = FindCommand(name);
    ParseOptions(command, (StringList){.items = arguments.items + 1, .count = arguments.count - 1});
    if (options.wantsHelp) {
        PrintHelp(command);
        return 0;
    }
    if (options.allErrors)
        ShowAllErrors();
    return command->run();
}

static void runAndExit(void) {
    int status = runCommand();
    if (fflush(stdout) != 0 || ferror(stdout))
        Fail(EXIT_BAD_INPUT, "cannot write the output: %s", strerror(errno));
    exit(status);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        APPEND(arguments, argv[i]);
    stack = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED || mprotect(stack, GUARD_SIZE, PROT_NONE) != 0)
        Fail(EXIT_BAD_INPUT, "cannot reserve 1 GiB of addresses for the stack: %s",
             strerror(errno));
    catchCrashes();
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    makecontext(&context, runAndExit, 0);
    setcontext(&context);
    return EXIT_INTERNAL;
}
