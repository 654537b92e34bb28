#include "core/geometry/trigonometry.h"

#include <cmath>

namespace waywright {

double sineOf(double radians)
{
    return std::sin(radians);
}

double cosineOf(double radians)
{
    return std::cos(radians);
}

} // namespace waywright
