#pragma once

namespace waywright {

// An optimiser merges `std::sin` and `std::cos` of one angle into `sincos`, or works them out itself, and
// either can change the last bit. Other layers cannot see into these two, so all builds of them agree.

double sineOf(double radians);
double cosineOf(double radians);

} // namespace waywright
