// gosub test. Each package is loaded and built in a child process, which has an import graph of
// its own and can fail alone; this process then runs the program and reports as go test does.
#include "driver/commands.h"

#include "driver/compile.h"
#include "driver/process.h"
#include "driver/testmain.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/pidfd.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef enum { STEP_LOADING, STEP_BUILDING, STEP_NO_TESTS, STEP_BUILT } Step;

// How far the child got, in memory that it shares.
typedef struct {
    Step step;
    char executable[PATH_MAX];
} Preparation;

enum { GRACE_SECONDS = 60 }; // for a test program to report its own timeout

static const char *findTestFlag(const char *name, const char *otherwise) {
    const char *prefix = Format("-test.%s=", name);
    const char *value = otherwise;
    FOR_EACH (argument, options.programArguments)
        if (HasPrefix(argument, prefix))
            value = argument + strlen(prefix);
    return value;
}

static bool hasTestFlag(const char *name) {
    return !SameText(findTestFlag(name, "false"), "false");
}

static const char *findTimeout(void) {
    return findTestFlag("timeout", "10m0s");
}

// ---- Building

static Folder scanWithTests(Place *place, StringList namedFiles) {
    if (namedFiles.count > 0)
        return ScanNamedFiles(namedFiles, place);
    Folder contents = ScanFolder(place->folder, SCAN_SOURCES);
    Folder tests = ScanFolder(place->folder, SCAN_TESTS);
    FOR_EACH (file, tests.files)
        APPEND(contents.files, file);
    return contents;
}

static bool hasTests(Folder contents) {
    FOR_EACH (file, contents.files)
        if (IsTestFileName(file->path))
            return true;
    return false;
}

static void prepareTests(Place place, StringList namedFiles, Preparation *preparation) {
    Folder contents = scanWithTests(&place, namedFiles);
    if (!hasTests(contents)) {
        Target *target = LoadPackage(place, contents);
        preparation->step = STEP_BUILDING;
        TypeCheckTarget(target);
        preparation->step = STEP_NO_TESTS;
        return;
    }
    Target *program = LoadTestProgram(place, contents);
    const char *name = BaseName(program->place.importPath);
    const char *output = options.output || options.compileOnly ? ChooseOutput(program, name) : NULL;
    preparation->step = STEP_BUILDING;
    BuildTargets((TargetList){.items = &program, .count = 1});
    if (output && !IsOutputDiscarded())
        SaveOutput(output, LinkProgram(program), true);
    if (!options.compileOnly)
        snprintf(preparation->executable, PATH_MAX, "%s", LinkIntoCache(program, name));
    preparation->step = STEP_BUILT;
}

static Preparation prepareInChild(Place place, StringList namedFiles) {
    Preparation *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        Fail(EXIT_BAD_INPUT, "out of memory");
    pid_t child = ForkChild(STDOUT_FILENO, STDERR_FILENO);
    if (child == 0) {
        prepareTests(place, namedFiles, shared);
        _exit(0);
    }
    int status = WaitForChild(&child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_BAD_CALL)
        exit(EXIT_BAD_CALL);
    Preparation preparation = *shared;
    munmap(shared, sizeof *shared);
    return preparation;
}

// ---- Running

static _Noreturn void executeTests(const Place *place, const char *executable) {
    if (chdir(place->folder) != 0)
        Fail(EXIT_BAD_INPUT, "cannot enter %s: %s", place->folder, strerror(errno));
    setenv("PWD", place->folder, true);
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (nothing >= 0)
        dup2(nothing, STDIN_FILENO); // a device, as under go test
    StringList command = {0};
    APPEND(command, executable);
    APPEND(command, "-test.paniconexit0");
    APPEND(command, Format("-test.timeout=%s", findTimeout()));
    FOR_EACH (argument, options.programArguments)
        APPEND(command, argument);
    ShowCommand(command);
    Execute(command);
}

// secondsIn counts the units below a second as seconds, which errs on the patient side.
static int secondsIn(const char *unit) {
    if (*unit == 'h')
        return 60 * 60;
    return *unit == 'm' && unit[1] != 's' ? 60 : 1;
}

