// The representation of constants, shared by the files that make, fold and spell them.
//
// A real number is an exact fraction while its numerator and denominator fit in MAX_EXACT_BITS.
// Past that it is rounded to MAX_INT_BITS significant bits, as the specification allows. One whose
// magnitude alone is too great or too small for a fraction is kept as a GMP float.
#ifndef GOSUB_NUMBER_H
#define GOSUB_NUMBER_H

#include "types/constant.h"

#include <gmp.h>

enum { MAX_EXACT_BITS = 4096, EXTREME_PRECISION = MAX_INT_BITS + 256 };

struct Constant {
    ConstantKind kind;
    bool isExtreme;
    union {
        bool truth;
        mpq_t fraction; // read-only, with its limbs in the arena
        mpf_ptr extreme;
        struct {
            Constant *real, *imaginary;
        };
        // A concatenation keeps its operands, and gets bytes when they are first asked for.
        struct {
            Bytes string;
            Constant *head, *tail;
        };
    };
};

static inline mpz_srcptr IntegerOf(const Constant *value) {
    return mpq_numref(value->fraction);
}

// These copy their argument, and return NULL past the size limit.
Constant *NewBigInt(mpz_srcptr integer);
Constant *NewFraction(mpq_srcptr fraction);
Constant *NewApproximation(mpf_srcptr number);

// InitApproximation initialises number to a real value. The caller clears it.
void InitApproximation(mpf_ptr number, const Constant *value);

#endif
