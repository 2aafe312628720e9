/* math.h for a boxed program, with the same result on every system.
 *
 * The systems' libraries agree only where IEEE 754 makes them: in arithmetic, sqrt, and what is exact, such as floor.
 * The rest is summed here from its series, in pairs of doubles that hold about 100 bits, and rounded once. So it is
 * nearly always the nearest double, and pow(10, 2) is 100. */
#include "tools/box/parts.h"

#include <math.h>

enum { INSTRUCTIONS_A_SERIES = 300, INSTRUCTIONS_A_REMAINDER = 40 };

/* The sum of the two, of which the second is too small to change the first. */
typedef struct {
    double high, low;
} Wide;

static const Wide ONE = {1, 0};
static const Wide LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Wide LN_10 = {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
static const Wide HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const double REST_OF_HALF_PI = -0x1.f1976b7ed8fbcp-110;
static const double NEGLIGIBLE = 0x1p-80;

static Wide wide(double number)
{
    return (Wide){number, 0};
}

static Wide exact_sum(double a, double b)
{
    double sum = a + b;
    double of_b = sum - a;
    return (Wide){sum, (a - (sum - of_b)) + (b - of_b)};
}

static Wide halves_of(double number)
{
    double spread = number * (0x1p27 + 1);
    double high = spread - (spread - number);
    return (Wide){high, number - high};
}

static Wide exact_product(double a, double b)
{
    Wide x = halves_of(a);
    Wide y = halves_of(b);
    double product = a * b;
    return (Wide){product, (x.high * y.high - product) + x.high * y.low + x.low * y.high + x.low * y.low};
}

static Wide plus(Wide a, Wide b)
{
    Wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static Wide negated(Wide a)
{
    return (Wide){-a.high, -a.low};
}

static Wide minus(Wide a, Wide b)
{
    return plus(a, negated(b));
}

static Wide times(Wide a, Wide b)
{
    Wide product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static Wide over(Wide a, Wide b)
{
    double guess = a.high / b.high;
    return exact_sum(guess, minus(a, times(b, wide(guess))).high / b.high);
}

static Wide root(Wide a)
{
    double guess = sqrt(a.high);
    return guess > 0 ? exact_sum(guess, minus(a, exact_product(guess, guess)).high / (2 * guess)) : wide(guess);
}

/* x + x·step/3 + x·step²/5 + … */
static Wide odd_series(Wide x, Wide step)
{
    Wide sum = x;
    Wide power = x;
    for (int n = 3; fabs(power.high) > NEGLIGIBLE * fabs(x.high); n += 2) {
        power = times(power, step);
        sum = plus(sum, over(power, wide(n)));
    }
    return sum;
}

/* Of a number above 0. */
static Wide logarithm(double number)
{
    int exponent = 0;
    double fraction = frexp(number, &exponent);
    if (fraction < 0.7) {
        fraction *= 2;
        exponent--;
    }
    Wide x = over(wide(fraction - 1), exact_sum(fraction, 1));
    return plus(times(odd_series(x, times(x, x)), wide(2)), times(LN_2, wide(exponent)));
}

static double exponential(Wide x)
{
    if (!(fabs(x.high) < 1000))
        return x.high < 0 ? 0 : x.high * INFINITY;
    double doublings = round(x.high / LN_2.high);
    x = minus(x, times(LN_2, wide(doublings)));
    Wide sum = ONE;
    Wide term = ONE;
    for (int n = 1; fabs(term.high) > NEGLIGIBLE; n++) {
        term = over(times(term, x), wide(n));
        sum = plus(sum, term);
    }
    /* In two halves, so that it is a multiplication that rounds a tiny result. */
    int half = (int)doublings / 2;
    return ldexp(sum.high, half) * ldexp(1, (int)doublings - half);
}

/* Of the angle plus so many right angles. Past 2 to the 45th it is no longer near the truth, but still the same. */
static Wide sine(double angle, int right_angles)
{
    if (fabs(angle) >= 0x1p45)
        angle = fmod(angle, 4 * HALF_PI.high);
    if (isnan(angle))
        return wide(angle);
    double turns = round(angle / HALF_PI.high);
    Wide x = minus(minus(wide(angle), exact_product(turns, HALF_PI.high)), exact_product(turns, HALF_PI.low));
    x = minus(x, wide(turns * REST_OF_HALF_PI));
    int quarter = (int)(((int64_t)turns + right_angles) & 3);
    Wide step = negated(times(x, x));
    Wide term = quarter & 1 ? ONE : x;
    Wide sum = term;
    for (int n = quarter & 1 ? 1 : 2; fabs(term.high) > NEGLIGIBLE * fabs(sum.high); n += 2) {
        term = over(times(term, step), wide(n * (n + 1)));
        sum = plus(sum, term);
    }
    return quarter & 2 ? negated(sum) : sum;
}

/* Of a point with y at least 0, which is neither huge nor tiny. */
static double angle_of(Wide y, Wide x)
{
    bool is_left = signbit(x.high);
    if (is_left)
        x = negated(x);
    bool is_steep = y.high > x.high;
    Wide slope = y;
    if (y.high != 0)
        slope = is_steep ? over(x, y) : over(y, x);
    if (isnan(slope.high))
        return slope.high;
    for (int i = 0; i < 2; i++)
        slope = over(slope, plus(ONE, root(plus(ONE, times(slope, slope)))));
    Wide angle = times(odd_series(slope, negated(times(slope, slope))), wide(4));
    if (is_steep)
        angle = minus(HALF_PI, angle);
    if (is_left)
        angle = minus(plus(HALF_PI, HALF_PI), angle);
    return angle.high;
}

/* Brings the larger of two finite numbers near 1, and returns the power of 2 that they were divided by. */
static int scale(double *a, double *b)
{
    int exponent = 0;
    frexp(fmax(fabs(*a), fabs(*b)), &exponent);
    *a = ldexp(*a, -exponent);
    *b = ldexp(*b, -exponent);
    return exponent;
}

static double own_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    if (isinf(x) || isinf(y)) {
        x = copysign(isinf(x) != 0, x);
        y = copysign(isinf(y) != 0, y);
    }
    scale(&x, &y);
    return copysign(angle_of(wide(fabs(y)), wide(x)), y);
}

static double own_atan(double x)
{
    return own_atan2(x, 1);
}

static Wide other_side(double x)
{
    return root(times(exact_sum(1, x), exact_sum(1, -x)));
}

static double own_asin(double x)
{
    return fabs(x) <= 1 ? copysign(angle_of(wide(fabs(x)), other_side(x)), x) : NAN;
}

static double own_acos(double x)
{
    return fabs(x) <= 1 ? angle_of(other_side(x), wide(x + 0.0)) : NAN;
}

static double own_sin(double x)
{
    return x == 0 ? x : sine(x, 0).high;
}

static double own_cos(double x)
{
    return sine(x, 1).high;
}

static double own_tan(double x)
{
    return x == 0 ? x : over(sine(x, 0), sine(x, 1)).high;
}

static double own_exp(double x)
{
    return exponential(wide(x));
}

static double logarithm_over(double x, Wide divisor)
{
    if (x == 0)
        return -INFINITY;
    if (x > 0 && isfinite(x))
        return over(logarithm(x), divisor).high;
    return x > 0 ? x : NAN;
}

static double own_log(double x)
{
    return logarithm_over(x, ONE);
}

static double own_log2(double x)
{
    return logarithm_over(x, LN_2);
}

static double own_log10(double x)
{
    return logarithm_over(x, LN_10);
}

static double own_pow(double x, double y)
{
    if (y == 0 || x == 1 || (x == -1 && isinf(y)))
        return 1;
    bool is_root_of_negative = x < 0 && isfinite(x) && y != floor(y);
    if (isnan(x) || isnan(y) || is_root_of_negative)
        return NAN;
    double sign = signbit(x) && fabs(fmod(y, 2)) == 1 ? -1 : 1;
    x = fabs(x);
    if (x == 1)
        return sign;
    bool grows = (x > 1) == (y > 0);
    if (x == 0 || isinf(x) || fabs(y) > 0x1p100)
        return sign * (grows ? INFINITY : 0);
    return sign * (y == 2 ? x * x : exponential(times(logarithm(x), wide(y))));
}

static double own_cbrt(double x)
{
    return x == 0 || !isfinite(x) ? x : copysign(exponential(over(logarithm(fabs(x)), wide(3))), x);
}

static double own_hypot(double x, double y)
{
    if (isinf(x) || isinf(y))
        return INFINITY;
    if (isnan(x) || isnan(y))
        return NAN;
    int exponent = scale(&x, &y);
    return ldexp(root(plus(exact_product(x, x), exact_product(y, y))).high, exponent);
}

/* The systems' own differ over the two zeros. */
static double own_fmin(double x, double y)
{
    return y < x || isnan(x) ? y : x;
}

static double own_fmax(double x, double y)
{
    return y > x || isnan(x) ? y : x;
}

/* Each row has its function, and what it costs. */
#define EACH_OF_ONE(ROW)                           \
    ROW(sqrt, sqrt, 0)                             \
    ROW(fabs, fabs, 0)                             \
    ROW(floor, floor, 0)                           \
    ROW(ceil, ceil, 0)                             \
    ROW(round, round, 0)                           \
    ROW(trunc, trunc, 0)                           \
    ROW(cbrt, own_cbrt, 2 * INSTRUCTIONS_A_SERIES) \
    ROW(sin, own_sin, INSTRUCTIONS_A_SERIES)       \
    ROW(cos, own_cos, INSTRUCTIONS_A_SERIES)       \
    ROW(tan, own_tan, 2 * INSTRUCTIONS_A_SERIES)   \
    ROW(asin, own_asin, INSTRUCTIONS_A_SERIES)     \
    ROW(acos, own_acos, INSTRUCTIONS_A_SERIES)     \
    ROW(atan, own_atan, INSTRUCTIONS_A_SERIES)     \
    ROW(exp, own_exp, INSTRUCTIONS_A_SERIES)       \
    ROW(log, own_log, INSTRUCTIONS_A_SERIES)       \
    ROW(log2, own_log2, INSTRUCTIONS_A_SERIES)     \
    ROW(log10, own_log10, INSTRUCTIONS_A_SERIES)

#define EACH_OF_TWO(ROW)                                                             \
    ROW(fmin, own_fmin, 0)                                                           \
    ROW(fmax, own_fmax, 0)                                                           \
    ROW(fmod, fmod, INSTRUCTIONS_A_REMAINDER *(fabs(x) > 0x1p64 * fabs(y) ? 50 : 1)) \
    ROW(hypot, own_hypot, INSTRUCTIONS_A_REMAINDER)                                  \
    ROW(atan2, own_atan2, INSTRUCTIONS_A_SERIES)                                     \
    ROW(pow, own_pow, y == 2 ? 0 : 2 * INSTRUCTIONS_A_SERIES)

#define HOST_OF_ONE(name, function, cost)            \
    HOST(name)                                       \
    {                                                \
        box_charge(box, cost);                       \
        return of_double(function(as_double(NEXT))); \
    }

#define HOST_OF_TWO(name, function, cost) \
    HOST(name)                            \
    {                                     \
        double x = as_double(NEXT);       \
        double y = as_double(NEXT);       \
        box_charge(box, cost);            \
        return of_double(function(x, y)); \
    }

EACH_OF_ONE(HOST_OF_ONE)
EACH_OF_TWO(HOST_OF_TWO)

HOST(sqrtf)
{
    return of_float(sqrtf(as_float(NEXT)));
}

HOST(fabsf)
{
    return of_float(fabsf(as_float(NEXT)));
}

HOST(lround)
{
    return whole_part(round(as_double(NEXT)));
}

#define MATHS_ROW(name, ...) HOST_ROW(name)

/* clang-format off */
const HostFunction box_maths[] = {
    EACH_OF_ONE(MATHS_ROW) EACH_OF_TWO(MATHS_ROW) HOST_ROW(sqrtf) HOST_ROW(fabsf) HOST_ROW(lround) {0},
};
/* clang-format on */
