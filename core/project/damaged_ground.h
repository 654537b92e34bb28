#pragma once

#include "core/formats/levels/level_format.h"
#include "core/storage/folders/file_transaction.h"

namespace waywright {

/// A lost piece of ground, and what the designer has done about it.
struct GroundHole : LostPiece {
    bool isGivenUp = false;  ///< The designer has agreed to its loss.
    bool isRestored = false; ///< The level was opened from an autosave, which had built over it.
    bool isBack = false;     ///< Its file can be read again, but the level has unsaved edits.

    /// The cause, and what stands in its place.
    [[nodiscard]] std::string describe(bool isBuiltOver) const;

    /// Whether `level` has ground here that it did not have when it was `opened`.
    [[nodiscard]] bool isBuiltOver(const Level& level, const Level& opened) const;
};

/// Like `loadGround`, for a level in `subfolder`. What cannot be read is added to `holes`: a chunk is then
/// empty, and a patch is stretched from the land round it. It may add holes and still fail.
Result<Level> loadGroundWithHoles(const LevelFile& listed, const FolderView& view,
                                  const std::string& subfolder, std::vector<GroundHole>& holes,
                                  Progress* progress);

/// Changes what `storeGround` gave, so that each hole is listed as it was and nothing is written in its name.
void keepHolesListed(std::span<const GroundHole> holes, const Level& opened, const std::string& prefix,
                     LevelFile& file, GroundFiles& files);

/// Visits the file name and the bytes of each of a level's pictures.
void forEachPicture(const Level& level, const Ground::ImageVisitor& visit);
void changePictures(Level& level, const Ground::ImageChange& change);

} // namespace waywright
