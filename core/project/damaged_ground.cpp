#include "core/project/damaged_ground.h"

#include "core/base/text.h"
#include "core/formats/levels/source_format.h"
#include "core/worlds/worlds.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// Each file that the view has elsewhere gets that whole path as its name.
LevelFile asSeenThrough(LevelFile file, const FolderView& view, const std::string& subfolder)
{
    const auto redirect = [&](std::string& name) {
        if (const auto found = view.elsewhere.find(subfolder + "/" + name); found != view.elsewhere.end())
            name = textOf(found->second);
    };
    for (std::vector<GroundPiece>* pieces : {&file.pieces, &file.importedPieces}) {
        for (GroundPiece& piece : *pieces)
            redirect(piece.file);
    }
    changePictures(file.level, [&](std::string& name, const auto&) { redirect(name); });
    return file;
}

} // namespace

std::string GroundHole::describe(bool isBuiltOver) const
{
    if (isBack)
        return isBuiltOver ? file + " is back, but you have built in its place; undo that, or choose File > "
                                    "Give Up Damaged Ground"
                           : file + " is back; save, and the level reloads with it";
    if (isRestored)
        return file + " could not be read when you built in its place; choose File > Give Up Damaged Ground "
                      "to keep what you built";
    const std::string place =
        patch ? fmt::format("patch {} of the land is only a guess", *patch)
              : fmt::format("the chunk from [{}] to [{}] is empty", formatPoint(coord.corner()),
                            formatPoint(coord.corner() + (Chunk::side - 1)));
    const bool isUnread = error.message.find(": cannot read it: ") != std::string::npos;
    return fmt::format("{} is {}, so {}; put the file back, or choose File > Give Up Damaged Ground", file,
                       isUnread ? "missing or unreadable" : "damaged", place);
}

bool GroundHole::isBuiltOver(const Level& level, const Level& opened) const
{
    return (patch && isRestored) || kindOf(level).format().isBuiltOver(*this, level, opened);
}

void changePictures(Level& level, const Ground::ImageChange& change)
{
    for (Plan& plan : level.plans)
        change(plan.file, plan.image);
    if (Ground* ground = level.ground.changeable())
        ground->changeImages(change);
}

void forEachPicture(const Level& level, const Ground::ImageVisitor& visit)
{
    for (const Plan& plan : level.plans)
        visit(plan.file, plan.image);
    level.ground->forEachImage(visit);
}

Result<Level> loadGroundWithHoles(const LevelFile& listed, const FolderView& view,
                                  const std::string& subfolder, std::vector<GroundHole>& holes,
                                  Progress* progress)
{
    const Path folder = view.locate(subfolder);
    const LevelFile seen = asSeenThrough(listed, view, subfolder);
    std::vector<LostPiece> lost;
    auto level = kindOf(listed.level).format().load(seen, folder, progress, &lost);
    for (LostPiece& piece : lost) {
        piece.file =
            listed
                .pieces[std::ranges::find(seen.pieces, piece.file, &GroundPiece::file) - seen.pieces.begin()]
                .file;
        holes.push_back({std::move(piece)});
    }
    if (level) {
        makeSourceAbsolute(*level, view.folder / subfolder);
        std::vector<std::string> names;
        forEachPicture(listed.level, [&](const std::string& name, const auto&) { names.push_back(name); });
        auto next = names.begin();
        changePictures(*level, [&](std::string& name, const auto&) { name = *next++; });
    }
    return level;
}

void keepHolesListed(std::span<const GroundHole> holes, const Level& opened, const std::string& prefix,
                     LevelFile& file, GroundFiles& files)
{
    for (const GroundHole& hole : holes) {
        if (!hole.isBuiltOver(file.level, opened))
            kindOf(file.level).format().keepListed(hole, hole.isGivenUp, prefix, file, files);
    }
}

} // namespace waywright
