#include "core/exchange/tiled/tiled_roles.h"

#include "core/base/named.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// Solid, then one-way, ladder, hazard and backdrop.
bool isFirmer(SideShape::Kind one, SideShape::Kind other)
{
    return one < other;
}

bool hasCollisionShapes(const PlacedTile& tile)
{
    return tile.tileset != nullptr && !tile.tileset->tile(tile.id).collision.empty();
}

/// Shapes with no picture, name or class can be for little but collision.
bool holdsOnlyBareShapes(const TiledLayer& layer)
{
    return !layer.objects.empty() && std::ranges::all_of(layer.objects, [](const TiledObject& object) {
        return object.form < TiledObject::Form::Tile && object.labels.name.empty() &&
               object.labels.type.empty();
    });
}

double footingIn(const TiledLayer& layer, const TiledMap& map)
{
    const auto isFilled = [&](const glm::ivec2& at) {
        return std::ranges::binary_search(
            layer.cells, std::pair(at.y, at.x), {},
            [](const TiledLayer::Cell& cell) { return std::pair(cell.at.y, cell.at.x); });
    };
    const auto isTop = [&](const glm::ivec2& at) { return isFilled(at) && !isFilled(at - glm::ivec2(0, 1)); };
    double length = 0;
    for (const TiledLayer::Cell& cell : layer.cells) {
        // Nobody stands on the top of a sky that fills the map.
        const bool isInMap = cell.at.y > 0 || map.isInfinite || map.size.y == 1;
        length += isInMap && isTop(cell.at) &&
                          (isTop(cell.at - glm::ivec2(1, 0)) || isTop(cell.at + glm::ivec2(1, 0)))
                      ? 1
                      : 0;
    }
    for (const TiledObject& object : layer.objects) {
        const FlatSegment box = SideShape{.rings = {object.points}}.bounds();
        const double width = (object.points.empty() ? object.size.x : box.to.x - box.from.x) / map.tileSize.x;
        length += width > 1.9 ? width : 0;
    }
    return length;
}

std::string describeLayers(const std::vector<TiledLayerNote>& layers)
{
    constexpr std::array titles{"Solid", "One-way", "Ladders", "Hazards", "Only drawn"};
    std::string text;
    for (std::size_t kind = 0; kind < titles.size(); ++kind) {
        std::vector<std::string> names;
        for (const TiledLayerNote& layer : layers) {
            if (std::ranges::count(layer.kinds, static_cast<SideShape::Kind>(kind)) > 0)
                names.push_back(layer.kinds.size() > 1 ? "part of " + layer.name : layer.name);
        }
        if (!names.empty())
            text += fmt::format("{}: {}\n", titles[kind], joined(names, ", "));
    }
    for (const TiledLayerNote& layer : layers) {
        if (layer.isGuess)
            text += fmt::format("A guess: '{}' is {}, {}\n", layer.name,
                                layer.role == SideShape::Kind::Ladder || layer.role == SideShape::Kind::Hazard
                                    ? "not solid"
                                    : lowerCased(titles[static_cast<std::size_t>(layer.role)]),
                                layer.reason);
    }
    return text;
}

} // namespace

void TiledRoles::Role::guess(Kind guessed, std::string why)
{
    kind = firmest = guessed;
    reason = std::move(why);
    isGuess = true;
}

TiledRoles::TiledRoles(const TiledMap& map, const ImportSettings& settings)
    : m_map(map), m_isTopDown(settings.isTopDown)
{
    for (const auto& tileset : map.tilesets) {
        std::map<int, TiledMark>& marks = m_tileMarks[tileset.get()];
        // A tileset's name says what it shows, and not what each of its tiles does.
        marks[-1] = markOf({.properties = tileset->labels.properties}, m_isTopDown);
        for (const auto& [id, tile] : tileset->tiles)
            (marks[id] = markOf(tile.labels, m_isTopDown)).fillFrom(marks[-1]);
    }
    for (const TiledLayer& layer : map.layers)
        m_roles.push_back(roleByWords(layer));
    weighNamesTogether();
    guessGround();
    takeChoices(settings);
}

const TiledMark& TiledRoles::markOfTile(const PlacedTile& tile) const
{
    const std::map<int, TiledMark>& marks = m_tileMarks.at(tile.tileset);
    const auto found = marks.find(tile.id);
    return (found != marks.end() ? found : marks.begin())->second;
}

TiledMark TiledRoles::markOfObject(const TiledObject& object) const
{
    TiledMark mark = markOf(object.labels, m_isTopDown);
    // A line with such a name is the track of a platform that moves.
    if (object.form == TiledObject::Form::Polyline && mark.hint == TiledHint::Platform)
        mark.hint = TiledHint::None;
    if (object.form == TiledObject::Form::Tile)
        mark.fillFrom(markOfTile(object.tile));
    return mark;
}

