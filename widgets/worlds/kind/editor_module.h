#pragma once

#include "widgets/document/level_list.h"
#include "widgets/map/surface.h"
#include "widgets/navmesh/mesh_session.h"
#include "widgets/panels/kind_pages.h"
#include "widgets/search/search_style.h"
#include "widgets/viewport/map_extension.h"

namespace waywright {

/// All that the editor needs of one kind of level.
struct EditorModule {
    std::string_view key; ///< As in its ground's traits.
    std::shared_ptr<const Surface> (*surfaceOf)(std::shared_ptr<const Level>);
    const KindPages& pages;
    const SearchStyle& searchStyle;
    // A kind may do without these.
    const LevelList* ownList = nullptr;
    MeshPicture (*drawNavigation)(const Navigator&, const MeshView&, Progress&) = nullptr;
    std::unique_ptr<MapExtension> (*makeMapExtension)(const MapParts&) = nullptr;
};

} // namespace waywright
