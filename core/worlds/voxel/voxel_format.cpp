#include "core/worlds/voxel/voxel_format.h"

#include "core/base/named.h"
#include "core/storage/fields/value_format.h"
#include "core/storage/folders/file_names.h"
#include "core/worlds/voxel/chunk_format.h"
#include "core/worlds/voxel/navigation_format.h"
#include "core/worlds/voxel/scenery_format.h"

#include <algorithm>
#include <fmt/core.h>

namespace waywright {

namespace {

/// Null unless it is a later shade of another.
const Material* firstShadeOf(const Material& material, const Materials& materials)
{
    return familyNameOf(material) != material.name ? findNamed(materials, familyNameOf(material)) : nullptr;
}

Materials readMaterials(const Field& map)
{
    Materials materials;
    for (const Field& entry : map.entries()) {
        entry.allowKeys({"id", "color", "walkable", "cost", "properties"});
        const auto id = static_cast<MaterialId>(entry.required("id").integer(1, 1, mostMaterials));
        if (const Material* other = findMaterial(materials, id))
            entry["id"].fail(fmt::format("'{}' already has the id {}", other->name, id));
        materials.push_back({entry.key(), id, readColor(entry["color"], Material().color),
                             entry["walkable"].boolean(true),
                             entry["cost"].number(1, Material::lowestCost, Material::highestCost),
                             readProperties(entry), entry.keyOrigin()});
    }
    for (Material& shade : materials) {
        if (const Material* first = firstShadeOf(shade, materials)) {
            const Field entry = map[shade.name];
            shade.walkable = entry.has("walkable") ? shade.walkable : first->walkable;
            shade.cost = entry.has("cost") ? shade.cost : first->cost;
        }
    }
    return materials;
}

std::vector<GroundPiece> readChunkList(const Field& list)
{
    std::vector<GroundPiece> chunks;
    std::map<ChunkCoord, int> lines;
    for (const Field& item : list.items()) {
        item.allowKeys({"at", "file"});
        const glm::dvec3 at = item.required("at").point();
        if (at != glm::floor(at) || !VoxelMap::limits.contains(cellAt(at * double{Chunk::side})))
            item["at"].fail(fmt::format("a chunk's place is three whole numbers from {} to {}",
                                        VoxelMap::limits.min.x / Chunk::side,
                                        VoxelMap::limits.max.x / Chunk::side - 1));
        const GroundPiece& chunk = chunks.emplace_back(
            GroundPiece{ChunkCoord().moved(cellAt(at)), item.required("file").text(), item["file"].origin()});
        if (!staysInside(chunk.file))
            item["file"].fail("a chunk's file must be inside the level's folder, named with '/' and no '..'");
        if (const auto [first, isNew] = lines.try_emplace(chunk.coord, item.origin().line); !isNew)
            item["at"].fail(
                fmt::format("the chunk on line {} is at the same place; keep one of the two", first->second));
    }
    std::ranges::sort(chunks, {}, &GroundPiece::coord);
    return chunks;
}

/// With `isBrief`, a shade leaves out what it shares, so that one line sets the cost of them all.
Data writeMaterials(const Materials& materials, bool isBrief)
{
    Data map = Data::map();
    for (const Material& material : materials) {
        const Material* first = firstShadeOf(material, materials);
        const auto isOwn = [&](auto member) {
            return !isBrief || !first || first->*member != material.*member;
        };
        Data entry =
            Data::map().add("id", Data::ofNumber(material.id)).add("color", writeColor(material.color));
        if (isOwn(&Material::walkable))
            entry.add("walkable", Data::ofBoolean(material.walkable));
        if (isOwn(&Material::cost))
            entry.add("cost", Data::ofNumber(material.cost));
        entry.addUnlessEmpty("properties", material.properties);
        map.add(material.name, std::move(entry));
    }
    return map;
}

/// Each `at` line stays the same, so git merges changes to neighbouring chunks.
Data writeChunkList(const std::vector<GroundPiece>& pieces, const Data& blankItem)
{
    Data chunks = Data::list();
    for (const GroundPiece& chunk : pieces) {
        chunks.append(Data(blankItem)
                          .add("at", dataOfPoint({chunk.coord.x, chunk.coord.y, chunk.coord.z}))
                          .add("file", Data::ofText(chunk.file)));
    }
    return chunks;
}

Result<ChunkPtr> loadChunk(const GroundPiece& piece, const SourceFolder& folder)
{
    return folder.read(piece.file, largestChunkFile).and_then([&](const std::string& bytes) {
        return decodeChunk(bytes, textOf(folder.pathTo(piece.file)));
    });
}

const GroundPiece* pieceAt(const std::vector<GroundPiece>& pieces, const ChunkCoord& coord)
{
    const auto found = std::ranges::lower_bound(pieces, coord, {}, &GroundPiece::coord);
    return found != pieces.end() && found->coord == coord ? &*found : nullptr;
}

/// Where one cannot be read, what the level has there counts as the designer's, and so is never dropped.
VoxelMap loadImportedChunks(const LevelFile& file, const VoxelMap& current, const SourceFolder& folder)
{
    std::vector<VoxelMap::Entry> entries;
    for (const GroundPiece& piece : file.importedPieces) {
        const GroundPiece* own = pieceAt(file.pieces, piece.coord);
        if (const ChunkPtr chunk = own != nullptr && own->file == piece.file
                                       ? current.index().find(piece.coord)
                                       : loadChunk(piece, folder).value_or(nullptr))
            entries.push_back({piece.coord, chunk});
    }
    return VoxelMap(std::move(entries));
}

/// The file in which `earlier` has that very chunk; or null.
const GroundPiece* storedIn(const LevelFile& earlier, const VoxelMap::Entry& entry)
{
    if (earlier.level.voxels.chunkAt(entry.coord) == entry.chunk.get())
        return pieceAt(earlier.pieces, entry.coord);
    const std::optional<LevelSource>& source = earlier.level.source;
    return source && source->voxels.chunkAt(entry.coord) == entry.chunk.get()
               ? pieceAt(earlier.importedPieces, entry.coord)
               : nullptr;
}

class VoxelFormat final : public LevelFormat {
public:
    [[nodiscard]] std::vector<std::string> ownKeys() const override
    {
        return {"voxel_size", "materials", "props", "links",  "seeds",
                "navmesh",    "airspace",  "plans", "chunks", "imported_chunks"};
    }

