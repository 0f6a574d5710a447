#include "render/retouch.h"

#include "core/support/parallel.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace fellwalk {
namespace {

// Neighbours whose green differs by more than this have an edge between them. Any lower, and grass is blurred too.
constexpr int leastContrast = 22;

// Shares of a blend are counted in 256ths.
constexpr unsigned fullWeight = 256;

/// Two channels at a time, each in sixteen bits of a word.
inline Rgba blend(const Rgba& from, const Rgba& to, unsigned share)
{
    constexpr std::uint32_t everyOther = 0x00FF00FFU;
    const auto a = std::bit_cast<std::uint32_t>(from);
    const auto b = std::bit_cast<std::uint32_t>(to);
    const auto blendPair = [&](unsigned shift) {
        return ((a >> shift & everyOther) * (fullWeight - share) + (b >> shift & everyOther) * share) & ~everyOther;
    };
    return std::bit_cast<Rgba>(blendPair(0) >> 8U | blendPair(8));
}

/// Whether the picture grows brighter from a pixel to the next, or darker, or has no edge there.
enum class Sign : std::uint8_t { None, Brighter, Darker };

std::vector<std::uint8_t> greensOf(const Image& picture)
{
    std::vector<std::uint8_t> greens(picture.pixels.size());
    std::ranges::transform(picture.pixels, greens.begin(), [](const Rgba& pixel) { return pixel.y; });
    return greens;
}

/// From each pixel to the one `across` from it. The border is left clear, so that no search runs off the picture.
std::vector<Sign> signsOf(std::span<const std::uint8_t> greens, std::ptrdiff_t width, std::ptrdiff_t across)
{
    const auto signOf = [](std::int16_t from, std::int16_t to) {
        return static_cast<Sign>((to - from > leastContrast ? 1 : 0) | (from - to > leastContrast ? 2 : 0));
    };

    std::vector<Sign> signs(greens.size(), Sign::None);
    for (std::ptrdiff_t row = width; row + width < std::ssize(greens) && width > 2; row += width) {
        const auto first = greens.begin() + row + 1;
        std::transform(first, first + width - 2, first + across, signs.begin() + row + 1, signOf);
    }
    return signs;
}

/// The edges that run one way through a picture: between its rows, or between its columns.
class Edges {
public:
    /// `along` and `across` are the steps from a pixel to the next, in those directions.
    Edges(Image& picture, std::span<const std::uint8_t> greens, std::ptrdiff_t along, std::ptrdiff_t across)
        : m_pixels(picture.pixels.data()),
          m_along(along),
          m_across(across),
          m_signs(signsOf(greens, picture.width, across))
    {
    }

    void smooth()
    {
        // Marking the starts of runs and then searching for them is work for vector instructions. One loop is not.
        std::string starts(m_signs.size(), 0);
        std::transform(m_signs.begin() + m_along, m_signs.end(), m_signs.begin(), starts.begin() + m_along,
                       [](Sign sign, Sign before) { return sign != before && sign != Sign::None; });

        for (std::size_t first = starts.find(1); first != std::string::npos; first = starts.find(1, first + 1)) {
            smoothRun(static_cast<std::ptrdiff_t>(first));
        }
    }

private:
    [[nodiscard]] Sign signAt(std::ptrdiff_t pixel) const { return m_signs[static_cast<std::size_t>(pixel)]; }

    /// Each half of a straight run leans towards the line on which the edge goes on.
    void smoothRun(std::ptrdiff_t first)
    {
        std::ptrdiff_t length = 1;
        while (signAt(first + length * m_along) == signAt(first)) {
            ++length;
        }
        if (length > 1) {
            smoothEnd(first, m_along, length);
            smoothEnd(first + (length - 1) * m_along, -m_along, length);
        }
    }

