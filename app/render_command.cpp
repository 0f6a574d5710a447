#include "app/commands.h"
#include "app/interruption.h"
#include "app/opened.h"
#include "app/picture_flags.h"
#include "core/io/base/import.h"
#include "core/io/base/output_file.h"
#include "core/support/text.h"
#include "ui/export/picture_files.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <iostream>

namespace fellwalk {
namespace {

bool wantsAllViewpoints(const Arguments& arguments)
{
    return arguments.has("viewpoint") && arguments.options.at("viewpoint") == "all";
}

std::optional<Panorama> panoramaFlag(const Arguments& arguments)
{
    if (!arguments.has("panorama")) {
        return std::nullopt;
    }
    if (arguments.has("lens")) {
        throw UsageError("--lens and --panorama both set the angle across the picture. Give one of them.");
    }

    const std::string& text = arguments.options.at("panorama");
    if (text == "sphere") {
        return Panorama{Panorama::Shape::Sphere};
    }
    const std::optional<double> degrees = parseNumber(text);
    if (!degrees || !Panorama::spans.contains(*degrees)) {
        throw UsageError("--panorama cannot be \"" + text + "\". It takes degrees from 1 to 360, or sphere.");
    }
    return Panorama{Panorama::Shape::Cylinder, *degrees};
}

void checkPictureNames(const Arguments& arguments)
{
    const std::filesystem::path output = arguments.requiredPath("output");
    const std::optional<std::filesystem::path> depth = arguments.path("depth");
    if (wantsAllViewpoints(arguments)) {
        if (depth || isPictureName(output)) {
            throw UsageError("--viewpoint all writes several pictures, so -o names a folder and there is no --depth.");
        }
    } else if (!isPictureName(output)) {
        throw UsageError("cannot write a picture called " + toUtf8(output) + ". End its name with .png, .jpg or .tif.");
    } else if (depth && std::filesystem::absolute(*depth).lexically_normal() ==
                            std::filesystem::absolute(output).lexically_normal()) {
        throw UsageError("-o and --depth name the same file.");
    }
}

void shapeForSphere(const Arguments& arguments, PixelSize& size)
{
    if (!arguments.sets("size")) {
        size = {size.width + size.width % 2, (size.width + 1) / 2};
    } else if (size.width != 2 * size.height) {
        std::cerr << "fellwalk: warning: photo viewers expect a sphere to be twice as wide as it is high.\n";
    }
}

std::span<const Viewpoint> chosenViewpoints(const Arguments& arguments, const OpenedScene& opened)
{
    const std::vector<Viewpoint>& all = opened.scene.viewpoints;
    if (all.empty()) {
        throw FileError(pathFromUtf8(opened.name()),
                        "it has no viewpoints. Add some in the window, and save the scene.");
    }
    if (wantsAllViewpoints(arguments)) {
        return all;
    }

    const std::string& name = arguments.options.at("viewpoint");
    if (const auto found = std::ranges::find(all, name, &Viewpoint::name); found != all.end()) {
        return {found, 1};
    }
    std::string known;
    for (const Viewpoint& viewpoint : all) {
        known += (known.empty() ? "" : ", ") + quote(viewpoint.name);
    }
    throw FileError(pathFromUtf8(opened.name()), "no viewpoint is called " + quote(name) + ". It has " + known + ".");
}

std::vector<std::filesystem::path> picturePaths(const Arguments& arguments, std::span<const NamedView> views)
{
    const std::filesystem::path output = arguments.requiredPath("output");
    if (!wantsAllViewpoints(arguments)) {
        return {output, arguments.path("depth").value_or(output)};
    }
    std::vector<std::string> names;
    std::ranges::transform(views, std::back_inserter(names), &NamedView::name);
    return viewPaths(names, output);
}

bool hasUsualLook(const Arguments& arguments)
{
    return !arguments.sets("quality") && !arguments.sets("shading") && !arguments.sets("scenery");
}

/// All that the pictures need but OpenGL. The request is for the first view.
struct Subject {
    PictureRequest request;
    std::vector<NamedView> views;
};

Subject subjectOf(const Arguments& arguments, const std::optional<Panorama>& panorama)
{
    OpenedScene opened = openAndWarn(arguments);
    if (panorama && panorama->shape == Panorama::Shape::Sphere) {
        shapeForSphere(arguments, opened.scene.settings.size);
    }
    fitLens(arguments, opened.scene.settings);

    std::vector<NamedView> views;
    if (arguments.has("viewpoint")) {
        views = viewsFrom(chosenViewpoints(arguments, opened), arguments, opened);
    } else {
        views.push_back(
            {opened.world->terrain()->name, startSimulation(opened, DefaultHeading::BestView, now()).snapshot()});
    }
    const std::vector<std::filesystem::path> inputs = opened.inputs();
    for (const std::filesystem::path& path : picturePaths(arguments, views)) {
        refuseToOverwrite(path, inputs);
    }

    PictureRequest request = pictureOf(arguments, opened, *views.front().view.world);
    request.panorama = panorama;
    request.snapshot = views.front().view;
    request.place = views.front().name;
    return {std::move(request), std::move(views)};
}

}  // namespace

void runRender(const Arguments& arguments)
{
    checkPictureNames(arguments);
    const std::optional<Panorama> panorama = panoramaFlag(arguments);
    static_cast<void>(lensFlag(arguments));

    std::future<Subject> loading = std::async(std::launch::async, subjectOf, std::cref(arguments), panorama);
    OffscreenRenderer renderer;
    PictureDrawer drawer(renderer);
    if (hasUsualLook(arguments) && loading.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) {
        renderer.prepareLandscape();
    }
    const Subject subject = loading.get();

    const std::filesystem::path output = arguments.requiredPath("output");
    const Interruption interruption;
    if (wantsAllViewpoints(arguments)) {
        saveViews(drawer, subject.request, subject.views, output, interruption.progress());
    } else {
        savePicture(drawer, subject.request, output, arguments.path("depth"), interruption.progress());
    }
}

}  // namespace fellwalk