TiledRoles::Role TiledRoles::roleByWords(const TiledLayer& layer) const
{
    Role role{&layer};
    for (const TiledLabels& labels : layer.labels)
        role.mark.fillFrom(markOf(labels, m_isTopDown));
    role.reason = role.mark.collides ? "by its properties"
                  : role.mark.kind() ? "by its name"
                                     : "by its contents";
    if (!role.mark.kind() && layer.hasParallax) {
        role.mark.hint = TiledHint::Scenery;
        role.reason = "as it has parallax";
    }
    role.kind = role.mark.kind().value_or(Kind::Backdrop);
    if (role.mark.kind() == Kind::Backdrop)
        role.firmest = role.mark.hint == TiledHint::Scenery ? Kind::Backdrop : Kind::Ladder;
    else if (role.mark.kind())
        role.firmest = role.kind;
    role.onlyMarkedCollide = std::ranges::any_of(layer.cells,
                                                 [&](const TiledLayer::Cell& cell) {
                                                     return markOfTile(cell.tile).collides == true;
                                                 }) ||
                             std::ranges::any_of(layer.objects, [&](const TiledObject& object) {
                                 return markOfObject(object).collides == true;
                             });
    role.footing = footingIn(layer, m_map);
    return role;
}

void TiledRoles::weighNamesTogether()
{
    const Role* collision = nullptr;
    const Role* ground = nullptr;
    for (const Role& role : m_roles) {
        if (role.kind == Kind::Solid && role.mark.hint == TiledHint::Collision &&
            (collision == nullptr || role.footing > collision->footing))
            collision = &role;
        if (role.kind == Kind::Solid && role.mark.hint == TiledHint::Ground && role.footing > 0)
            ground = &role;
    }
    for (Role& role : m_roles) {
        if (role.layer->cells.empty() || role.mark.collides || role.mark.hint < TiledHint::Platform)
            continue;
        if (!m_isTopDown && collision != nullptr && collision->footing > role.footing / 2)
            role.guess(Kind::Backdrop, fmt::format("as '{}' has the collision", collision->layer->name));
        else if (role.mark.hint == TiledHint::Platform && ground != nullptr)
            role.guess(Kind::Platform, fmt::format("as '{}' is the ground", ground->layer->name));
    }
}

void TiledRoles::guessGround()
{
    const auto hasGround = [&] {
        return std::ranges::any_of(
            m_map.layers, [&](const TiledLayer& layer) { return kindsIn(layer).contains(Kind::Solid); });
    };
    const bool hadGround = hasGround();
    for (Role& role : m_roles) {
        if (!role.mark.kind() && role.footing > 0 && holdsOnlyBareShapes(*role.layer))
            role.guess(Kind::Solid, "as it has only wide shapes with no names");
    }
    if (m_isTopDown ? hadGround : hasGround())
        return;
    std::vector<Role*> candidates;
    for (Role& role : m_roles) {
        const bool mayBeGround = !role.mark.kind() || (role.mark.hint == TiledHint::Scenery && !m_isTopDown &&
                                                       !role.layer->hasParallax);
        if (mayBeGround && role.layer->isVisible && role.layer->cells.size() + role.layer->objects.size() > 0)
            candidates.push_back(&role);
    }
    if (m_isTopDown) {
        const auto lowest =
            std::ranges::find_if(m_map.layers, [](const TiledLayer& layer) { return !layer.cells.empty(); });
        for (Role* role : candidates) {
            const std::size_t cells = role->layer->cells.size();
            const bool isFloor = cells > 0 && role->layer == &*lowest &&
                                 (candidates.size() > 1 ||
                                  std::cmp_greater_equal(cells, std::int64_t{m_map.size.x} * m_map.size.y));
            if (cells > 0 && !isFloor)
                role->guess(Kind::Solid, "as it lies over the floor");
        }
    } else if (!candidates.empty()) {
        std::ranges::max(candidates, {}, [](const Role* role) {
            return std::tuple(role->footing > 0, !role->layer->cells.empty(), !role->mark.kind(),
                              role->footing, role->layer);
        })->guess(Kind::Solid, "as it has the most to stand on");
    }
}

