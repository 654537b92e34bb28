#pragma once

#include "core/base/progress.h"
#include "core/level/level.h"
#include "core/storage/files/files.h"
#include "core/storage/yaml/field.h"
#include "core/worlds/kind/ground_files.h"

namespace waywright {

/// One of the binary files of a level's ground.
struct GroundPiece {
    ChunkCoord coord; ///< If it is a chunk.
    std::string file; ///< Relative to the folder of the YAML.
    Origin origin;
};

/// What a level's YAML holds: the level without the binary part of its ground, and where that is.
struct LevelFile {
    Level level;
    std::vector<GroundPiece> pieces;
    Origin groundOrigin;
    std::vector<GroundPiece> importedPieces; ///< Of its source's voxels. Most are among the others too.
};

/// A piece that a level lists and that cannot be read.
struct LostPiece {
    std::string file; ///< As it is listed.
    Error error;
    ChunkCoord coord;
    std::optional<std::size_t> patch; ///< Unless it is a chunk.
};

/// The part of a level's file that only one kind of level has.
class LevelFormat {
public:
    virtual ~LevelFormat() = default;

    [[nodiscard]] virtual std::vector<std::string> ownKeys() const = 0;
    virtual void read(const Field& root, LevelFile& file) const = 0;

    // A file has, in order: its head; spawns, routes, zones and places; its own things; properties; its
    // ground.
    virtual void writeHead(const LevelFile& /*file*/, Data& /*into*/) const {}

    virtual void writeThings(const LevelFile& /*file*/, Data& /*into*/) const {}

    virtual void writeGround(const LevelFile& file, Data& into) const = 0;

    /// The level with its pieces and pictures. With `lost`, a piece that cannot be read is listed there, and
    /// something stands in for it.
    virtual Result<Level> load(const LevelFile& file, const SourceFolder& folder, Progress* progress,
                               std::vector<LostPiece>* lost) const = 0;

    /// Lists the pieces of `file.level`, and adds them to `files`. Their paths start with `prefix`. What
    /// `earlier` has too keeps its path; that is null, or is of this kind and has been loaded.
    virtual void store(LevelFile& /*file*/, const std::string& /*prefix*/, const LevelFile* /*earlier*/,
                       GroundFiles& /*files*/) const
    {
    }

    /// Whether `level` has ground in the place of a lost piece that it did not have when it was `opened`.
    [[nodiscard]] virtual bool isBuiltOver(const LostPiece& /*piece*/, const Level& /*level*/,
                                           const Level& /*opened*/) const
    {
        return true;
    }

    /// After `store`: lists a lost piece as it was, with nothing written in its name, unless it is given up.
    virtual void keepListed(const LostPiece& /*piece*/, bool /*isGivenUp*/, const std::string& /*prefix*/,
                            LevelFile& /*file*/, GroundFiles& /*files*/) const
    {
    }

    /// Gives the level's images their places in an export.
    virtual void exportImages(Level& /*level*/, GroundFiles& /*files*/) const {}

    /// Of the files that a level of an export names, those that exporting can have written.
    [[nodiscard]] virtual std::vector<std::string> exportedFilesOf(const LevelFile& file) const = 0;
};

} // namespace waywright
