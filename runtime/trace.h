// --trace. Traced code calls twins of growslice, mapassign and mapdelete, which watch what the real
// ones do. Other programs link none of this.
//
// Records change only under LockPrint, which also keeps a report's lines together.
#ifndef GOSUB_TRACE_H
#define GOSUB_TRACE_H

#include "runtime/builtin.h"
#include "runtime/map.h"

enum { MAX_SHOWN_GROWTHS = 100 };

typedef struct TraceRecord TraceRecord;

// One append or map write in the compiled code.
typedef struct {
    String file, code;
    int64_t line;
    const Descriptor *subject; // the type of the slice or map
    TraceRecord *record;       // NULL until it first runs
} TraceSite;

// One growth, from and to a slice's capacity or a map's number of buckets.
typedef struct {
    int64_t from, to;
    char *text;
} TraceStep;

// What happened to one type at one source line.
struct TraceRecord {
    const TraceSite *site;
    TraceRecord *sameHash;
    int64_t longest; // the greatest length that an operation left
    int64_t growths, sameSizeGrowths;
    uint64_t copied, allocated; // in bytes
    int64_t largest;            // the greatest size that a growth reached

    // A run is one slice or map, followed from its first growth here.
    int64_t runs, firstSize;
    uintptr_t unitSize; // of an element or a bucket
    bool isIrregular;   // some growth neither started a run nor continued the latest
    uintptr_t latestArray;
    int64_t latestCapacity;

    int shownCount;
    TraceStep *shown;
};

typedef struct {
    TraceRecord **items;
    size_t count;
} TraceRecords;

GO_CALL void StartTrace(void);
GO_CALL void TraceLength(TraceSite *site, int64_t length);
GO_CALL GrownArray TraceGrowSlice(TraceSite *site, const void *old, int64_t length,
                                  int64_t oldCapacity, int64_t added, const Descriptor *elem);
GO_CALL void *TraceMapAssign(TraceSite *site, const MapDescriptor *type, Hmap *map,
                             const void *key);
GO_CALL void TraceMapDelete(TraceSite *site, const MapDescriptor *type, Hmap *map, const void *key);

// ReportTrace prints the table of the records, which it sorts.
void ReportTrace(TraceRecords records);

// FormatTrace returns text from malloc.
PRINTF_LIKE char *FormatTrace(const char *format, ...);

// FormatBytes returns a size such as "96 B" or "1.5 MiB".
typedef struct {
    char text[sizeof "1023.9 KiB"];
} ByteCount;
ByteCount FormatBytes(uint64_t bytes);

// TEXT_OF gives the two arguments of "%.*s".
#define TEXT_OF(string) (int)(string).length, (const char *)(string).bytes

#endif
