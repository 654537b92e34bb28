#include "core/geometry/trigonometry.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace waywright {
namespace {

/// A number to twice the precision.
struct Split {
    double high = 0;
    double low = 0;
};

Split exactSum(double a, double b)
{
    const double sum = a + b;
    const double part = sum - a;
    return {sum, (a - (sum - part)) + (b - part)};
}

/// The Taylor coefficients 1/first!, -1/(first + 2)!, and so on.
constexpr std::array<double, 8> seriesFrom(int first)
{
    std::array<double, 8> terms{};
    double factorial = 1;
    for (int n = 2; n < first + 16; ++n) {
        factorial *= n;
        if (n >= first && (n - first) % 2 == 0)
            terms.at((n - first) / 2) = ((n - first) % 4 == 0 ? 1 : -1) / factorial;
    }
    return terms;
}

template <std::size_t Size>
double polynomialAt(double x, const std::array<double, Size>& terms)
{
    double sum = 0;
    for (std::size_t i = Size; i-- > 0;)
        sum = sum * x + terms[i];
    return sum;
}

/// Of an angle and so many right angles more.
double shiftedSine(double radians, int rightAngles)
{
    // The first two have 33 bits, so their multiples up to 2^20 are exact.
    constexpr std::array rightAngle{0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
    if (!std::isfinite(radians))
        return std::numeric_limits<double>::quiet_NaN();
    if (std::abs(radians) > 1e6)
        radians = std::fmod(radians, 2 * std::numbers::pi);
    const int count = static_cast<int>(radians * (2 / std::numbers::pi) + std::copysign(0.5, radians));
    const Split rough = exactSum(radians - count * rightAngle[0], -count * rightAngle[1]);
    const auto [x, low] = exactSum(rough.high, rough.low - count * rightAngle[2]);

    const int quadrant = (count + rightAngles) & 3;
    const double square = x * x;
    double value = 0;
    if (quadrant % 2 == 0) {
        constexpr auto terms = seriesFrom(3);
        value = x + (low * (1 - square / 2) - x * square * polynomialAt(square, terms));
    } else {
        constexpr auto terms = seriesFrom(4);
        const Split start = exactSum(1, -square / 2);
        value = start.high + (start.low + (square * square * polynomialAt(square, terms) - x * low));
    }
    return quadrant < 2 ? value : -value;
}

/// The arc tangents of 0, 1/4, 1/2, 3/4 and 1.
constexpr std::array<Split, 5> knownArcs{{{0, 0},
                                          {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                          {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                          {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                          {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}}};

/// For a slope from 0 to 1.
Split arcOfSlope(double slope)
{
    constexpr std::array terms{1.0 / 3,  -1.0 / 5,  1.0 / 7,  -1.0 / 9,  1.0 / 11, -1.0 / 13,
                               1.0 / 15, -1.0 / 17, 1.0 / 19, -1.0 / 21, 1.0 / 23, -1.0 / 25};
    const int below = static_cast<int>(slope * 4);
    const double rest = (slope - below / 4.0) / (1 + slope * below / 4);
    const Split sum = exactSum(knownArcs[below].high, rest);
    return {sum.high, sum.low + knownArcs[below].low - rest * rest * rest * polynomialAt(rest * rest, terms)};
}

Split rightAnglesLess(double count, const Split& angle)
{
    const Split sum = exactSum(2 * count * knownArcs.back().high, -angle.high);
    return {sum.high, sum.low + 2 * count * knownArcs.back().low - angle.low};
}

} // namespace

double sineOf(double radians)
{
    return shiftedSine(radians, 0);
}

double cosineOf(double radians)
{
    return shiftedSine(radians, 1);
}

double tangentOf(double radians)
{
    return sineOf(radians) / cosineOf(radians);
}

double arcTangentOf(double y, double x)
{
    if (std::isnan(x) || std::isnan(y))
        return std::numeric_limits<double>::quiet_NaN();
    const double less = std::min(std::abs(x), std::abs(y));
    const double more = std::max(std::abs(x), std::abs(y));
    Split angle = more == 0 ? Split() : arcOfSlope(less == more ? 1 : less / more);
    if (std::abs(y) > std::abs(x))
        angle = rightAnglesLess(1, angle);
    if (std::signbit(x))
        angle = rightAnglesLess(2, angle);
    return std::copysign(angle.high + angle.low, y);
}

double arcCosineOf(double cosine)
{
    return arcTangentOf(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

} // namespace waywright
