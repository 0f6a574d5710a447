#include "app/program.h"

#include "app/commands.h"
#include "app/help.h"
#include "core/io/base/output_file.h"
#include "core/io/documents/script_file.h"
#include "render/materials/texture_cache.h"
#include "ui/launch.h"

#include <QGuiApplication>
#include <QStandardPaths>

#include <algorithm>
#include <cstdlib>
#include <iostream>

namespace fellwalk {
namespace {

constexpr int wrongCall = 2;

/// Takes the command's name out of the arguments. With none, it is the window.
const Command& takeCommand(Arguments& arguments)
{
    const std::span<const Command> commands = commandsTable();
    const std::string first = arguments.words.empty() ? "" : arguments.words.front();
    const auto named = std::ranges::find(commands.subspan(1), first, &Command::name);
    if (named == commands.subspan(1).end()) {
        return commands.front();
    }
    arguments.words.erase(arguments.words.begin());
    return *named;
}

void checkOptions(const Command& command, const Arguments& arguments)
{
    for (const auto& [option, value] : arguments.options) {
        if (!takes(command, option)) {
            const std::string name = command.name.empty() ? "the window" : std::string(command.name);
            throw UsageError(std::string(name).append(" does not take --").append(option).append("."));
        }
    }
}

/// Qt aborts when it finds no display. This says so plainly instead, and ends as for any unusable input.
void explainFatalMessages()
{
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& message) {
            if (type == QtFatalMsg && message.contains("platform plugin")) {
                std::cerr << "fellwalk: cannot open a display. The window, render and film need one; on a server, use "
                             "xvfb-run.\n";
                std::_Exit(unusableInput);
            }
            usual(type, context, message);
        });
}

Launch launchFrom(const Arguments& arguments)
{
    if (arguments.has("quit") && !arguments.has("script")) {
        throw UsageError("--quit closes the window at a script's end, so it needs --script FILE.");
    }

    Launch launch{arguments.source(),      arguments.settings, std::nullopt,         arguments.has("quit"),
                  arguments.path("trace"), arguments.layers,   arguments.moreFiles()};
    std::vector<std::filesystem::path> inputs;
    std::ranges::transform(arguments.words, std::back_inserter(inputs), pathFromUtf8);
    for (const LayerSpec& layer : launch.layers) {
        inputs.push_back(layer.source.file);
    }
    if (const std::optional<std::filesystem::path> script = arguments.path("script")) {
        launch.script = readScript(*script);
        inputs.push_back(*script);
    }
    if (launch.trace) {
        refuseToOverwrite(*launch.trace, inputs);
    }
    return launch;
}

int run(Arguments arguments, char** argv)
{
    const Command& command = takeCommand(arguments);
    if (arguments.has("help") || arguments.has("version")) {
        std::cout << (arguments.has("help") ? helpFor(command) : "fellwalk " FELLWALK_VERSION "\n");
        return 0;
    }
    checkOptions(command, arguments);

    // Qt is shown the program's name alone, so that it takes none of our flags for its own.
    int argc = 1;
    if (command.draws) {
        explainFatalMessages();
        keepTexturesIn(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/fellwalk/textures");
    }
    if (command.run == nullptr) {
        return runWindow(argc, argv, launchFrom(arguments));
    }

    const std::unique_ptr<QCoreApplication> application =
        command.draws ? std::make_unique<QGuiApplication>(argc, argv) : std::make_unique<QCoreApplication>(argc, argv);
    command.run(arguments);
    if (!std::cout.flush()) {
        throw FileError("standard output", "the result could not be written.");
    }
    return 0;
}

}  // namespace

int runProgram(int argc, char** argv)
{
    std::ios::sync_with_stdio(false);
    try {
        return run(parseArguments(std::vector<std::string>(argv + 1, argv + argc)), argv);
    } catch (const UsageError& error) {
        std::cerr << "fellwalk: " << error.what() << "\nSee fellwalk --help.\n";
        return wrongCall;
    } catch (const std::bad_alloc&) {
        std::cerr << "fellwalk: there is not enough memory.\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
    return unusableInput;
}

}  // namespace fellwalk
