// The entry point. The compiler recurses over its input, so it runs on a stack of its own that is
// far larger than any real program needs; only the pages that it touches take memory.
#include "driver/commands.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#if __has_feature(address_sanitizer)
#include <sanitizer/common_interface_defs.h>
#define ANNOUNCE_STACK(stack, size) __sanitizer_start_switch_fiber(NULL, stack, size)
#define CONFIRM_STACK() __sanitizer_finish_switch_fiber(NULL, NULL, NULL)
#else
#define ANNOUNCE_STACK(stack, size) ((void)0)
#define CONFIRM_STACK() ((void)0)
#endif

enum { STACK_SIZE = 1 << 30, GUARD_SIZE = 1 << 20 };

static StringList arguments;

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
    CONFIRM_STACK();
    CatchCrashes();
    int status = runCommand();
    if (fflush(stdout) != 0 || ferror(stdout))
        Fail(EXIT_BAD_INPUT, "cannot write the output: %s", strerror(errno));
    exit(status);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        APPEND(arguments, argv[i]);
    char *stack = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED || mprotect(stack, GUARD_SIZE, PROT_NONE) != 0)
        Fail(EXIT_BAD_INPUT, "cannot reserve 1 GiB of addresses for the stack: %s",
             strerror(errno));
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    makecontext(&context, runAndExit, 0);
    ANNOUNCE_STACK(stack, STACK_SIZE);
    setcontext(&context);
    return EXIT_INTERNAL;
}
