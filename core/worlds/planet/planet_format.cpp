#include "core/worlds/planet/planet_format.h"

#include "core/storage/fields/structure_format.h"
#include "core/worlds/planet/planet_ground.h"
#include "core/worlds/planet/terrain_format.h"

namespace waywright {

namespace {

// The first piece holds the faces, and the others are the patches.

TerrainList terrainListOf(const LevelFile& file)
{
    TerrainList list{seaLevelOf(file.level),
                     {file.pieces.front().file, file.pieces.front().origin},
                     {},
                     file.groundOrigin};
    for (const GroundPiece& patch : std::span(file.pieces).subspan(1))
        list.patches.push_back({patch.file, patch.origin});
    return list;
}

void listPieces(const TerrainList& list, LevelFile& file)
{
    file.pieces = {{{}, list.faces.file, list.faces.origin}};
    for (const TerrainReference& patch : list.patches)
        file.pieces.push_back({{}, patch.file, patch.origin});
    file.groundOrigin = list.origin;
}

class PlanetFormat final : public LevelFormat {
public:
    [[nodiscard]] std::vector<std::string> ownKeys() const override
    {
        std::vector<std::string> keys{"sea_level", "terrain"};
        keys.insert(keys.end(), structureListNames.begin(), structureListNames.end());
        return keys;
    }

    void read(const Field& root, LevelFile& file) const override
    {
        file.level.structures = readStructures(root);
        const TerrainList list = readTerrainList(root);
        file.level.ground = planetGround({}, list.seaLevel);
        listPieces(list, file);
    }

    void writeHead(const LevelFile& file, Data& into) const override
    {
        into.add("sea_level", Data::ofNumber(seaLevelOf(file.level)));
    }

    void writeThings(const LevelFile& file, Data& into) const override
    {
        addStructures(into, file.level.structures);
    }

    void writeGround(const LevelFile& file, Data& into) const override
    {
        into.add("terrain", writeTerrainList(terrainListOf(file)));
    }

    Result<Level> load(const LevelFile& file, const SourceFolder& folder, Progress* progress,
                       std::vector<LostPiece>* lost) const override
    {
        std::map<std::size_t, Error> errors;
        const auto planet =
            loadTerrain(terrainListOf(file), folder, progress, lost != nullptr ? &errors : nullptr);
        for (auto error = errors.begin(); lost != nullptr && error != errors.end(); ++error)
            lost->push_back(
                {.file = file.pieces[error->first + 1].file, .error = error->second, .patch = error->first});
        return planet.map([&](const SharedPlanet& loaded) {
            Level level = file.level;
            level.ground = planetGround(loaded);
            return level;
        });
    }

    void store(LevelFile& file, const std::string& prefix, const LevelFile* earlier,
               GroundFiles& files) const override
    {
        const TerrainList earlierList = earlier != nullptr ? terrainListOf(*earlier) : TerrainList();
        listPieces(storeTerrain(planetIn(file.level), prefix + "terrain/",
                                earlier != nullptr ? planetIn(earlier->level).get() : nullptr, &earlierList,
                                files),
                   file);
    }

    [[nodiscard]] bool isBuiltOver(const LostPiece& piece, const Level& level,
                                   const Level& opened) const override
    {
        return !piece.patch || !planetIn(opened) ||
               !haveSamePatch(*planetIn(level), *planetIn(opened), *piece.patch);
    }

    void keepListed(const LostPiece& piece, bool isGivenUp, const std::string& prefix, LevelFile& file,
                    GroundFiles& files) const override
    {
        const std::size_t patch = piece.patch.value_or(0);
        std::string& name = file.pieces[patch + 1].file;
        auto guess = files.extract(name);
        name = isGivenUp ? prefix + "terrain/" + patchFileName(*planetIn(file.level), patch) : piece.file;
        if (isGivenUp && guess)
            files[name] = std::move(guess.mapped());
    }

    [[nodiscard]] std::vector<std::string> exportedFilesOf(const LevelFile& file) const override
    {
        std::vector<std::string> names;
        for (const GroundPiece& piece : file.pieces) {
            if (piece.file.ends_with(facesExtension) || piece.file.ends_with(patchExtension))
                names.push_back(piece.file);
        }
        return names;
    }
};

} // namespace

const LevelFormat& planetFormat()
{
    static const PlanetFormat format;
    return format;
}

} // namespace waywright
