#include "core/geometry/orientation.h"

#include "core/geometry/trigonometry.h"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <numeric>

namespace waywright {
namespace {

/// What rounding takes from `a * b` (Dekker, 1971). `std::fma` would give it, but MinGW's is not exact.
double errorOfProduct(double a, double b)
{
    const auto upperHalfOf = [](double value) {
        const double spread = value * (0x1p27 + 1);
        return spread - (spread - value);
    };
    const double upperA = upperHalfOf(a);
    const double upperB = upperHalfOf(b);
    return upperA * upperB - a * b + upperA * (b - upperB) + (a - upperA) * upperB +
           (a - upperA) * (b - upperB);
}

/// A sum with no rounding, as parts that do not overlap, the smallest first (Shewchuk, 1997).
class ExactSum {
public:
    void addProduct(double a, double b, double c)
    {
        for (const double part : {a * b, errorOfProduct(a, b)}) {
            add(part * c);
            add(errorOfProduct(part, c));
        }
    }

    [[nodiscard]] double rounded() const
    {
        return std::accumulate(m_parts.data(), m_parts.data() + m_count, 0.0);
    }

private:
    void add(double value)
    {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < m_count; ++i) {
            const double sum = value + m_parts[i];
            const double taken = sum - value;
            if (const double lost = (value - (sum - taken)) + (m_parts[i] - taken); lost != 0)
                m_parts[kept++] = lost;
            value = sum;
        }
        if (value != 0)
            m_parts[kept++] = value;
        m_count = kept;
    }

    std::array<double, 24> m_parts{};
    std::size_t m_count = 0;
};

} // namespace

double determinantOf(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c)
{
    const auto sizeOf = [](const glm::dvec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    if (const double rough = glm::dot(glm::cross(a, b), c);
        std::abs(rough) > 1e-9 * sizeOf(a) * sizeOf(b) * sizeOf(c))
        return rough;
    ExactSum sum;
    for (int axis = 0; axis < 3; ++axis) {
        sum.addProduct(a[axis], b[(axis + 1) % 3], c[(axis + 2) % 3]);
        sum.addProduct(-a[axis], b[(axis + 2) % 3], c[(axis + 1) % 3]);
    }
    return sum.rounded();
}

double angleBetween(const glm::dvec3& a, const glm::dvec3& b)
{
    return arcTangentOf(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

} // namespace waywright
