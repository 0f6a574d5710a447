#include "core/io/layers/make_layer.h"

#include "core/io/base/input_file.h"
#include "core/io/layers/layer_kinds.h"
#include "core/io/layers/shape_layer.h"
#include "core/support/text.h"

#include <algorithm>

namespace fellwalk {
namespace {

std::vector<std::string> sentencesOf(const std::vector<Remark>& remarks)
{
    std::vector<std::string> sentences(remarks.size());
    std::ranges::transform(remarks, sentences.begin(), &Remark::text);
    return sentences;
}

std::shared_ptr<const LoadedSource> readSource(const LayerSource& source, const Terrain& terrain,
                                               const Progress& progress)
{
    if (source.file.empty()) {
        return std::make_shared<LoadedSource>(LoadedSource{shapeLayerData(), "Built-in shape", {}, {}});
    }

    Import import{source.file, source.import, progress, {}};
    const LayerKind* kind = layerKindOf(source.file);
    if (kind == nullptr) {
        std::ignore = sizeOfFile(source.file);  // That it is missing matters more.
        std::string titles;
        for (const LayerKind& known : layerKinds()) {
            titles += (titles.empty() ? "" : ", ") + lowerCase(known.title);
        }
        import.refuse("this is not a kind of file that can be a layer. These can: " + titles + ".");
    }

    import.watch(source.file);
    std::shared_ptr<const LayerData> data = kind->read(import, terrain);
    const LoadReport& report = import.report;
    return std::make_shared<LoadedSource>(LoadedSource{
        std::move(data), report.format, {sentencesOf(report.assumptions), sentencesOf(report.warnings)}, report.files});
}

void checkPlacement(const LayerSpec& spec)
{
    const LayerPlacement& placement = spec.placement;
    const std::filesystem::path name = spec.source.file.empty() ? pathFromUtf8(spec.name()) : spec.source.file;
    if (placement.at.size() > Instances::most) {
        throw FileError(name, "it has over " + formatCount(Instances::most) + " places, which is the limit.");
    }
    for (const std::optional<double>& size : {placement.height, placement.hubHeight, placement.rotorDiameter}) {
        if (size && !(*size >= leastObjectHeight && *size <= mostObjectHeight)) {
            throw FileError(name, "a height or a diameter must be from " + formatNumber(leastObjectHeight) + " to " +
                                      formatRounded(mostObjectHeight, 0) + " m.");
        }
    }
}

/// Takes what `others` already have of the layer's source and placement.
void borrow(Layer& layer, std::span<const Layer> others)
{
    for (const Layer& other : others) {
        if (layer.content || !other.loaded || other.spec.source != layer.spec.source) {
            continue;
        }
        layer.loaded = other.loaded;
        if (other.spec.placement == layer.spec.placement) {
            layer.content = other.content;
            layer.remarks = other.remarks;
        }
    }
}

void complete(Layer& layer, const Terrain& terrain, const Progress& progress)
{
    if (layer.content) {
        return;
    }
    checkPlacement(layer.spec);
    blamingFile(layer.spec.source.file, [&] {
        if (!layer.loaded) {
            layer.loaded = readSource(layer.spec.source, terrain, progress);
        }
        layer.remarks = layer.loaded->remarks;
        layer.content = layer.loaded->data->place(layer.spec, terrain, layer.remarks, progress);
    });
}

}  // namespace

Layer makeLayer(LayerSpec spec, const Terrain& terrain, std::span<const Layer> others, const Progress& progress)
{
    Layer layer{std::move(spec), nullptr};
    borrow(layer, others);
    complete(layer, terrain, progress);
    return layer;
}

std::vector<Layer> makeLayers(std::span<const LayerSpec> specs, const Terrain& terrain, OnLayerFailure onFailure,
                              std::span<const Layer> others, const Progress& progress)
{
    std::vector<Layer> layers;
    for (const LayerSpec& spec : specs) {
        Layer layer{spec, nullptr};
        borrow(layer, others);
        borrow(layer, layers);
        try {
            complete(layer, terrain, progress);
        } catch (const FileError& error) {
            if (onFailure == OnLayerFailure::Throw) {
                throw;
            }
            layer.failure = error.what();
        }
        layers.push_back(std::move(layer));
    }
    return layers;
}

}  // namespace fellwalk
