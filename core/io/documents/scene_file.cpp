#include "core/io/documents/scene_file.h"

#include "core/io/base/import.h"
#include "core/io/documents/geojson.h"
#include "core/io/documents/json_file.h"
#include "core/io/documents/layer_json.h"
#include "core/io/documents/route_file.h"
#include "core/simulation/settings_table.h"
#include "core/simulation/settings_text.h"
#include "core/support/text.h"

#include <QJsonArray>

#include <algorithm>

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

constexpr int sceneVersion = 2;

QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::string inQuotes(std::string_view name)
{
    return std::string(1, '"').append(name) + '"';
}

/// With links followed, so that ".." leads where the system takes it.
fs::path folderOf(const fs::path& scene)
{
    std::error_code error;
    const fs::path folder = fs::weakly_canonical(fs::absolute(scene), error).parent_path();
    return error ? fs::absolute(scene).parent_path() : folder;
}

bool isKeptBy(const Viewpoint& viewpoint, const Setting& setting)
{
    return setting.group == SettingGroup::Place || setting.name == "mode" ||
           (setting.name == "eye-height" && viewpoint.eyeHeight) || (setting.name == "fov" && viewpoint.fov) ||
           (setting.name == "time" && viewpoint.time);
}

class SceneWriter {
public:
    explicit SceneWriter(const fs::path& path) : m_folder(folderOf(path)) {}

    [[nodiscard]] QJsonObject write(const Scene& scene) const
    {
        QJsonObject settings;
        for (const Setting& setting : settingsTable()) {
            settings[toQt(setting.name)] = value(setting, scene.settings);
        }

        QJsonArray viewpoints;
        for (const Viewpoint& viewpoint : scene.viewpoints) {
            viewpoints.append(write(viewpoint));
        }

        QJsonArray routes;
        for (const Route& route : scene.routes) {
            routes.append(write(route));
        }

        QJsonObject object{{"version", sceneVersion},
                           {"terrain", write(scene.source, scene.moreFiles)},
                           {"settings", settings},
                           {"viewpoints", viewpoints},
                           {"routes", routes}};
        QJsonArray layers;
        for (LayerSpec layer : scene.layers) {
            if (!layer.source.file.empty()) {
                layer.source.file = relative(layer.source.file).toStdU16String();
            }
            layers.append(toJson(layer));
        }
        object["layers"] = layers;
        if (scene.viewshed) {
            object["viewshed"] =
                QJsonObject{{"at", toQt(format(scene.viewshed->at))}, {"above", scene.viewshed->above}};
        }
        return object;
    }

private:
    [[nodiscard]] QString relative(const fs::path& file) const
    {
        std::error_code error;
        const fs::path folder = fs::proximate(fs::absolute(file).parent_path(), m_folder, error);
        const fs::path path = error ? fs::absolute(file) : (folder / file.filename()).lexically_normal();
        return QString::fromStdU16String(path.generic_u16string());
    }

    [[nodiscard]] QJsonValue value(const Setting& setting, const Settings& settings) const
    {
        const std::string text = setting.read(settings);
        const bool isNumeric = setting.kind == SettingKind::Number || setting.kind == SettingKind::Integer;
        if (isNumeric && text != setting.unset) {
            return *parseNumber(text);
        }
        if (setting.kind == SettingKind::Switch) {
            return text == "on";
        }
        return setting.kind == SettingKind::File && !text.empty() ? relative(pathFromUtf8(text)) : toQt(text);
    }

    [[nodiscard]] QJsonObject write(const Source& source, const MoreFiles& moreFiles) const
    {
        if (const auto* random = std::get_if<RandomSource>(&source)) {
            return {{"random", QString::number(random->seed)}};  // as text, since a JSON number holds only 53 bits
        }
        if (const auto* file = std::get_if<fs::path>(&source)) {
            QJsonArray files{relative(*file)};
            for (const fs::path& other : moreFiles) {
                files.append(relative(other));
            }
            return moreFiles.empty() ? QJsonObject{{"file", files.first()}} : QJsonObject{{"files", files}};
        }
        return {{"floor", true}};
    }