std::vector<TiledRoles::Role*> TiledRoles::rolesNamed(const std::string& name, bool mayBeGone)
{
    const bool isWhole = findNamed(m_map.layers, name) != nullptr;
    std::vector<Role*> roles;
    for (Role& role : m_roles) {
        // A layer needs no group before it.
        if (isWhole ? role.layer->name == name
                    : ("/" + role.layer->name + "/").find("/" + name + "/") != std::string::npos)
            roles.push_back(&role);
    }
    if (roles.empty() && mayBeGone)
        m_warnings.push_back(
            {{m_map.place.file},
             fmt::format("the map no longer has the layer '{}', whose role was chosen; if it was "
                         "renamed, rename it under the level's 'source' too",
                         name)});
    else if (roles.empty())
        throw Error{
            {m_map.place.file},
            fmt::format("the map has no layer '{}'{}", name, suggestionFor(name, namesOf(m_map.layers)))};
    return roles;
}

void TiledRoles::takeChoices(const ImportSettings& settings)
{
    const auto choose = [&](const std::string& name, Kind kind) {
        for (Role* role : rolesNamed(name, settings.isRemembered))
            *role = {
                .layer = role->layer, .kind = kind, .firmest = kind, .isChosen = true, .reason = "as chosen"};
    };
    for (Role& role : settings.solidLayers ? std::span(m_roles) : std::span<Role>()) {
        if (isFirmer(role.kind, Kind::Ladder))
            role.kind = Kind::Backdrop;
        if (isFirmer(role.firmest, Kind::Ladder))
            role = {.layer = role.layer,
                    .kind = role.kind,
                    .firmest = Kind::Ladder,
                    .reason = "as others were chosen"};
    }
    for (const std::string& list : settings.solidLayers.value_or(std::vector<std::string>())) {
        // A layer can have a comma in its own name.
        const bool isOneName = findNamed(m_map.layers, list) != nullptr;
        for (const std::string_view name :
             isOneName ? std::vector<std::string_view>{list} : splitAt(list, ','))
            choose(std::string(trimmed(name)), Kind::Solid);
    }
    for (const auto& [name, kind] : settings.layerRoles)
        choose(name, kind);
}

SideShape::Kind TiledRoles::kindBy(const Role& role, const TiledMark& own, const PlacedTile& tile)
{
    const auto said = own.kind();
    if (role.firmest != Kind::Backdrop && (said == Kind::Ladder || said == Kind::Hazard))
        return *said;
    if (role.isChosen)
        return role.kind == Kind::Solid && said == Kind::Platform ? *said : role.kind;
    if (role.kind == Kind::Ladder || role.kind == Kind::Hazard)
        return role.kind;
    if (!said)
        return role.onlyMarkedCollide && !hasCollisionShapes(tile) ? Kind::Backdrop : role.kind;
    if (!isFirmer(role.firmest, Kind::Ladder))
        return Kind::Backdrop;
    return isFirmer(*said, role.firmest) ? role.firmest : *said;
}

SideShape::Kind TiledRoles::kindOf(const TiledLayer& layer, const PlacedTile& tile) const
{
    return kindBy(roleOf(layer), markOfTile(tile), tile);
}

SideShape::Kind TiledRoles::kindOf(const TiledLayer& layer, const TiledObject& object) const
{
    return object.form >= TiledObject::Form::Text ? Kind::Backdrop
                                                  : kindBy(roleOf(layer), markOfObject(object), object.tile);
}

SideShape::Kind TiledRoles::kindOfPart(const TiledObject& part, Kind whole) const
{
    if (part.labels.name.empty() && part.labels.type.empty() && part.labels.properties.children.empty())
        return whole;
    const auto said = markOfObject(part).kind();
    return said && said != Kind::Solid ? *said : whole;
}

std::set<SideShape::Kind> TiledRoles::kindsIn(const TiledLayer& layer) const
{
    std::set<Kind> kinds;
    for (const TiledLayer::Cell& cell : layer.cells)
        kinds.insert(kindOf(layer, cell.tile));
    for (const TiledObject& object : layer.objects)
        kinds.insert(kindOf(layer, object));
    return kinds;
}

void TiledRoles::addTo(ImportNotes& notes) const
{
    std::vector<TiledLayerNote>& layers = notes.layers.emplace();
    for (const Role& role : m_roles) {
        const TiledLayer& layer = *role.layer;
        if (layer.cells.empty() && layer.objects.empty())
            continue;
        const std::set<Kind> kinds = kindsIn(layer);
        const Kind firmest = *kinds.begin();
        const bool isUnmarked = firmest == Kind::Backdrop && role.reason == "by its contents";
        layers.push_back({layer.name,
                          layer.cells.empty() ? counted(layer.objects.size(), "object")
                                              : counted(layer.cells.size(), "tile"),
                          firmest,
                          isUnmarked ? "as nothing marks it" : role.reason,
                          role.isGuess,
                          {kinds.begin(), kinds.end()}});
    }
    notes.summary += describeLayers(layers);
    std::ranges::copy(m_warnings, std::back_inserter(notes.warnings));
}

} // namespace waywright
