#include "app/commands.h"
#include "app/heights_flag.h"
#include "app/interruption.h"
#include "app/opened.h"
#include "app/picture_flags.h"
#include "app/result.h"
#include "core/io/base/output_file.h"
#include "core/io/documents/route_file.h"
#include "core/io/documents/script_file.h"
#include "core/io/media/ffmpeg.h"
#include "core/simulation/settings_text.h"
#include "core/support/text.h"
#include "ui/export/picture_files.h"

#include <algorithm>
#include <future>

namespace fellwalk {
namespace {

FilmHeader filmHeaderOf(const Arguments& arguments)
{
    const std::filesystem::path output = arguments.requiredPath("output");
    const std::optional<FilmFormat> kind = filmFormatOf(output);
    if (!kind) {
        throw UsageError("cannot write a film called " + toUtf8(output) +
                         ". End its name with .mp4 or .webm, or with a slash for a folder of PNG frames.");
    }
    const std::array sources{"script", "route", "tour"};
    if (std::ranges::count_if(sources, [&](const char* source) { return arguments.has(source); }) != 1) {
        throw UsageError("a film needs one of --script FILE, --route FILE and --tour.");
    }
    if ((arguments.has("flight") || heightsFlag(arguments)) && !arguments.has("route")) {
        throw UsageError("--flight and --heights fly a route's own heights, so they need --route FILE.");
    }

    FilmHeader header{*kind, {}};
    header.rate = numberFlag(arguments, "fps", filmRates).value_or(header.rate);
    if (header.format != FilmFormat::Frames) {
        requireFfmpeg(output);
    }
    return header;
}

void shapeForFilm(FilmFormat kind, PixelSize& size)
{
    if (std::max(size.width, size.height) > largestFilm) {
        throw UsageError("a film can be up to " + formatCount(largestFilm) + " pixels a side. Give a smaller --size.");
    }
    if (const PixelSize playable = playableSize(size, kind); playable != size) {
        printWarning("fellwalk", "players need even sides, so the film is " + format(playable) + ".");
        size = playable;
    }
}

Route routeToFilm(const Arguments& arguments, const OpenedScene& opened)
{
    const std::filesystem::path path = arguments.requiredPath("route");
    LoadedRoute loaded = loadRoute(path, *opened.world->terrain(), heightsFlag(arguments));
    for (const std::string& sentence : loaded.report.warnings) {
        printWarning(toUtf8(path), sentence);
    }
    loaded.route.isFlight = loaded.route.isFlight || arguments.has("flight") || arguments.has("heights");
    if (loaded.route.isFlight && !hasHeights(loaded.route)) {
        throw FileError(path, "a flight needs a height at every waypoint. Add them, or leave out --flight.");
    }
    return loaded.route;
}

Film chosenFilm(const Arguments& arguments, const OpenedScene& opened, std::optional<double> seconds)
{
    if (arguments.has("tour")) {
        return filmOfTour(viewsFrom(opened.scene.viewpoints, arguments, opened));
    }
    Simulation simulation = startSimulation(opened, DefaultHeading::North, now());
    if (arguments.has("route")) {
        return filmOfRoute(std::move(simulation), routeToFilm(arguments, opened), seconds);
    }
    return filmOfScript(std::move(simulation), readScript(arguments.requiredPath("script")));
}

/// All that a film needs but OpenGL.
struct FilmSubject {
    Film film;
    PictureRequest request;
    FilmHeader header;
};

FilmSubject filmSubjectOf(const Arguments& arguments, FilmHeader header, std::optional<double> seconds)
{
    OpenedScene opened = openAndWarn(arguments);
    shapeForFilm(header.format, opened.scene.settings.size);
    header.size = opened.scene.settings.size;
    fitLens(arguments, opened.scene.settings);

    const std::filesystem::path source =
        arguments.path("script").value_or(arguments.path("route").value_or(pathFromUtf8(opened.name())));
    std::vector<std::filesystem::path> inputs = opened.inputs();
    inputs.push_back(source);
    for (const std::filesystem::path& path : replacedByFilm(arguments.requiredPath("output"), header.format)) {
        refuseToOverwrite(path, inputs);
    }

    try {
        Film film = retimed(chosenFilm(arguments, opened, seconds), seconds);
        static_cast<void>(frameCount(film, header.rate));
        for (const std::string& sentence : film.warnings) {
            printWarning(toUtf8(source), sentence);
        }
        PictureRequest request = pictureOf(arguments, opened, *film.frameAt(0.0).world);
        return {std::move(film), std::move(request), header};
    } catch (const FilmError& error) {
        throw FileError(source, error.what());
    }
}

}  // namespace

void runFilm(const Arguments& arguments)
{
    const std::optional<double> seconds = numberFlag(arguments, "seconds", filmLengths);
    static_cast<void>(lensFlag(arguments));
    const FilmHeader header = filmHeaderOf(arguments);

    std::future<FilmSubject> loading =
        std::async(std::launch::async, filmSubjectOf, std::cref(arguments), header, seconds);
    OffscreenRenderer renderer;
    PictureDrawer drawer(renderer);
    FilmSubject subject = loading.get();

    const Interruption interruption;
    saveFilm(drawer, subject.request, subject.film, subject.header, arguments.requiredPath("output"),
             interruption.progress());
}

}  // namespace fellwalk
