#include "app/arguments.h"

#include "core/io/base/import.h"
#include "core/simulation/settings_table.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace fellwalk {
namespace {

constexpr auto options = std::to_array<Option>({
    {"random", "SEED", "A random terrain, from a whole number."},
    {"floor", "", "The endless floor."},
    {"add", "FILE", "Add a layer at its own coordinates, such as a model or a vector file. It may be repeated."},
    {"output", "FILE", "Where to write the result. -o is short for it."},
    {"json", "", "Print the result as JSON."},
    {"depth", "OUT.tif", "Also write each pixel's distance from the eye, in metres."},
    {"lens", "MM", "The focal length on a frame 36 mm wide, which sets the angle across the picture."},
    {"panorama", "DEG|sphere", "A level cylinder that spans so many degrees, or the whole sphere."},
    {"viewpoint", "NAME|all", "Look from one of the scene's viewpoints. With all, -o is a folder."},
    {"no-labels", "", "Leave out the names of the layers' points."},
    {"compass", "", "Add a strip of bearings along the top."},
    {"caption", "", "Add the place, eye height, heading, lens and time along the bottom."},
    {"tour", "", "Film a flight through the scene's viewpoints."},
    {"seconds", "S", "Speed the film up or slow it down to last this long."},
    {"script", "FILE", "The moves to make, as JSON."},
    {"fps", "N", "Frames a second. Unless given, a trace has 60 and a film 30."},
    {"route", "FILE", "A GPX, GeoJSON, CSV, KML, KMZ, IGC or mission file. A scene's first route unless given."},
    {"flight", "", "Fly the route's own heights, and report the clearance."},
    {"heights", "sea|takeoff|ground", "What a flight's heights are counted from, where its file does not say."},
    {"follow", "M", "Plan a flight along the route that keeps between this and --ceiling over the ground."},
    {"format", "litchi", "Write a .csv as a Litchi mission."},
    {"layer", "NAME", "Count only the objects of this layer."},
    {"part", "tip|hub", "The part of a turbine that must be in sight. The tip unless given."},
    {"pits", "", "Write 2 where the walker can get to, but not back from."},
    {"bounds", "X0,Y0,X1,Y1", "Export only what lies between two corners, in map coordinates."},
    {"samples", "WxH", "Resample to this many columns and rows, such as 1009x1009 for Unreal or 1025x1025 for Unity."},
    {"max-error", "M", "Simplify a mesh, but keep it within this height of the ground."},
    {"bare", "", "Export the terrain without its solid layers."},
    {"at-origin", "", "Put a mesh's middle at 0,0, and not at its map coordinates."},
    {"trace", "OUT.csv", "Write a row for each frame that is drawn."},
    {"quit", "", "Close the window at the script's end."},
    {"help", "", "Print this help. -h is short for it."},
    {"version", "", "Print the version."},
});

class Parser {
public:
    explicit Parser(std::span<const std::string> words) : m_rest(words) {}

    Arguments parse()
    {
        while (!m_rest.empty()) {
            const std::string word = take();
            if (word == "--") {
                m_arguments.words.insert(m_arguments.words.end(), m_rest.begin(), m_rest.end());
                break;
            }
            if (word.size() > 1 && word.starts_with('-')) {
                readFlag(word);
            } else {
                m_arguments.words.push_back(word);
            }
        }
        return m_arguments;
    }

private:
    std::string take()
    {
        const std::string& word = m_rest.front();
        m_rest = m_rest.subspan(1);
        return word;
    }

    static std::string longName(const std::string& flag)
    {
        if (flag == "-o" || flag == "-h") {
            return flag == "-o" ? "output" : "help";
        }
        return flag.starts_with("--") ? flag.substr(2) : "";
    }

