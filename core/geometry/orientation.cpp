#include "core/geometry/orientation.h"

#include <array>
#include <cstddef>

namespace fellwalk {
namespace {

/// A sum kept without rounding, as parts that do not overlap, smallest first.
class Expansion {
public:
    void addProduct(double a, double b)
    {
        const double rounded = a * b;
        add(std::fma(a, b, -rounded));
        add(rounded);
    }

    /// The largest part, which has the sign of the whole.
    [[nodiscard]] double leadingPart() const { return m_count == 0 ? 0.0 : m_parts[m_count - 1]; }

private:
    void add(double carry)
    {
        std::size_t kept = 0;
        for (std::size_t index = 0; index < m_count; ++index) {
            const double part = m_parts[index];
            const double sum = carry + part;
            const double partInSum = sum - carry;
            const double error = (carry - (sum - partInSum)) + (part - partInSum);
            if (error != 0.0) {
                m_parts[kept++] = error;
            }
            carry = sum;
        }
        if (carry != 0.0) {
            m_parts[kept++] = carry;
        }
        m_count = kept;
    }

    std::array<double, 12> m_parts{};
    std::size_t m_count = 0;
};

}  // namespace

double exactOrientation(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c)
{
    Expansion determinant;
    determinant.addProduct(a.x, b.y);
    determinant.addProduct(-a.y, b.x);
    determinant.addProduct(b.x, c.y);
    determinant.addProduct(-b.y, c.x);
    determinant.addProduct(c.x, a.y);
    determinant.addProduct(-c.y, a.x);
    return determinant.leadingPart();
}

}  // namespace fellwalk
