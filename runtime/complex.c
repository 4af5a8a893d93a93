// Complex division, by Smith's method, whose rounding is what Go programs see under gc.
#include "runtime/builtin.h"

#include <complex.h>
#include <math.h>

GO_CALL void DivideComplex(double quotient[2], double a, double b, double c, double d) {
    if (fabs(c) >= fabs(d)) {
        double ratio = d / c;
        double scale = c + ratio * d;
        quotient[0] = (a + b * ratio) / scale;
        quotient[1] = (b - a * ratio) / scale;
    } else {
        double ratio = c / d;
        double scale = d + ratio * c;
        quotient[0] = (a * ratio + b) / scale;
        quotient[1] = (b * ratio - a) / scale;
    }
    if (isnan(quotient[0]) && isnan(quotient[1])) { // C's rules for zeros and infinities apply
        double complex special = __builtin_complex(a, b) / __builtin_complex(c, d);
        quotient[0] = creal(special);
        quotient[1] = cimag(special);
    }
}
