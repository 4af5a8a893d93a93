// Facts are edges between quantities, and a proof is a short path along them.
#include "lower/facts.h"

enum { FACTS_PER_PROOF = 48, MAX_PATH = 4 };

// small <= large, on the lists of both quantities.
typedef struct Fact {
    Amount small, large;
    Origin origin;
    struct Fact *nextAbove, *nextBelow;
} Fact;

Amount NewAmount(Wide low, Wide high, Origin origin) {
    Quantity *quantity = NEW(Quantity);
    *quantity = (Quantity){.low = low, .high = high, .origin = origin};
    return (Amount){.base = quantity};
}

void AssumeAtMost(Facts *facts, Amount small, Amount large, Origin origin) {
    if (small.base == large.base)
        return;
    Fact *fact = NEW(Fact);
    *fact = (Fact){.small = small, .large = large, .origin = origin};
    if (small.base) {
        fact->nextAbove = small.base->above;
        small.base->above = fact;
    }
    if (large.base) {
        fact->nextBelow = large.base->below;
        large.base->below = fact;
    }
    APPEND(facts->stack, fact);
}

void DropFacts(Facts *facts, int keptCount) {
    while (facts->stack.count > keptCount) {
        Fact *fact = facts->stack.items[--facts->stack.count];
        if (fact->small.base)
            fact->small.base->above = fact->nextAbove;
        if (fact->large.base)
            fact->large.base->below = fact->nextBelow;
    }
}

// A Bound is a constant limit, and the first fact on the way to it.
typedef struct {
    Wide value;
    Origin origin;
} Bound;

static bool mayFollow(Facts *facts, const Fact *fact, int steps) {
    return fact && steps < MAX_PATH && facts->budget-- > 0;
}

static Bound highest(Facts *facts, Amount amount, int steps) {
    if (!amount.base)
        return (Bound){.value = amount.offset};
    Bound best = {amount.base->high + amount.offset, amount.base->origin};
    for (Fact *fact = amount.base->above; mayFollow(facts, fact, steps); fact = fact->nextAbove) {
        Amount limit = ShiftAmount(fact->large, amount.offset - fact->small.offset);
        Wide value = highest(facts, limit, steps + 1).value;
        if (value < best.value)
            best = (Bound){value, fact->origin};
    }
    return best;
}

static Bound lowest(Facts *facts, Amount amount, int steps) {
    if (!amount.base)
        return (Bound){.value = amount.offset};
    Bound best = {amount.base->low + amount.offset, amount.base->origin};
    for (Fact *fact = amount.base->below; mayFollow(facts, fact, steps); fact = fact->nextBelow) {
        Amount limit = ShiftAmount(fact->small, amount.offset - fact->large.offset);
        Wide value = lowest(facts, limit, steps + 1).value;
        if (value > best.value)
            best = (Bound){value, fact->origin};
    }
    return best;
}

// leadsTo looks for a chain of facts from small up to the quantity of large.
static bool leadsTo(Facts *facts, Amount small, Amount large, int steps) {
    if (small.base == large.base)
        return small.offset <= large.offset;
    if (!small.base)
        return false;
    for (Fact *fact = small.base->above; mayFollow(facts, fact, steps); fact = fact->nextAbove) {
        Amount limit = ShiftAmount(fact->large, small.offset - fact->small.offset);
        if (leadsTo(facts, limit, large, steps + 1)) {
            facts->used = fact->origin;
            return true;
        }
    }
    return false;
}

bool ProveAtMost(Facts *facts, Amount small, Amount large) {
    facts->used = (Origin){0};
    facts->budget = FACTS_PER_PROOF;
    if (leadsTo(facts, small, large, 0))
        return true;
    facts->budget = FACTS_PER_PROOF;
    Bound top = highest(facts, small, 0);
    facts->budget = FACTS_PER_PROOF;
    Bound bottom = lowest(facts, large, 0);
    facts->used = bottom.origin.what ? bottom.origin : top.origin;
    return top.value <= bottom.value;
}

Wide LowestValue(Facts *facts, Amount amount) {
    facts->budget = FACTS_PER_PROOF;
    return lowest(facts, amount, 0).value;
}

Wide HighestValue(Facts *facts, Amount amount) {
    facts->budget = FACTS_PER_PROOF;
    return highest(facts, amount, 0).value;
}
