#pragma once

#include "core/base/result.h"

#include <CLI/App.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include <functional>

namespace waywright {

using Json = nlohmann::ordered_json;

/// What a command found, for people and for scripts.
struct Report {
    std::string text;
    Json json;
    bool isYes = true; ///< False gives exit status 1.
};

struct Command {
    CLI::App* parser;
    std::function<Result<Report>()> run; ///< An error gives exit status 2.
};

Command addInfoCommand(CLI::App& app);
Command addImportCommand(CLI::App& app);
Command addPathCommand(CLI::App& app);
Command addBenchCommand(CLI::App& app);
Command addAuditCommand(CLI::App& app);
Command addTryCommand(CLI::App& app);
Command addCheckCommand(CLI::App& app);
Command addSimulateCommand(CLI::App& app);
Command addWhyCommand(CLI::App& app);
Command addQueryCommand(CLI::App& app);
Command addTestCommand(CLI::App& app);
Command addPlaytestCommand(CLI::App& app);
Command addSweepCommand(CLI::App& app);
Command addExportCommand(CLI::App& app);
Command addAttachCommand(CLI::App& app);

inline Json jsonOf(const glm::dvec3& point)
{
    return Json::array({point.x, point.y, point.z});
}

inline Json jsonOfFlat(const glm::dvec2& point)
{
    return Json::array({point.x, point.y});
}

inline Report reportNoPath(const std::string& reason, std::size_t expanded)
{
    return {
        "No path: " + reason + "\n", {{"found", false}, {"reason", reason}, {"expanded", expanded}}, false};
}

} // namespace waywright
