#include "core/base/random.h"
#include "core/geometry/trigonometry.h"
#include "tests/support/suite.h"

#include <glm/trigonometric.hpp>

namespace waywright {

class TrigonometryTest : public QObject {
    Q_OBJECT

    static double lastPlacesBetween(double value, long double exact)
    {
        const double size = std::abs(static_cast<double>(exact));
        return static_cast<double>(std::abs(value - exact)) / (std::nextafter(size, 1e300) - size);
    }

private Q_SLOTS:
    void agreesWithTheCLibrarysLongDoubles()
    {
        Random random(1);
        double worst = 0;
        const auto compare = [&](double value, long double exact) {
            worst = std::max(worst, lastPlacesBetween(value, exact));
        };
        for (int i = 0; i < 200000; ++i) {
            const double x = std::ldexp(random.unit() - 0.5, random.between(-20, 20));
            const double y = std::ldexp(random.unit() - 0.5, random.between(-3, 3));
            const double cosine = 2 * random.unit() - 1;
            compare(sineOf(x), sinl(x));
            compare(cosineOf(x), cosl(x));
            compare(arcTangentOf(y, x), atan2l(y, x));
            compare(arcCosineOf(cosine), acosl(cosine));
        }
        QVERIFY2(worst < 2.5, std::to_string(worst).c_str());
    }

    void squareAnglesAreExact()
    {
        QVERIFY(sineOf(0) == 0 && cosineOf(0) == 1 && sineOf(glm::radians(90.0)) == 1);
        for (const double y : {-2.0, -0.0, 0.0, 2.0}) {
            for (const double x : {-2.0, -0.0, 0.0, 2.0})
                QVERIFY(arcTangentOf(y, x) == std::atan2(y, x));
        }
        QVERIFY(std::isnan(sineOf(HUGE_VAL)) && std::isnan(arcCosineOf(2)) && std::abs(sineOf(1e300)) <= 1);
    }
};

const bool hasTrigonometrySuite = addSuite<TrigonometryTest>("trigonometry");

} // namespace waywright

#include "trigonometry_test.moc"
