// Order relations between integers that are not known at compile time.
//
// A Quantity is one value that the program computes. It never changes, so a fact about it holds
// wherever control has passed the point that showed it. Facts are kept on a stack, to be dropped
// when the walk leaves that region. Arithmetic here is exact: nothing wraps.
#ifndef GOSUB_FACTS_H
#define GOSUB_FACTS_H

#include "lower/ir.h"

typedef __int128 Wide __attribute__((aligned(8))); // as the arena aligns

// Why something holds, as in "the test" at a position.
typedef struct {
    const char *what;
    Pos pos;
} Origin;

typedef struct {
    Wide low, high; // the range that it has by construction
    Origin origin;  // of that range
    struct Fact *above, *below;
} Quantity;

// An Amount is base + offset, or just offset without a base.
typedef struct {
    Quantity *base;
    Wide offset;
} Amount;

typedef struct {
    LIST(struct Fact *) stack;
    int budget;
    Origin used; // the first fact that the latest proof rests on
} Facts;

Amount NewAmount(Wide low, Wide high, Origin origin);

static inline Amount ExactAmount(Wide value) {
    return (Amount){.offset = value};
}

static inline Amount ShiftAmount(Amount amount, Wide by) {
    return (Amount){amount.base, amount.offset + by};
}

void AssumeAtMost(Facts *facts, Amount small, Amount large, Origin origin);
void DropFacts(Facts *facts, int keptCount);

// These look at a bounded number of facts, and so may miss what follows from them all.
bool ProveAtMost(Facts *facts, Amount small, Amount large);
Wide LowestValue(Facts *facts, Amount amount);
Wide HighestValue(Facts *facts, Amount amount);

#endif