    void read(const Field& root, LevelFile& file) const override
    {
        Level& level = file.level;
        level.scale.size = root["voxel_size"].number(1, VoxelScale::finest, VoxelScale::coarsest);
        level.materials = readMaterials(root["materials"]);
        level.props = readProps(root["props"]);
        level.links = readLinks(root["links"]);
        level.seeds = readSeeds(root["seeds"]);
        level.navmesh = readMeshSettings(root["navmesh"]);
        if (const Field airspace = root["airspace"]; !airspace.isEmpty()) {
            airspace.allowKeys({"from", "to"});
            const auto cornerAt = [&](std::string_view key) {
                return cellAt(readPointWithin(airspace.required(key), {}, VoxelMap::limits.min.x,
                                              VoxelMap::limits.max.x));
            };
            level.airspace = CellBox::spanning(cornerAt("from"), cornerAt("to"));
        }
        level.plans = readPlans(root["plans"]);
        file.pieces = readChunkList(root["chunks"]);
        file.importedPieces = readChunkList(root["imported_chunks"]);
    }

    void writeHead(const LevelFile& file, Data& into) const override
    {
        if (file.level.scale.size != 1)
            into.add("voxel_size", Data::ofNumber(file.level.scale.size));
        into.add("materials", writeMaterials(file.level.materials, file.level.source.has_value()));
    }

    void writeThings(const LevelFile& file, Data& into) const override
    {
        const Level& level = file.level;
        into.addUnlessEmpty("props", writeProps(level.props))
            .addUnlessEmpty("links", writeLinks(level.links))
            .addUnlessEmpty("seeds", writeSeeds(level.seeds))
            .addUnlessEmpty("navmesh", writeMeshSettings(level.navmesh))
            .addUnlessEmpty("plans", writePlans(level.plans));
        if (const auto& airspace = level.airspace)
            into.add("airspace", Data::flowMap()
                                     .add("from", dataOfPoint(airspace->min))
                                     .add("to", dataOfPoint(airspace->max - 1)));
    }