// startWatchdog returns a file that becomes readable once a test program has hung too badly to
// time itself out.
static int startWatchdog(void) {
    double seconds = 0;
    for (char *at = (char *)findTimeout(); *at; at += strcspn(at, "0123456789.")) {
        double amount = strtod(at, &at);
        seconds += amount * secondsIn(at);
        at += *at != '\0';
    }
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    if (seconds > 0 && seconds < INT_MAX && !hasTestFlag("bench"))
        timerfd_settime(timer, 0,
                        &(struct itimerspec){.it_value.tv_sec = (time_t)seconds + GRACE_SECONDS},
                        NULL);
    return timer;
}

// collectOutput reads until the test program has exited, since a process that it left running
// may hold the pipe open.
static Text collectOutput(int output, pid_t child, bool isShown) {
    Text text = {0};
    struct pollfd events[] = {
        {output, POLLIN, 0}, {pidfd_open(child, 0), POLLIN, 0}, {startWatchdog(), POLLIN, 0}};
    while (poll(events, COUNT(events), -1) > 0) {
        if (events[2].revents) {
            printf("*** Test killed: ran too long (%s).\n", findTimeout());
            kill(child, SIGKILL);
        }
        if (events[2].revents || !events[0].revents)
            break;
        char buffer[BUFSIZ];
        ssize_t length = read(output, buffer, sizeof buffer);
        if (length <= 0) {
            events[0].fd = -1;
            continue;
        }
        AddBytes(&text, buffer, (size_t)length);
        if (isShown) {
            fwrite(buffer, 1, (size_t)length, stdout);
            fflush(stdout);
        }
    }
    close(events[1].fd);
    close(events[2].fd);
    return text;
}

static double readClock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool runTests(const Place *place, const char *executable) {
    bool isDirect = options.words.count == 0 || hasTestFlag("bench");
    bool isShown = isDirect || hasTestFlag("v") || hasTestFlag("list");
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        Fail(EXIT_BAD_INPUT, "cannot create a pipe: %s", strerror(errno));
    double start = readClock();
    pid_t child = ForkChild(ends[1], ends[1]);
    if (child == 0)
        executeTests(place, executable);
    close(ends[1]);
    Text output = collectOutput(ends[0], child, isShown);
    close(ends[0]);
    int status = WaitForChild(&child);
    double seconds = readClock() - start;

    if (status != 0 && !isShown)
        fwrite(TextString(&output), 1, output.length, stdout);
    if ((status != 0 || isShown) && output.length > 0 && output.bytes[output.length - 1] != '\n')
        putchar('\n');
    if (WIFSIGNALED(status))
        printf("signal: %s\n", strsignal(WTERMSIG(status)));
    else if (status != 0 && (isDirect || output.length == 0))
        printf("exit status %d\n", WEXITSTATUS(status));
    bool ranNothing = status == 0 && !isDirect &&
                      strstr(TextString(&output), "testing: warning: no tests to run\n");
    printf("%s\t%s\t%.3fs%s\n", status == 0 ? "ok  " : "FAIL", TestedPath(place), seconds,
           ranNothing ? " [no tests to run]" : "");
    return status == 0;
}

static bool testPackage(Place place, StringList namedFiles) {
    Preparation preparation = prepareInChild(place, namedFiles);
    if (preparation.step == STEP_BUILT)
        return options.compileOnly || runTests(&place, preparation.executable);
    if (preparation.step == STEP_NO_TESTS)
        printf("?   \t%s\t[no test files]\n", TestedPath(&place));
    else
        printf("FAIL\t%s [%s failed]\n", TestedPath(&place),
               preparation.step == STEP_LOADING ? "setup" : "build");
    return preparation.step == STEP_NO_TESTS;
}

int TestCommand(void) {
    Request request = ParseRequest(options.words);
    if (request.files.count > 0)
        APPEND(request.places,
               ((Place){.importPath = Intern(NAMED_FILES),
                        .folder = ParentFolder(AbsolutePath(request.files.items[0]))}));
    RequireOutputFolder(request.places.count);
    APPEND(options.stringOverrides, "testing.testBinary=1");
    bool hasFailed = false;
    FOR_EACH (place, request.places)
        if (!hasFailed || !hasTestFlag("failfast"))
            hasFailed |= !testPackage(place, request.files);
    if (hasFailed && options.words.count > 0 && !options.compileOnly)
        puts("FAIL");
    return hasFailed ? EXIT_BAD_INPUT : 0;
}
