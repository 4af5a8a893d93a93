// Child processes, with their output kept in memory so that nothing is left on disk.
#include "driver/process.h"

#include "driver/options.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

int NewCapture(void) {
    int capture = memfd_create("gosub", MFD_CLOEXEC);
    if (capture < 0)
        Fail(EXIT_BAD_INPUT, "cannot create a file in memory: %s", strerror(errno));
    return capture;
}

Bytes FinishCapture(int capture) {
    Bytes contents = MapOpenFile(capture);
    if (!contents.bytes)
        Fail(EXIT_BAD_INPUT, "cannot read a file in memory: %s", strerror(errno));
    close(capture);
    return contents;
}

pid_t ForkChild(int output, int errors) {
    fflush(stdout);
    signal(SIGCHLD, SIG_DFL); // were it ignored, the child's status would be lost
    pid_t parent = getpid();
    pid_t child = fork();
    if (child < 0)
        Fail(EXIT_BAD_INPUT, "cannot start a process: %s", strerror(errno));
    if (child > 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent)
        _exit(EXIT_BAD_INPUT);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    return 0;
}

int WaitForChild(pid_t *child) {
    int status = 0;
    *child = waitpid(*child, &status, 0);
    if (*child < 0)
        ReportBug("cannot wait for a process: %s", strerror(errno));
    return status;
}

void FillCapture(int capture, Bytes contents) {
    for (size_t done = 0; done < contents.length;) {
        ssize_t written =
            pwrite(capture, contents.bytes + done, contents.length - done, (off_t)done);
        if (written < 0)
            Fail(EXIT_BAD_INPUT, "cannot write a file in memory: %s", strerror(errno));
        done += (size_t)written;
    }
}

void Execute(StringList command) {
    fflush(stdout);
    char **words = NEW_ARRAY(char *, command.count + 1);
    FOR_EACH (word, command)
        words[wordAt] = (char *)word;
    execvp(words[0], words);
    Fail(EXIT_BAD_INPUT, "cannot run %s: %s", words[0], strerror(errno));
}

void ShowStep(const char *format, ...) {
    if (!options.showCommands)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s\n", FormatArguments(format, arguments));
    va_end(arguments);
}

void ShowCommand(StringList command) {
    if (!options.showCommands)
        return;
    StringList words = {0};
    FOR_EACH (word, command) {
        bool isPlain = *word && !strpbrk(word, " \t\n!\"#$&'()*;<>?[\\]^`{|}~");
        APPEND(words, isPlain ? word : QuoteForShell(word));
    }
    ShowStep("%s", JoinStrings(words, " "));
}