    void readFlag(const std::string& word)
    {
        const std::size_t equals = word.find('=');
        const std::string flag = word.substr(0, equals);
        const std::string name = longName(flag);
        const std::optional<std::string> attached =
            equals == std::string::npos ? std::nullopt : std::optional(word.substr(equals + 1));

        const auto option = std::ranges::find(options, name, &Option::name);
        if (const Setting* setting = findSetting(name)) {
            addSetting(*setting, attached ? *attached : valueFor(*setting));
        } else if (option == options.end()) {
            throw UsageError("there is no flag called " + flag + ".");
        } else if (!option->form.empty()) {
            m_arguments.options[name] = attached ? *attached : valueFor(name, option->form);
            if (name == "add") {
                m_arguments.layers.push_back({{m_arguments.requiredPath(name), {}}, {}, {}});
            }
        } else if (attached) {
            throw UsageError(flag + " takes no value.");
        } else {
            m_arguments.options[name] = "";
        }
    }

    std::string valueFor(const Setting& setting)
    {
        if (setting.kind != SettingKind::Switch) {
            return valueFor(setting.name, setting.form);
        }
        const bool isGiven = !m_rest.empty() && std::ranges::count(setting.choices, m_rest.front()) > 0;
        return isGiven ? take() : "on";
    }

    std::string valueFor(std::string_view name, std::string_view form)
    {
        if (m_rest.empty() || m_rest.front().starts_with("--")) {
            throw UsageError("--" + std::string(name) + " needs a value: " + std::string(form) + ".");
        }
        return take();
    }

    void addSetting(const Setting& setting, const std::string& value)
    {
        try {
            Settings trial;
            setting.write(trial, value);
        } catch (const SettingError& error) {
            throw UsageError(std::string("--") + error.what());
        }
        m_arguments.settings.emplace_back(setting.name, value);
    }

    std::span<const std::string> m_rest;
    Arguments m_arguments;
};

std::uint64_t seedFrom(const Arguments& arguments)
{
    const std::string& text = arguments.options.at("random");
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error != std::errc() || end != text.data() + text.size()) {
        arguments.refuse("random", "a whole number that is not negative");
    }
    return seed;
}

}  // namespace

std::span<const Option> optionsTable()
{
    return options;
}

bool Arguments::sets(std::string_view setting) const
{
    return std::ranges::any_of(settings, [&](const auto& flag) { return flag.first == setting; });
}

std::optional<std::filesystem::path> Arguments::path(std::string_view option) const
{
    const auto found = options.find(option);
    return found == options.end() ? std::nullopt : std::optional(pathFromUtf8(found->second));
}

std::filesystem::path Arguments::requiredPath(std::string_view option) const
{
    const std::optional<std::filesystem::path> given = path(option);
    if (!given || given->empty()) {
        throw UsageError("this command needs " + (option == "output" ? "-o" : "--" + std::string(option)) + " FILE.");
    }
    return *given;
}

void Arguments::refuse(const std::string& option, const std::string& wanted) const
{
    throw UsageError("--" + option + " cannot be " + quote(options.at(option)) + ". It takes " + wanted + ".");
}

std::optional<Source> Arguments::source() const
{
    std::vector<Source> sources;
    if (!words.empty()) {
        sources.emplace_back(pathFromUtf8(words.front()));
    }
    if (has("random")) {
        sources.emplace_back(RandomSource{seedFrom(*this)});
    }
    if (has("floor")) {
        sources.emplace_back(FloorSource{});
    }

    if (sources.size() > 1) {
        throw UsageError("give one terrain: files, --random SEED or --floor.");
    }
    return sources.empty() ? std::nullopt : std::optional(sources.front());
}

MoreFiles Arguments::moreFiles() const
{
    if (words.size() < 2) {
        return {};
    }
    std::error_code error;
    if (words.front().find_first_of("./") == std::string::npos && !std::filesystem::exists(words.front(), error)) {
        throw UsageError("\"" + words.front() + "\" is not a command, a file or a folder.");
    }

    MoreFiles files;
    std::transform(words.begin() + 1, words.end(), std::back_inserter(files), pathFromUtf8);
    return files;
}

Arguments parseArguments(std::span<const std::string> words)
{
    return Parser(words).parse();
}

}  // namespace fellwalk