    [[nodiscard]] QJsonObject write(const Viewpoint& viewpoint) const
    {
        Settings settings = settingsAt(viewpoint, {});
        settings.fov = viewpoint.fov.value_or(settings.fov);

        QJsonObject object{{"name", toQt(viewpoint.name)}};
        for (const Setting& setting : settingsTable()) {
            if (isKeptBy(viewpoint, setting)) {
                object[toQt(setting.name)] = value(setting, settings);
            }
        }
        if (viewpoint.lens) {
            object["lens"] = *viewpoint.lens;
        }
        return object;
    }

    [[nodiscard]] static QJsonObject write(const Route& route)
    {
        QJsonArray tracks;
        for (const Track& track : route.tracks) {
            QJsonArray positions;
            for (const Waypoint& waypoint : track) {
                positions.append(toPosition(waypoint));
            }
            tracks.append(positions);
        }
        QJsonObject object{
            {"name", toQt(route.name)}, {"flight", route.isFlight}, {"visible", route.isVisible}, {"tracks", tracks}};
        if (route.colour) {
            object["colour"] = toJson(*route.colour);
        }
        if (route.home) {
            object["home"] = toPosition({*route.home, std::nullopt});
        }
        if (!route.omissions.empty()) {
            QJsonArray omissions;
            std::ranges::transform(route.omissions, std::back_inserter(omissions), QString::fromStdString);
            object["omissions"] = omissions;
        }
        return object;
    }

    fs::path m_folder;
};

class SceneReader {
public:
    explicit SceneReader(const fs::path& path) : m_path(path), m_folder(folderOf(path)) {}

    [[nodiscard]] Scene read(const QJsonObject& object) const
    {
        Scene scene{source(object["terrain"].toObject()), settings(object["settings"]), {}, {}};
        if (const MoreFiles all = files(object["terrain"].toObject()); !all.empty()) {
            scene.moreFiles.assign(all.begin() + 1, all.end());
        }
        for (const auto& entry : list(object["viewpoints"], "viewpoints")) {
            scene.viewpoints.push_back(viewpoint(entry));
        }
        for (const auto& entry : list(object["routes"], "routes")) {
            scene.routes.push_back(route(entry));
        }
        if (object.contains("viewshed")) {
            scene.viewshed = observer(object["viewshed"]);
        }
        for (const auto& entry : list(object["layers"], "layers")) {
            scene.layers.push_back(layer(entry, scene.layers.size() + 1));
        }
        return scene;
    }

private:
    void require(bool condition, const std::string& otherwise) const
    {
        if (!condition) {
            throw FileError(m_path, "the scene is damaged: " + otherwise);
        }
    }

    [[nodiscard]] QJsonArray list(const QJsonValue& value, const std::string& name) const
    {
        require(value.isArray() || value.isUndefined(), inQuotes(name) + " should be a list.");
        return value.toArray();
    }

    [[nodiscard]] fs::path absolute(const QString& path) const
    {
        return (m_folder / fs::path(path.toStdU16String())).lexically_normal();
    }

    [[nodiscard]] MoreFiles files(const QJsonObject& terrain) const
    {
        MoreFiles paths;
        for (const auto& entry : list(terrain["files"], "files")) {
            require(!entry.toString().isEmpty(), R"("files" should be a list of paths.)");
            paths.push_back(absolute(entry.toString()));
        }
        require(paths.empty() || !terrain.contains("file"), R"("terrain" should give "file" or "files", not both.)");
        return paths;
    }

    [[nodiscard]] Source source(const QJsonObject& terrain) const
    {
        if (!terrain["file"].toString().isEmpty()) {
            return absolute(terrain["file"].toString());
        }
        if (const MoreFiles all = files(terrain); !all.empty()) {
            return all.front();
        }
        if (terrain["floor"].toBool()) {
            return FloorSource{};
        }

        bool isSeed = false;
        const std::uint64_t seed = terrain["random"].toVariant().toString().toULongLong(&isSeed);
        require(isSeed, R"("terrain" should give a "file", "files", a "random" seed or "floor".)");
        return RandomSource{seed};
    }

    [[nodiscard]] std::string text(const Setting& setting, const QJsonValue& value) const
    {
        if (value.isBool()) {
            return value.toBool() ? "on" : "off";
        }
        if (value.isDouble()) {
            return formatNumber(value.toDouble());
        }
        require(value.isString(), inQuotes(setting.name) + " should be a number, a string, true or false.");
        const bool isPath = setting.kind == SettingKind::File && !value.toString().isEmpty();
        return isPath ? toUtf8(absolute(value.toString())) : value.toString().toStdString();
    }

