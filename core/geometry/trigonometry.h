#pragma once

namespace waywright {

// C libraries differ in the last bit of these, and so would a run. These use only the operations that
// IEEE 754 fixes. They are in radians, and within a few units in the last place.

double sineOf(double radians);
double cosineOf(double radians);
double tangentOf(double radians);
double arcTangentOf(double y, double x);
double arcCosineOf(double cosine);

} // namespace waywright