    void smoothEnd(std::ptrdiff_t end, std::ptrdiff_t inward, std::ptrdiff_t length)
    {
        const bool stepsBack = signAt(end - inward - m_across) == signAt(end);
        const bool stepsOn = signAt(end - inward + m_across) == signAt(end);
        if (stepsBack == stepsOn) {
            return;
        }

        // The true edge cuts off half of the pixel at the step, and nothing at the run's middle.
        Rgba* cut = m_pixels + end + (stepsOn ? m_across : 0);
        const std::ptrdiff_t toOtherSide = stepsOn ? -m_across : m_across;
        for (std::ptrdiff_t left = length - 1; left > 0; left -= 2, cut += inward) {
            *cut = blend(*cut, cut[toOtherSide], static_cast<unsigned>(fullWeight / 2 * left / length));
        }
    }

    Rgba* m_pixels;
    std::ptrdiff_t m_along;
    std::ptrdiff_t m_across;
    std::vector<Sign> m_signs;
};

/// The two rows, or the two columns, between which one of a stretched picture lies.
struct Between {
    std::size_t first = 0;
    std::size_t second = 0;
    unsigned share = 0;
};

std::vector<Between> placesOf(int count, int stretchedCount)
{
    std::vector<Between> places;
    for (int index = 0; index < stretchedCount; ++index) {
        const double place = std::clamp((index + 0.5) * count / stretchedCount - 0.5, 0.0, count - 1.0);
        places.push_back({static_cast<std::size_t>(place), static_cast<std::size_t>(std::ceil(place)),
                          static_cast<unsigned>(fullWeight * (place - std::floor(place)))});
    }
    return places;
}

void stretchRow(const Rgba* row, std::span<const Between> columns, Rgba* target)
{
    for (const Between& column : columns) {
        *target++ = blend(row[column.first], row[column.second], column.share);
    }
}

void blendRows(const Rgba* from, const Rgba* to, unsigned share, std::span<Rgba> target)
{
    const auto* a = reinterpret_cast<const std::uint8_t*>(from);
    const auto* b = reinterpret_cast<const std::uint8_t*>(to);
    auto* blended = reinterpret_cast<std::uint8_t*>(target.data());
    const auto first = static_cast<std::uint16_t>(fullWeight - share);
    const auto second = static_cast<std::uint16_t>(share);
#pragma omp simd
    for (std::size_t index = 0; index < target.size_bytes(); ++index) {
        const auto sum = static_cast<std::uint16_t>(a[index] * first + b[index] * second);
        blended[index] = static_cast<std::uint8_t>(sum >> 8U);
    }
}

}  // namespace

void smoothEdges(Image& picture)
{
    const std::vector<std::uint8_t> greens = greensOf(picture);
    Edges(picture, greens, 1, picture.width).smooth();
    Edges(picture, greens, picture.width, 1).smooth();
}

void stretch(const Image& picture, Image& target)
{
    constexpr std::size_t rowsPerBand = 48;
    const std::vector<Between> columns = placesOf(picture.width, target.width);
    const std::vector<Between> rows = placesOf(picture.height, target.height);
    const std::size_t width = columns.size();

    // A band's own rows are widened first, and stay in the cache while they are blended.
    parallelForRuns(rows.size(), rowsPerBand, [&](std::size_t begin, std::size_t end) {
        const std::size_t top = rows[begin].first;
        std::vector<Rgba> widened((rows[end - 1].second + 1 - top) * width);
        const auto widenedRow = [&](std::size_t row) { return &widened[(row - top) * width]; };

        for (std::size_t row = top; row <= rows[end - 1].second; ++row) {
            stretchRow(&picture.pixels[row * static_cast<std::size_t>(picture.width)], columns, widenedRow(row));
        }
        for (std::size_t row = begin; row < end; ++row) {
            blendRows(widenedRow(rows[row].first), widenedRow(rows[row].second), rows[row].share,
                      std::span(target.pixels).subspan(row * width, width));
        }
    });
}

}  // namespace fellwalk
