// What every part of the compiler stands on: memory, lists, names, tables, text, source
// positions and diagnostics. One process compiles one package, so this state is global.
#ifndef GOSUB_BASE_H
#define GOSUB_BASE_H

#include <assert.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PRINTF(formatAt, argumentsAt) __attribute__((format(printf, formatAt, argumentsAt)))

static inline int64_t RoundUp(int64_t value, int64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

// ---- Arena: zeroed memory that lives until the process ends.

void *Allocate(size_t size);
char *CopyBytes(const char *bytes, size_t length); // adds a NUL
#define NEW(T) ((T *)Allocate(sizeof(T)))
#define NEW_ARRAY(T, count) ((T *)Allocate(sizeof(T) * (size_t)(count)))

// ---- Lists: growable arrays in the arena. The zero value is empty. Copies share their items.

#define LIST(T)                                                                                    \
    struct {                                                                                       \
        __typeof__(T) *items;                                                                      \
        int count, capacity;                                                                       \
    }

void *GrowItems(const void *items, int count, int *capacity, size_t itemSize);

// APPEND evaluates item first, so computing it may itself append to the list.
#define APPEND(list, item)                                                                         \
    do {                                                                                           \
        __typeof__(*(list).items) item_ = (item);                                                  \
        __typeof__(list) *list_ = &(list);                                                         \
        if (list_->count >= list_->capacity)                                                       \
            list_->items = GrowItems(list_->items, list_->count, &list_->capacity, sizeof item_);  \
        list_->items[list_->count++] = item_;                                                      \
    } while (0)

#define LAST(list) ((list).items[(list).count - 1])

// FOR_EACH declares name and gives it each item in turn, those appended meanwhile included.
// It evaluates list on every round: keep the result of a call in a variable first.
#define FOR_EACH(name, list)                                                                       \
    for (int name##At = 0, name##Once = 1; name##Once; name##Once = 0)                             \
        for (__typeof__(*(list).items) name;                                                       \
             name##At < (list).count && (name = (list).items[name##At], (void)name, true);         \
             name##At++)

// FOR_EACH_SLOT points slot at each item in turn. The list must not grow meanwhile.
#define FOR_EACH_SLOT(slot, list)                                                                  \
    for (__typeof__((list).items) slot = (list).items; slot && slot < (list).items + (list).count; \
         slot++)

typedef LIST(const char *) StringList;

// ---- Names: interned strings, so equal names are equal pointers.

typedef const char *Name;
Name InternBytes(const char *bytes, size_t length);
Name Intern(const char *text);
bool IsBlank(Name name);    // "_"
bool IsExported(Name name); // starts with an upper-case letter

// ---- Tables: hash maps keyed by a non-null pointer, such as a Name. The zero value is empty.

typedef struct {
    struct TableEntry *entries;
    uint32_t count, capacity;
} Table;

void *GetEntry(const Table *table, const void *key); // NULL when absent
void SetEntry(Table *table, const void *key, void *value);

// ---- Text: a growing string in the arena. The zero value is empty.

typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

void AddBytes(Text *text, const void *bytes, size_t length);
void AddString(Text *text, const char *string);
void AddFormat(Text *text, const char *format, ...) PRINTF(2, 3);
const char *TextString(const Text *text);
char *Format(const char *format, ...) PRINTF(1, 2);
char *FormatArguments(const char *format, va_list arguments) PRINTF(1, 0);
bool HasPrefix(const char *text, const char *prefix);
bool HasSuffix(const char *text, const char *suffix);

// ---- Sources and positions.

// A Pos is an offset into all loaded sources laid end to end. Zero is no position.
typedef uint32_t Pos;

typedef struct {
    Pos start, end; // end is one past the last byte
} Span;

typedef struct {
    const char *file;
    int line, column;         // from 1, the column in bytes; 0 when unknown
    const char *recordedFile; // for tracebacks: file, but as a //line directive spelt it
} Location;

typedef struct {
    Pos from;
    Location location;
} LineDirective;

typedef struct Source {
    const char *path; // as messages show it
    const char *text; // followed by two NULs
    size_t size;
    Pos base; // the position of text[0]
    LIST(uint32_t) lineStarts;
    LIST(LineDirective) lineDirectives;
} Source;

enum { MAX_SOURCE_SIZE = 256 << 20 };

// ReadSource returns NULL and sets errno on failure: EFBIG past MAX_SOURCE_SIZE.
Source *ReadSource(const char *path);
Source *NewSource(const char *path, const char *text, size_t size);
Source *SourceAt(Pos pos);
// AddLineDirective makes from stand at location. A directive met before is ignored.
void AddLineDirective(Source *source, Pos from, Location location);
Location Locate(Pos pos);         // follows //line directives
Location LocatePhysical(Pos pos); // ignores them
const char *FormatPos(Pos pos);   // "file:line:column"
const char *SpanText(Span span);  // the source text itself

// ---- Diagnostics. Errors are kept until FlushErrors prints them in source order.

void ReportError(Span span, const char *format, ...) PRINTF(2, 3);
void ReportNote(Span span, const char *format, ...) PRINTF(2, 3); // belongs to the last error
int CountErrors(void);
void ShowAllErrors(void); // lifts the limit of 10
void FlushErrors(void);

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_CALL = 2, EXIT_INTERNAL = 3 };

// Fail flushes the errors, prints "gosub: message" and exits with status.
_Noreturn void Fail(int status, const char *format, ...) PRINTF(2, 3);
// ReportBug ends the process over a broken invariant, naming the activity and its position.
_Noreturn void ReportBug(const char *format, ...) PRINTF(1, 2);
// RefuseInput ends the process over input that is past a limit, with an error at pos, or if that is
// 0 at the activity's position. It is for work that would not end otherwise.
_Noreturn void RefuseInput(Pos pos, const char *format, ...) PRINTF(2, 3);
// NoteActivity records what the compiler is doing, for those two.
void NoteActivity(const char *pass, Pos pos);
// CatchCrashes turns a fatal signal into ReportBug. Call it on the thread that compiles.
void CatchCrashes(void);

#endif
