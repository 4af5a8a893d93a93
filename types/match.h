// Walking two types side by side. Identity and unification differ in what they do at each pair of
// types, and share the walk over the parts of two types of one kind.
#ifndef GOSUB_MATCH_H
#define GOSUB_MATCH_H

#include "types/algebra.h"

typedef struct Matcher Matcher;

struct Matcher {
    bool (*match)(Matcher *matcher, Type *a, Type *b); // called on each pair of components
    bool ignoresTags;
    const struct Assumption *assumptions; // the pairs of interfaces being matched
};

// MatchStructure holds if a and b have one shape and their components match.
bool MatchStructure(Matcher *matcher, Type *a, Type *b);

#endif
