#include "app/commands.h"
#include "app/opened.h"
#include "app/result.h"
#include "core/io/base/import.h"
#include "core/io/export/engine_advice.h"
#include "core/simulation/settings_text.h"
#include "core/support/text.h"

#include <QJsonArray>

namespace fellwalk {
namespace {

GroundExport groundExportOf(const Arguments& arguments, GroundFormat format)
{
    GroundExport request{.isBare = arguments.has("bare"), .isAtOrigin = arguments.has("at-origin")};
    if (arguments.has("bounds")) {
        request.bounds = parseMapBounds(arguments.options.at("bounds"));
        if (!request.bounds) {
            arguments.refuse("bounds", "X0,Y0,X1,Y1: the map coordinates of two opposite corners");
        }
    }
    if (arguments.has("samples")) {
        request.samples = parseSamples(arguments.options.at("samples"));
        if (!request.samples) {
            arguments.refuse("samples", "WxH, such as 1025x1025, with at least 2 each way");
        }
    }
    if (arguments.has("max-error")) {
        request.maxError = parseNumber(arguments.options.at("max-error"));
        if (request.maxError.value_or(-1.0) < 0.0) {
            arguments.refuse("max-error", "metres, from 0 up");
        }
    }
    if (!isMesh(format) && (request.maxError || request.isAtOrigin)) {
        throw UsageError(
            "--max-error and --at-origin are for a mesh: .glb, .obj or .stl. A heightmap takes --samples.");
    }
    return request;
}

void addEngines(const ExportedGround& exported, Result& result)
{
    QJsonObject engines;
    for (const EngineAdvice& advice : adviceFor(exported)) {
        const EngineTerms& terms = termsOf(advice.scale.engine);
        QJsonObject fields;
        std::string line;
        for (const auto& [name, value] : advice.fields) {
            const std::optional<double> number = parseNumber(value);
            fields[QString::fromStdString(lowerCase(name)).replace(' ', '_')] =
                number ? QJsonValue(*number) : QString::fromStdString(value);
            line.append(line.empty() ? "" : "; ").append(name).append(" ").append(value);
        }
        result.say(terms.title, line);

        QJsonArray cautions;
        for (const std::string& caution : advice.cautions) {
            cautions.append(QString::fromStdString(caution));
            result.say("  but", caution);
        }
        fields["cautions"] = cautions;
        engines[QString::fromUtf8(terms.name)] = fields;
    }
    result.set("engines", engines);
}

Result resultOfExport(const ExportedGround& exported)
{
    Result result;
    if (isMesh(exported.format)) {
        result.set("triangles", static_cast<qint64>(exported.triangles));
        result.say("Triangles", formatCount(exported.triangles));
        result.set("origin", QJsonArray{exported.origin.x, exported.origin.y});
        result.say("Origin", formatRounded(exported.origin.x, 8) + "," + formatRounded(exported.origin.y, 8));
        return result;
    }

    const auto& [cell, range] = exported.scale;
    result.set("samples", QJsonArray{exported.samples.x, exported.samples.y});
    result.say("Samples", format(PixelSize{exported.samples.x, exported.samples.y}));
    result.set("cell_size_m", QJsonArray{cell.x, cell.y});
    result.say("Cell size", formatRounded(cell.x, 5) + " by " + formatRounded(cell.y, 5) + " m");
    result.set("height_range_m", QJsonArray{range.low, range.high});
    if (const std::string flags = reopeningFlags(exported); !flags.empty()) {
        result.say("Black to white", formatRounded(range.low, 5) + " to " + formatRounded(range.high, 5) + " m");
        result.say("Fellwalk", flags);
    }
    addEngines(exported, result);
    return result;
}

}  // namespace

void runExport(const Arguments& arguments)
{
    const std::filesystem::path output = arguments.requiredPath("output");
    const std::optional<GroundFormat> format = groundFormatOf(output);
    if (!format) {
        throw UsageError("cannot export to " + toUtf8(output) +
                         ". End its name with .tif, .png, .r16, .exr, .glb, .obj or .stl.");
    }
    const GroundExport request = groundExportOf(arguments, *format);
    const OpenedScene opened = openAndWarn(arguments);
    ExportedGround exported = exportGround(*opened.world, request, output, opened.inputs());
    if (opened.world->hasSolidLayers() && !request.isBare) {
        exported.warnings.emplace_back("The solid layers are part of it. To leave them out, use --bare.");
    }

    Result result = resultOfExport(exported);
    result.warn(toUtf8(output), exported.warnings);
    result.print(arguments.has("json"));
}

}  // namespace fellwalk
