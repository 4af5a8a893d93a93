// The end of a trace: the table of lines, costliest first, and the same for explain's page.
#include "runtime/system.h"
#include "runtime/trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS = 20 };

ByteCount FormatBytes(uint64_t bytes) {
    ByteCount count;
    const char *prefix = "KMGTPE";
    double scaled = (double)bytes / KIB;
    for (; scaled >= KIB; prefix++)
        scaled /= KIB;
    if (bytes < 10 * KIB)
        snprintf(count.text, sizeof count.text, "%" PRIu64 " B", bytes);
    else
        snprintf(count.text, sizeof count.text, "%.1f %ciB", scaled, *prefix);
    return count;
}

static bool isMap(const TraceRecord *record) {
    return record->site->subject->kind == KIND_MAP;
}

// advise returns "" unless making each slice or map large enough at once would certainly have
// avoided the growths, and have taken no more memory than they did.
static const char *advise(const TraceRecord *record) {
    int64_t avoidable = record->growths - record->sameSizeGrowths;
    if (record->isIrregular || record->runs == 0 || avoidable <= record->runs)
        return "";
    uint64_t bytesPerRun = (isMap(record) ? record->largest : record->longest) * record->unitSize;
    if (bytesPerRun > record->allocated / record->runs)
        return "";
    return FormatTrace("make(%.*s, %s%" PRId64 ") would have saved all %" PRId64 " %s",
                       TEXT_OF(NameOfType(record->site->subject)), isMap(record) ? "" : "0, ",
                       record->longest, avoidable, isMap(record) ? "doublings" : "growths");
}

static int compareCosts(const void *aSlot, const void *bSlot) {
    const TraceRecord *a = *(TraceRecord *const *)aSlot;
    const TraceRecord *b = *(TraceRecord *const *)bSlot;
    if (a->copied != b->copied)
        return a->copied > b->copied ? -1 : 1;
    if (a->allocated != b->allocated)
        return a->allocated > b->allocated ? -1 : 1;
    int64_t order = CompareStrings(a->site->file, b->site->file);
    return (int)(order ? order : a->site->line - b->site->line);
}

static void printRow(const TraceRecord *record) {
    const TraceSite *site = record->site;
    PrintFormat("%10s %10s %8" PRId64 " %8" PRId64 "  %.*s:%" PRId64 ": %.*s\n",
                FormatBytes(record->copied).text, FormatBytes(record->allocated).text,
                record->growths, record->longest, TEXT_OF(site->file), site->line,
                TEXT_OF(site->code));
    const char *advice = advise(record);
    if (*advice) {
        PrintFormat("%41sadvice: ", "");
        PrintString(StringOf(advice));
        PrintFormat("\n");
    }
}

static void printTable(TraceRecords records) {
    if (records.count == 0) {
        PrintFormat("trace: no slice or map grew\n");
        return;
    }
    PrintFormat("\ntrace: growth by source line, costliest first\n");
    PrintFormat("%10s %10s %8s %8s  %s\n", "copied", "allocated", "growths", "max len", "line");
    uint64_t copiedElsewhere = 0;
    for (size_t i = 0; i < records.count; i++) {
        if (i < MAX_ROWS)
            printRow(records.items[i]);
        else
            copiedElsewhere += records.items[i]->copied;
    }
    if (records.count > MAX_ROWS)
        PrintFormat("%10s %28s  and %zu more\n", FormatBytes(copiedElsewhere).text, "",
                    records.count - MAX_ROWS);
}

// saveRecord follows the format that layout.h gives.
static void saveRecord(FILE *out, const TraceRecord *record) {
    const TraceSite *site = record->site;
    fprintf(out, "%.*s%c%" PRId64 "%c", TEXT_OF(site->file), 0, site->line, 0);
    fprintf(out, "%.*s%c%s%c", TEXT_OF(NameOfType(site->subject)), 0,
            isMap(record) ? "buckets" : "capacity", 0);
    fprintf(out, "%" PRId64 "%c%s%c", record->growths, 0, FormatBytes(record->copied).text, 0);
    fprintf(out, "%s%c%d%c", advise(record), 0, record->shownCount, 0);
    for (int i = 0; i < record->shownCount; i++) {
        TraceStep step = record->shown[i];
        fprintf(out, "%" PRId64 "%c%" PRId64 "%c%s%c", step.from, 0, step.to, 0, step.text, 0);
    }
}

static void saveRecords(TraceRecords records, const char *path) {
    FILE *out = fopen(path, "we");
    for (size_t i = 0; out && i < records.count; i++)
        saveRecord(out, records.items[i]);
    if (!out || fclose(out) != 0)
        PrintFormat("trace: cannot write %s\n", path);
}

void ReportTrace(TraceRecords records) {
    if (records.count > 1)
        qsort((void *)records.items, records.count, sizeof(TraceRecord *), compareCosts);
    printTable(records);
    const char *path = getenv(TRACE_FILE_VARIABLE);
    if (path)
        saveRecords(records, path);
}
