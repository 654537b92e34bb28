#include "core/link/running_games.h"

#include "core/storage/files/disk.h"
#include "core/storage/yaml/field.h"
#include "core/storage/yaml/yaml_file.h"
#include "core/storage/yaml/yaml_writer.h"

#include <fstream>

namespace waywright {

Result<Path> runningGamesFolder()
{
    // Not the XDG folders: a launcher often gives a game other ones than the editor has.
    for (const auto& [variable, within] : {std::pair{"WAYWRIGHT_GAMES", ""},
                                           {"LOCALAPPDATA", "Waywright/games"},
                                           {"HOME", ".local/state/waywright/games"}}) {
        if (const Path folder = pathInEnvironment(variable); !folder.empty())
            return folder / within;
    }
    return failure({}, "there is no home folder for the game's token; name one in WAYWRIGHT_GAMES");
}

Result<void> writeRunningGame(const RunningGame& game)
{
    namespace fs = std::filesystem;
    // It is filled in a folder that nobody else can enter, so the token is never open to them.
    const Path workshop = Path(game.file).replace_extension("new");
    const Path staged = workshop / "game";
    try {
        fs::create_directories(workshop);
        fs::permissions(workshop, fs::perms::owner_all);
        std::ofstream(staged, std::ios::binary) << writeYaml(newDocument()
                                                                 .add("name", Data::ofText(game.name))
                                                                 .add("level", Data::ofText(game.level))
                                                                 .add("address", Data::ofText(game.address))
                                                                 .add("port", Data::ofNumber(game.port))
                                                                 .add("token", Data::ofText(game.token)));
        fs::permissions(staged, fs::perms::owner_read | fs::perms::owner_write);
        fs::rename(staged, game.file);
        fs::remove(workshop);
    } catch (const fs::filesystem_error& error) {
        return failureIn(game.file, "cannot write it: " + error.code().message());
    }
    return {};
}

Result<RunningGame> readRunningGame(const Path& file)
{
    return readYamlFile(file).and_then([&](const YamlFile& yaml) {
        return readFields(yaml.root, yaml.name, [&](const Field& root) {
            return RunningGame{root["name"].text(),
                               root["level"].text(),
                               root.required("address").text(),
                               root.required("port").integer(0, 1, 65535),
                               root.required("token").text(),
                               file};
        });
    });
}

std::vector<RunningGame> runningGames()
{
    std::vector<RunningGame> games;
    for (const Path& file : runningGamesFolder().map(yamlFilesIn).value_or(std::vector<Path>())) {
        std::error_code gone;
        const auto touched = std::filesystem::last_write_time(file, gone);
        if (gone)
            continue;
        const auto age = std::filesystem::file_time_type::clock::now() - touched;
        auto game = readRunningGame(file);
        if (game && age < 5 * RunningGame::pulse)
            games.push_back(std::move(*game));
        // An engine's Stop button kills the game. One that a debugger holds may still need its file.
        else if (game && age > std::chrono::weeks(1))
            std::filesystem::remove(file, gone);
    }
    std::ranges::stable_sort(games, {}, &RunningGame::name);
    return games;
}

} // namespace waywright
