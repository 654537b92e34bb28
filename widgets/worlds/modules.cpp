#include "widgets/worlds/planet/planet_module.h"
#include "widgets/worlds/side/side_module.h"
#include "widgets/worlds/voxel/voxel_pages.h"
#include "widgets/worlds/voxel/voxel_surface.h"

namespace waywright {

namespace {

/// The one place where the editor lists the kinds of level.
std::span<const EditorModule> editorModules()
{
    static const SearchStyle overCells;
    static const std::array modules{EditorModule{"voxel", surfaceOfVoxels, voxelPages(), overCells},
                                    planetModule(), sideViewModule()};
    return modules;
}

const EditorModule& moduleOf(const Ground::Traits& traits)
{
    const auto found = std::ranges::find(editorModules(), traits.key, &EditorModule::key);
    assert(found != editorModules().end());
    return *found;
}

} // namespace

std::shared_ptr<const Surface> surfaceOf(const Document& document)
{
    return moduleOf(document.traits()).surfaceOf(document.shownLevel());
}

const LevelList* ownListOf(const Level& level)
{
    return moduleOf(level.traits()).ownList;
}

const KindPages& pagesOf(const Ground::Traits& traits)
{
    return moduleOf(traits).pages;
}

std::vector<const KindPages*> allKindPages()
{
    std::vector<const KindPages*> all;
    for (const EditorModule& each : editorModules())
        all.push_back(&each.pages);
    return all;
}

const SearchStyle& searchStyleOf(const Ground::Traits& traits)
{
    return moduleOf(traits).searchStyle;
}

std::vector<const SearchStyle*> allSearchStyles()
{
    std::vector<const SearchStyle*> all;
    for (const EditorModule& each : editorModules())
        all.push_back(&each.searchStyle);
    return all;
}

MeshPicture drawNavigation(const Level& level, const Navigator& navigator, const MeshView& view,
                           Progress& progress)
{
    return moduleOf(level.traits()).drawNavigation(navigator, view, progress);
}

std::vector<std::unique_ptr<MapExtension>> makeMapExtensions(const MapParts& parts)
{
    std::vector<std::unique_ptr<MapExtension>> all;
    for (const EditorModule& each : editorModules()) {
        if (each.makeMapExtension != nullptr)
            all.push_back(each.makeMapExtension(parts));
    }
    return all;
}

} // namespace waywright
