#include "core/io/grid/sample_source.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// A megabyte of floats, in whole blocks of most tiled files.
constexpr int bulkWindowSide = 512;

}  // namespace

HeightTiles SampleSource::readAll(const Progress& progress) const
{
    HeightTiles samples(size().x, size().y);
    forEachSquare(size(), bulkWindowSide, "Reading", progress, [&](const SampleWindow& window) {
        SamplePatch patch{window.count, read(window)};
        for (int row = 0; row < window.count.y; ++row) {
            samples.write(window.first.x, window.first.y + row, patch.row(row));
        }
    });
    return samples;
}

SampleGrid readWholeGrid(const GridFile& file, const Import& import)
{
    const glm::ivec2 size = file.source->size();
    checkGridSize(static_cast<std::uint64_t>(size.x), static_cast<std::uint64_t>(size.y), import);
    return {file, file.source->readAll(import.progress)};
}

std::size_t samplesIn(const glm::ivec2& count)
{
    return static_cast<std::size_t>(count.x) * static_cast<std::size_t>(count.y);
}

std::optional<SampleWindow> overlapOf(const SampleWindow& first, const SampleWindow& second)
{
    const glm::ivec2 low = glm::max(first.first, second.first);
    const glm::ivec2 count = glm::min(first.first + first.count, second.first + second.count) - low;
    return count.x > 0 && count.y > 0 ? std::optional(SampleWindow{low, count}) : std::nullopt;
}

std::vector<float> readThinned(const HeightSource& source, const SampleWindow& window, int level)
{
    const auto placeOf = [&](const glm::ivec2& index) {
        return glm::min(window.first + (index << level), source.size() - 1);
    };

    SamplePatch thinned{window.count, std::vector<float>(samplesIn(window.count))};
    for (const SampleWindow& part :
         windowsOver({{0, 0}, window.count}, glm::ivec2(std::max(bulkWindowSide >> level, 1)))) {
        const glm::ivec2 first = placeOf(part.first);
        const glm::ivec2 count = placeOf(part.first + part.count - 1) - first + 1;
        const SamplePatch full{count, source.read({first, count})};
        for (int row = part.first.y; row < part.first.y + part.count.y; ++row) {
            for (int column = part.first.x; column < part.first.x + part.count.x; ++column) {
                const glm::ivec2 place = placeOf({column, row}) - first;
                thinned.row(row)[static_cast<std::size_t>(column)] = full.at(place.x, place.y);
            }
        }
    }
    return std::move(thinned.values);
}

std::span<float> SamplePatch::row(int index)
{
    return std::span(values).subspan(samplesIn({count.x, index}), static_cast<std::size_t>(count.x));
}

float SamplePatch::at(int column, int row) const
{
    return values[static_cast<std::size_t>(row) * static_cast<std::size_t>(count.x) + static_cast<std::size_t>(column)];
}

float SamplePatch::interpolate(double column, double row) const
{
    column = std::clamp(column, 0.0, count.x - 1.0);
    row = std::clamp(row, 0.0, count.y - 1.0);
    const auto west = static_cast<int>(column);
    const auto south = static_cast<int>(row);
    const double eastward = column - west;
    const double northward = row - south;

    const float nearest = at(eastward > 0.5 ? west + 1 : west, northward > 0.5 ? south + 1 : south);
    if (std::isnan(nearest)) {
        return nearest;
    }

    double sum = 0.0;
    double weights = 0.0;
    const auto include = [&](int x, int y, double weight) {
        if (const float value = weight > 0.0 ? at(x, y) : voidSample; !std::isnan(value)) {
            sum += weight * value;
            weights += weight;
        }
    };
    include(west, south, (1.0 - eastward) * (1.0 - northward));
    include(west + 1, south, eastward * (1.0 - northward));
    include(west, south + 1, (1.0 - eastward) * northward);
    include(west + 1, south + 1, eastward * northward);
    return static_cast<float>(sum / weights);
}

}  // namespace fellwalk
