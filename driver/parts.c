// Finishes the parts of a divided module side by side. Each is made by a fresh copy of this
// process, so it comes out the same however many run at once.
#include "driver/compile.h"

#include "driver/lines.h"
#include "driver/process.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t process;
    int object, lines;
} Maker;

static CodePart makePart(int index) {
    Bytes object = GeneratePart(index);
    NoteActivity("line tables", 0);
    return (CodePart){object, ExtractLines(object)};
}

static Maker startMaker(int index) {
    Maker maker = {.object = NewCapture(), .lines = NewCapture()};
    maker.process = ForkChild(STDOUT_FILENO, STDERR_FILENO);
    if (maker.process != 0)
        return maker;
    CodePart part = makePart(index);
    FillCapture(maker.object, part.object);
    FillCapture(maker.lines, part.lines);
    _exit(0);
}

static void awaitMaker(void) {
    pid_t any = -1;
    int status = WaitForChild(&any);
    if (WIFSIGNALED(status))
        Fail(EXIT_INTERNAL, "code generation died: %s", strsignal(WTERMSIG(status)));
    if (status != 0)
        exit(WEXITSTATUS(status)); // it has said why
}

CodePartList MakeParts(int count) {
    CodePartList parts = {0};
    if (count == 1) {
        APPEND(parts, makePart(0));
        return parts;
    }
    LIST(Maker) makers = {0};
    for (int running = 0, slots = CountSlots(); makers.count < count || running > 0;) {
        if (makers.count < count && running < slots) {
            APPEND(makers, startMaker(makers.count));
            running++;
        } else {
            awaitMaker();
            running--;
        }
    }
    FOR_EACH (maker, makers)
        APPEND(parts, ((CodePart){FinishCapture(maker.object), FinishCapture(maker.lines)}));
    return parts;
}
