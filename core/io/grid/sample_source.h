#pragma once

#include "core/io/grid/sample_grid.h"
#include "core/streaming/height_source.h"
#include "core/terrain/sample_windows.h"

namespace fellwalk {

/// A source of a grid's samples as its files have them: not yet scaled, and with their void markers still in them.
class SampleSource : public HeightSource {
public:
    /// All of them, in the order that is quickest.
    [[nodiscard]] virtual HeightTiles readAll(const Progress& progress) const;

    /// Whether any window costs as much as the whole, as in a PNG or in text.
    [[nodiscard]] virtual bool isReadWhole() const { return false; }

    /// The windows outside which there are no samples.
    [[nodiscard]] virtual std::vector<SampleWindow> parts() const { return {{{0, 0}, size()}}; }
};

class OpenFiles;
using SharedFiles = std::shared_ptr<OpenFiles>;

/// A grid whose header has been read.
struct GridFile : GridDescription {
    std::shared_ptr<const SampleSource> source;

    /// Any text that tells these samples from others that the same files and import choices could give.
    std::string reading;

    std::optional<RawShape> rawShape{};  ///< For a file with no header.
};

/// Refuses a size that is too small to be ground or too large to hold.
[[nodiscard]] SampleGrid readWholeGrid(const GridFile& file, const Import& import);

[[nodiscard]] std::size_t samplesIn(const glm::ivec2& count);

/// Nothing if they share no sample.
[[nodiscard]] std::optional<SampleWindow> overlapOf(const SampleWindow& first, const SampleWindow& second);

/// What `readOverview` is asked for, but exact, and found by reading every sample.
[[nodiscard]] std::vector<float> readThinned(const HeightSource& source, const SampleWindow& window, int level);

/// A rectangle of samples, row by row.
struct SamplePatch {
    glm::ivec2 count{};
    std::vector<float> values;

    [[nodiscard]] std::span<float> row(int index);
    [[nodiscard]] float at(int column, int row) const;

    /// The bilinear blend of the samples round a place that are not voids. Where the nearest is a void, it is that
    /// void. A place off the patch is taken to its edge.
    [[nodiscard]] float interpolate(double column, double row) const;
};

}  // namespace fellwalk
