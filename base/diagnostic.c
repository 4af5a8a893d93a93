// Errors and their notes. They are collected as they are found, in whatever order the checker
// visits declarations, and printed in source order with duplicates dropped.
#include "base/base.h"
#include "base/excerpt.h"

#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_ERROR_LIMIT = 10 };

typedef struct {
    Span span;
    const char *text;
} Message;

typedef struct {
    Message message;
    LIST(Message) notes;
    int serial; // keeps the sort stable
} Error;

typedef struct {
    const char *place, *error, *note, *reset;
} Palette;

static LIST(Error) pending;
static int errorCount;
static bool showsAllErrors;

void ReportError(Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Message message = {span, FormatArguments(format, arguments)};
    va_end(arguments);
    APPEND(pending, ((Error){.message = message, .serial = errorCount++}));
}

void ReportNote(Span span, const char *format, ...) {
    if (pending.count == 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    Message message = {span, FormatArguments(format, arguments)};
    va_end(arguments);
    APPEND(LAST(pending).notes, message);
}

int CountErrors(void) {
    return errorCount;
}

void ShowAllErrors(void) {
    showsAllErrors = true;
}

static Palette choosePalette(void) {
    const char *noColor = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool isDumb = terminal && strcmp(terminal, "dumb") == 0;
    if (!isatty(STDERR_FILENO) || (noColor && *noColor) || isDumb)
        return (Palette){"", "", "", ""};
    return (Palette){"\033[1m", "\033[1;31m", "\033[1;36m", "\033[0m"};
}

static const char *formatPlace(Pos pos) {
    return pos ? MakePrintable(FormatPos(pos)) : "gosub";
}

static void addExcerpt(Text *out, Span span, const char *color, const Palette *palette) {
    if (!span.start)
        return;
    Excerpt excerpt = ExcerptSpan(span);
    AddFormat(out, "    %s\n    %s%s%s\n", excerpt.line, color, excerpt.marker, palette->reset);
}

static void addError(Text *out, const Error *error, const Palette *palette) {
    Span span = error->message.span;
    AddFormat(out, "%s%s: %s%s\n", palette->place, formatPlace(span.start),
              MakePrintable(error->message.text), palette->reset);
    addExcerpt(out, span, palette->error, palette);
    FOR_EACH (note, error->notes) {
        AddFormat(out, "%s: %snote:%s %s\n", formatPlace(note.span.start), palette->note,
                  palette->reset, MakePrintable(note.text));
        if (note.span.start != span.start)
            addExcerpt(out, note.span, palette->note, palette);
    }
}

static int compareErrors(const void *leftItem, const void *rightItem) {
    const Error *left = leftItem;
    const Error *right = rightItem;
    if (left->message.span.start != right->message.span.start)
        return left->message.span.start < right->message.span.start ? -1 : 1;
    return left->serial - right->serial;
}

// sortPending orders the errors, and keeps the first of those that say the same at one place.
static void sortPending(void) {
    qsort(pending.items, (size_t)pending.count, sizeof(Error), compareErrors);
    Table lastSeen = {0};
    int kept = 0;
    FOR_EACH (error, pending) {
        Name text = Intern(error.message.text);
        const Error *same = GetEntry(&lastSeen, text);
        if (same && same->message.span.start == error.message.span.start)
            continue;
        pending.items[kept] = error;
        SetEntry(&lastSeen, text, &pending.items[kept++]);
    }
    pending.count = kept;
}

void FlushErrors(void) {
    if (pending.count == 0)
        return;
    sortPending();
    int shown = pending.count;
    if (!showsAllErrors && shown > DEFAULT_ERROR_LIMIT)
        shown = DEFAULT_ERROR_LIMIT;
    int hidden = pending.count - shown;
    pending.count = 0;

    Palette palette = choosePalette();
    Text out = {0};
    for (int i = 0; i < shown; i++)
        addError(&out, &pending.items[i], &palette);
    if (hidden > 0)
        AddFormat(&out, "gosub: too many errors; --all-errors shows the other %d\n", hidden);
    fputs(TextString(&out), stderr); // in one piece, as packages compile in parallel
}

void Fail(int status, const char *format, ...) {
    static bool isFailing; // flushing can itself run out of memory
    if (!isFailing) {
        isFailing = true;
        FlushErrors();
    }
    va_list arguments;
    va_start(arguments, format);
    fputs("gosub: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}