    void writeGround(const LevelFile& file, Data& into) const override
    {
        into.add("chunks", writeChunkList(file.pieces, Data::map()))
            .addUnlessEmpty("imported_chunks", writeChunkList(file.importedPieces, Data::flowMap()));
    }

    Result<Level> load(const LevelFile& file, const SourceFolder& folder, Progress* progress,
                       std::vector<LostPiece>* lost) const override
    {
        MaterialFilter undeclared = onlySolid;
        for (const Material& material : file.level.materials)
            undeclared.reset(material.id);

        std::vector<VoxelMap::Entry> entries;
        for (const GroundPiece& reference : file.pieces) {
            if (!proceed(progress, entries.size(), file.pieces.size()))
                return failure({}, "cancelled");
            const auto chunk = loadChunk(reference, folder);
            if (!chunk && lost == nullptr)
                return failure(reference.origin, chunk.error().toString());
            if (!chunk) {
                lost->push_back(
                    {reference.file, {reference.origin, chunk.error().toString()}, reference.coord});
                continue;
            }
            const MaterialFilter missing = (*chunk)->materials() & undeclared;
            for (int id = 1; missing.any() && id <= mostMaterials; ++id) {
                if (missing[id])
                    return failure(
                        reference.origin,
                        fmt::format("this chunk has voxels of material {}; add a material with that id", id));
            }
            entries.push_back({reference.coord, *chunk});
        }
        Level level = file.level;
        level.voxels = VoxelMap(std::move(entries));
        if (level.source)
            level.source->voxels = loadImportedChunks(file, level.voxels, folder);
        // A level is whole without its plans, so a missing picture is left to the checks.
        for (Plan& plan : level.plans) {
            if (auto bytes = folder.read(plan.file, Plan::largestImage))
                plan.image = std::make_shared<std::string>(std::move(*bytes));
        }
        return level;
    }

    void store(LevelFile& file, const std::string& prefix, const LevelFile* earlier,
               GroundFiles& files) const override
    {
        const auto storeAll = [&](const VoxelMap& voxels) {
            std::vector<GroundPiece> chunks;
            for (const VoxelMap::Entry& entry : voxels.chunks()) {
                const GroundPiece* stored = earlier != nullptr ? storedIn(*earlier, entry) : nullptr;
                chunks.push_back(
                    {entry.coord, stored != nullptr
                                      ? stored->file
                                      : prefix + "chunks/" + chunkFileName(entry.coord, *entry.chunk)});
                files[chunks.back().file] = [chunk = entry.chunk] { return encodeChunk(*chunk); };
            }
            return chunks;
        };
        file.pieces = storeAll(file.level.voxels);
        file.importedPieces = storeAll(file.level.source ? file.level.source->voxels : VoxelMap());
    }

    [[nodiscard]] bool isBuiltOver(const LostPiece& piece, const Level& level,
                                   const Level& /*opened*/) const override
    {
        return piece.patch || level.voxels.chunkAt(piece.coord) != nullptr;
    }

    void keepListed(const LostPiece& piece, bool isGivenUp, const std::string& /*prefix*/, LevelFile& file,
                    GroundFiles& /*files*/) const override
    {
        if (!isGivenUp)
            file.pieces.insert(std::ranges::lower_bound(file.pieces, piece.coord, {}, &GroundPiece::coord),
                               {piece.coord, piece.file});
    }

    [[nodiscard]] std::vector<std::string> exportedFilesOf(const LevelFile& file) const override
    {
        std::vector<std::string> names;
        for (const GroundPiece& piece : file.pieces) {
            if (piece.file.ends_with(".chunk"))
                names.push_back(piece.file);
        }
        return names;
    }
};

} // namespace

const LevelFormat& voxelFormat()
{
    static const VoxelFormat format;
    return format;
}

} // namespace waywright
