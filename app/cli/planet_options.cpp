#include "app/cli/planet_options.h"

#include "core/base/text.h"
#include "core/formats/exchange/importers.h"
#include "core/formats/exchange/mesh_import.h"

#include <fmt/core.h>

namespace waywright {

Result<std::shared_ptr<const Planet>> openPlanet(const LevelOptions& options)
{
    const Path path = pathOf(options.path);
    if (const Importer* importer = importerFor(path);
        importer == nullptr || importer->kind != Importer::Kind::Mesh)
        return failureIn(path, "--kind planet needs a mesh: an .obj, .gltf or .glb file");
    auto globe = importGlobe(path);
    if (!globe)
        return failure(globe.error());
    if (options.importing.seaLevel > 0)
        return std::make_shared<const Planet>(std::move(*globe), options.importing.seaLevel);
    const auto [lowest, highest] = std::ranges::minmax(
        globe->vertices(), {}, [](const glm::dvec3& vertex) { return glm::length(vertex); });
    return failure({}, fmt::format("--kind planet needs --sea-level, the sea's distance from the centre; "
                                   "this ground lies from {} to {}",
                                   formatRounded(glm::length(lowest), 4),
                                   formatRounded(glm::length(highest), 4)));
}

Result<double> radiusOnPlanet(const SearchOptions& options)
{
    return ProjectSettings().findAgent(options.agent.empty() ? "point" : options.agent).map(&Agent::radius);
}

Result<glm::dvec3> parseDirection(std::string_view option, std::string_view text)
{
    const std::vector<std::string_view> parts = splitAt(text, ',');
    const auto latitude = parts.size() == 2 ? parseNumber(trimmed(parts[0])) : std::nullopt;
    const auto longitude = parts.size() == 2 ? parseNumber(trimmed(parts[1])) : std::nullopt;
    if (!latitude || !longitude || std::abs(*latitude) > 90)
        return failure({}, fmt::format("on a planet, {} needs latitude,longitude in degrees, with a latitude "
                                       "from -90 to 90, not '{}'",
                                       option, text));
    return directionAt({*latitude, std::fmod(*longitude, 360)});
}

} // namespace waywright
