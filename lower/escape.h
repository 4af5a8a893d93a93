// Escape analysis: which variables and allocations must outlive their frame, or their iteration.
//
// Every variable and allocation of an outermost function, with the literals inside it, is a Cell.
// A Flow says that a cell may come to hold the address of another, or what is found by following
// some pointers from it. Fields and elements are not told apart, and whatever is stored through a
// pointer flows to the heap.
//
// A cell's depth counts the loops and function literals around it. Results are shallower than any
// local, and the heap is shallowest. A cell escapes when a shallower one may hold its address.
#ifndef GOSUB_ESCAPE_H
#define GOSUB_ESCAPE_H

#include "lower/operands.h"

enum {
    DEPTH_HEAP,
    DEPTH_RESULT,
    DEPTH_BODY,
    // Dereferences are counted up to LEVEL_COUNT - 1, which then stands for any more.
    LEVEL_COUNT = 4,
    ADDRESS_OF = -1,        // as a count of dereferences
    MAX_TRACKED_RESULTS = 8 // any further result counts as the heap
};

// Where a function may leave one parameter.
typedef struct {
    uint8_t heapLevel; // the fewest dereferences of it that reach the heap, or LEVEL_COUNT
    uint8_t results[LEVEL_COUNT]; // for each count of dereferences, a bit for each result reached
} Leak;

typedef struct Leaks {
    // For a function that returns a func value, such as an iterator: the heapLevel of whatever is
    // passed to that value.
    uint8_t resultArgumentLevel;
    struct Graph *graph; // that it comes from, if it was not imported
    int count;
    Leak params[];
} Leaks;

// What the program does that makes a flow.
typedef enum {
    STEP_ASSIGNED,
    STEP_STORED,
    STEP_RETURNED,
    STEP_PASSED,
    STEP_PASSED_BACK,
    STEP_CAPTURED,
    STEP_HELD,
    STEP_APPENDED,
    STEP_COPIED,
    STEP_SENT,
    STEP_PANICKED,
    STEP_DEFERRED,
} StepKind;

typedef struct Cell Cell;

// A Sink receives the value in hand after some dereferences. One without a cell drops it.
typedef struct {
    Cell *cell;
    int dereferences;
    StepKind step;
    Node *at;     // the target, call or statement that step speaks of
    int argument; // for STEP_PASSED
} Sink;

typedef struct Flow {
    Cell *source;
    Sink sink;
    struct Flow *next; // into the same cell
} Flow;

// A Cause is the flow that took a value furthest, and the level at which its sink then held it.
typedef struct {
    Flow *flow;
    int level;
} Cause;

struct Cell {
    Var *var;   // or
    Node *node; // the allocation; the heap has neither
    Func *func;
    int depth;
    const char *heapReason; // why it cannot be on the stack wherever its address goes, or NULL
    bool escapes, isQueued;
    Flow *inflows;
    Flow *escapeFlow;

    // By the number of dereferences of its contents: the shallowest cell that may hold that
    // value, how it got there, and the results that may.
    int reach[LEVEL_COUNT];
    Cause causes[LEVEL_COUNT];
    uint8_t results[LEVEL_COUNT];

    // For a variable that always holds one func value: the literal, if it is in this graph, and the
    // heapLevel of what is passed to it.
    Func *literal;
    int argumentLevel;
};

typedef struct Graph {
    Unit *unit;
    Func *root;
    Cell *heap;
    LIST(Cell *) cells;
    Table cellsByVar;
    // What root may return: these literals, and other func values of at least this argumentLevel.
    FuncList returnedLiterals;
    int returnedArgumentLevel;
} Graph;

// ---- graph.c

Cell *NewCell(Graph *graph, Func *func, int depth);
void AddFlow(Cell *source, Sink sink);
void SolveGraph(Graph *graph); // sets escapes, reach and results on every cell

// ---- flows.c

Graph *BuildGraph(Unit *unit, Func *root);

// ---- summary.c

Leaks *NewLeaks(int count); // that leak nothing
// LeakOf is the worst for a function that has no summary.
Leak LeakOf(Unit *unit, Func *func, int param);
int ResultArgumentLevel(Unit *unit, Func *func);
bool IsWorthInlining(Func *func);

// ---- chain.c

void RecordEscapes(Graph *graph);

#endif
