// gosub explain --html --trace: runs the program, and reads what its runtime saved of the trace.
#include "driver/explain.h"

#include "driver/commands.h"
#include "driver/process.h"
#include "lower/trace.h"
#include "runtime/layout.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int awaitChild(pid_t child) {
    return WaitForChild(&child);
}

// buildTraced leaves this process as it was, free to compile the same package without the trace.
static const char *buildTraced(Target *program) {
    int capture = NewCapture();
    pid_t child = ForkChild(capture, STDERR_FILENO);
    if (child == 0) {
        fputs(BuildToRun(program), stdout);
        exit(0);
    }
    int status = awaitChild(child);
    if (status != 0)
        exit(WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_INTERNAL);
    Bytes path = FinishCapture(capture);
    return CopyBytes(path.bytes, path.length);
}

static const char *describeEnding(int status) {
    if (WIFSIGNALED(status))
        return Format("was ended by signal %d", WTERMSIG(status));
    return Format("exited with status %d", WEXITSTATUS(status));
}

TracedRun RunTraced(Target *program) {
    const char *executable = buildTraced(program);
    int capture = NewCapture();
    const char *path = Format("/proc/%d/fd/%d", getpid(), capture);
    pid_t child = ForkChild(STDOUT_FILENO, STDERR_FILENO);
    if (child == 0) {
        setenv(TRACE_FILE_VARIABLE, path, true);
        ExecuteProgram(executable);
    }
    int status = awaitChild(child);
    if (status != 0)
        fprintf(stderr, "gosub: the program %s\n", describeEnding(status));
    return (TracedRun){describeEnding(status), FinishCapture(capture)};
}

// takeField returns "" once the records are used up, or cut short.
static const char *takeField(Bytes *records) {
    const char *field = records->bytes;
    const char *end = memchr(field, '\0', records->length);
    size_t used = end ? (size_t)(end + 1 - field) : records->length;
    *records = (Bytes){field + used, records->length - used};
    return end ? field : "";
}

static json_int_t takeNumber(Bytes *records) {
    return strtoll(takeField(records), NULL, 10);
}

static json_t *takeSteps(Bytes *records) {
    json_t *steps = json_array();
    for (json_int_t left = takeNumber(records); left > 0 && records->length > 0; left--) {
        json_int_t from = takeNumber(records);
        json_int_t to = takeNumber(records);
        json_array_append_new(steps, json_pack("[IIo]", from, to, NewJsonText(takeField(records))));
    }
    return steps;
}

// takeSite gives a line of another package the source -1.
static json_t *takeSite(Bytes *records, const Package *package) {
    const char *name = takeField(records);
    int source = -1;
    FOR_EACH (file, package->files)
        if (SameText(TracedFileName(package, file->source), name))
            source = fileAt;
    json_t *site = json_pack("{so si}", "file", NewJsonText(name), "source", source);
    json_object_set_new(site, "line", json_integer(takeNumber(records)));
    json_object_set_new(site, "type", NewJsonText(takeField(records)));
    json_object_set_new(site, "measure", NewJsonText(takeField(records)));
    json_object_set_new(site, "growths", json_integer(takeNumber(records)));
    json_object_set_new(site, "copied", NewJsonText(takeField(records)));
    json_object_set_new(site, "advice", NewJsonText(takeField(records)));
    json_object_set_new(site, "steps", takeSteps(records));
    return site;
}

json_t *DescribeRun(TracedRun run, const Package *package) {
    if (!run.ending)
        return json_null();
    json_t *sites = json_array();
    while (run.records.length > 0)
        json_array_append_new(sites, takeSite(&run.records, package));
    return json_pack("{ss so}", "ending", run.ending, "sites", sites);
}