    [[nodiscard]] Settings settings(const QJsonValue& value) const
    {
        require(value.isObject() || value.isUndefined(), "\"settings\" should be an object.");
        const QJsonObject object = value.toObject();

        Settings settings;
        for (const QString& key : object.keys()) {
            const Setting* setting = findSetting(key.toStdString());
            if (setting == nullptr) {
                throw FileError(m_path, "there is no setting called " + inQuotes(key.toStdString()) +
                                            ". The scene is damaged, or needs a newer Fellwalk.");
            }
            try {
                setting->write(settings, text(*setting, object[key]));
            } catch (const SettingError& error) {
                require(false, error.what());
            }
        }
        return settings;
    }

    [[nodiscard]] Viewpoint viewpoint(const QJsonValue& value) const
    {
        QJsonObject object = value.toObject();
        const QJsonValue name = object.take("name");
        require(name.isString(), "a viewpoint has no name.");

        const QJsonValue lens = object.take("lens");
        require(lens.isUndefined() || lensRange.contains(lens.toDouble()),
                "a viewpoint's \"lens\" should be a number from " + formatNumber(lensRange.low) + " to " +
                    formatNumber(lensRange.high) + ".");

        const Settings given = settings(object);
        const auto ifGiven = [&](const char* key, const auto& kept) {
            return object.contains(key) ? std::optional(kept) : std::nullopt;
        };
        return {name.toString().toStdString(),
                given.mode,
                given.placement,
                ifGiven("eye-height", given.eyeHeight),
                ifGiven("fov", given.fov),
                lens.isUndefined() ? std::nullopt : std::optional(lens.toDouble()),
                ifGiven("time", given.time)};
    }

    [[nodiscard]] Observer observer(const QJsonValue& value) const
    {
        const Placement eye = settings(value.toObject()).placement;
        require(eye.at && eye.above, R"("viewshed" should give "at" and "above".)");
        return {*eye.at, *eye.above};
    }

    [[nodiscard]] LayerSpec layer(const QJsonValue& value, std::size_t number) const
    {
        try {
            LayerSpec layer = layerFromJson(value);
            if (!layer.source.file.empty()) {
                layer.source.file = absolute(value["file"].toString());
            }
            return layer;
        } catch (const SettingError& error) {
            throw FileError(m_path, "layer " + std::to_string(number) + ": " + error.what());
        }
    }

    [[nodiscard]] Route route(const QJsonValue& value) const
    {
        require(value["name"].isString() && value["tracks"].isArray(), "a route has no name or no tracks.");
        Route route{value["name"].toString().toStdString(), {}, value["flight"].toBool()};
        route.isVisible = value["visible"].toBool(true);
        try {
            route.colour = colourFromJson(value["colour"]);
        } catch (const SettingError& error) {
            require(false, std::string("a route's ") + error.what());
        }

        if (!value["home"].isUndefined()) {
            const std::optional<Waypoint> home = fromPosition(value["home"]);
            require(home && isMeasurable(*home), "the home of " + inQuotes(route.name) + " is not a real position.");
            route.home = home->point;
        }
        for (const auto& omission : list(value["omissions"], "omissions")) {
            route.omissions.push_back(omission.toString().toStdString());
        }

        for (const auto& positions : value["tracks"].toArray()) {
            Track& track = route.tracks.emplace_back();
            for (const auto& position : list(positions, "tracks")) {
                const std::optional<Waypoint> waypoint = fromPosition(position);
                require(waypoint && isMeasurable(*waypoint),
                        "a waypoint of " + inQuotes(route.name) + " is not a real position.");
                track.push_back(*waypoint);
            }
        }
        require(!route.isFlight || hasHeights(route), "the flight " + inQuotes(route.name) + " lacks heights.");
        return route;
    }

    fs::path m_path;
    fs::path m_folder;
};

}  // namespace

bool isSceneFile(const fs::path& path)
{
    return extensionOf(path) == ".fellwalk";
}

Scene readScene(const fs::path& path)
{
    const QJsonObject object = readJsonObject(path);
    checkVersion(object, sceneVersion, "scene", path);
    return SceneReader(path).read(object);
}

void writeScene(const Scene& scene, const fs::path& path)
{
    writeJsonObject(SceneWriter(path).write(scene), path);
}

}  // namespace fellwalk
