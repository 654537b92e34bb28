#include "core/exchange/tiled/tiled_roles.h"

#include "core/base/named.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// In small letters, with a space before and after each: "OneWay_2" gives " one way ".
std::string spacedWordsOf(std::string_view name)
{
    const auto isSmall = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto isCapital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    std::string words = " ";
    for (const char letter : name) {
        const bool isLetter = isSmall(letter) || isCapital(letter);
        if (words.back() != ' ' && (!isLetter || (isCapital(letter) && isSmall(words.back()))))
            words += ' ';
        if (isLetter)
            words += letter;
    }
    return lowerCased(words) + ' ';
}

/// `choices` is a list with commas. Plurals count.
bool hasWordOf(const std::string& words, std::string_view choices)
{
    return std::ranges::any_of(splitAt(choices, ','), [&](std::string_view word) {
        return words.find(fmt::format(" {} ", word)) != std::string::npos ||
               words.find(fmt::format(" {}s ", word)) != std::string::npos;
    });
}

constexpr std::string_view solidWords =
    "solid,collision,collider,collide,collidable,wall,obstacle,blocked,blocking";

TiledRoles::Hint hintOfWords(std::string_view name, bool isTopDown)
{
    using enum SideShape::Kind;
    const std::string words = spacedWordsOf(name);
    if (hasWordOf(words, "background,bg,backdrop,deco,decor,decoration,detail,parallax,overlay,"
                         "shading,shadow,light,lighting,non solid,no collision"))
        return {Backdrop};
    if (hasWordOf(words, "hazard,spike,lava,acid,trap,danger,deadly,death,kill"))
        return {Hazard};
    if (hasWordOf(words, "ladder,climbable,vine,rope"))
        return {Ladder};
    if (hasWordOf(words, "one way,oneway,jump through,jumpthrough,jump thru,semi solid,semisolid,floating"))
        return {Platform};
    if (hasWordOf(words, solidWords))
        return {Solid};
    if (hasWordOf(words, "platform"))
        return {.kind = Platform, .isPlainPlatform = true};
    if (hasWordOf(words, "sky,cloud,spawn,trigger,camera"))
        return {Backdrop};
    if (hasWordOf(words, "water"))
        return {isTopDown ? Hazard : Backdrop};
    if (!hasWordOf(words, "ground,floor,terrain"))
        return {};
    return isTopDown ? TiledRoles::Hint{.isFloor = true} : TiledRoles::Hint{Solid};
}

void fillHint(TiledRoles::Hint& hint, const TiledRoles::Hint& weaker)
{
    if (!hint.kind && !hint.isFloor) {
        hint.kind = weaker.kind;
        hint.isFloor = weaker.isFloor;
        hint.isPlainPlatform = weaker.isPlainPlatform;
    }
    if (!hint.isSolid)
        hint.isSolid = weaker.isSolid;
}

TiledRoles::Hint hintOfProperty(const Data& property, bool isTopDown)
{
    const std::string name = spacedWordsOf(property.key);
    const auto isOn =
        property.text == "1" || property.text == "0" ? property.text == "1" : parseBoolean(property.text);
    if (hasWordOf(name, "body type,bodytype"))
        return {.isSolid = property.text == "static"};
    if (!isOn)
        return hasWordOf(name, "kind,type,collision") ? hintOfWords(property.text, isTopDown)
                                                      : TiledRoles::Hint();
    const auto kind = hintOfWords(property.key, isTopDown).kind;
    if (kind == SideShape::Kind::Solid && hasWordOf(name, solidWords))
        return {.isSolid = isOn};
    return {*isOn && kind != SideShape::Kind::Backdrop ? kind : std::nullopt};
}

/// Properties come before the class, and that before the name.
TiledRoles::Hint hintOfLabels(const TiledLabels& labels, bool isTopDown)
{
    TiledRoles::Hint hint;
    for (const Data& property : labels.properties.children)
        fillHint(hint, hintOfProperty(property, isTopDown));
    TiledRoles::Hint ofClass = hintOfWords(labels.type, isTopDown);
    ofClass.isPlainPlatform = false;
    fillHint(hint, ofClass);
    fillHint(hint, hintOfWords(labels.name, isTopDown));
    return hint;
}

bool holdsOneUp(std::optional<SideShape::Kind> kind)
{
    return kind == SideShape::Kind::Solid || kind == SideShape::Kind::Platform;
}

bool hasCollisionShapes(const PlacedTile& tile)
{
    return tile.tileset != nullptr && !tile.tileset->tile(tile.id).collision.empty();
}

bool holdsThings(const TiledLayer& layer)
{
    return !layer.cells.empty() || !layer.objects.empty();
}

/// Shapes with no picture, name or class can be for nothing but collision.
bool holdsOnlyBareShapes(const TiledLayer& layer)
{
    return !layer.objects.empty() && std::ranges::all_of(layer.objects, [](const TiledObject& object) {
        return object.form < TiledObject::Form::Tile && object.labels.name.empty() &&
               object.labels.type.empty();
    });
}

} // namespace

TiledRoles::TiledRoles(const TiledMap& map, const ImportSettings& settings)
    : m_map(map), m_isTopDown(settings.isTopDown)
{
    for (const auto& tileset : map.tilesets) {
        std::map<int, Hint>& hints = m_tileHints[tileset.get()];
        // A tileset's name says what it shows, and not what each of its tiles does.
        hints[-1] = hintOfLabels({.properties = tileset->labels.properties}, m_isTopDown);
        for (const auto& [id, tile] : tileset->tiles) {
            fillHint(hints[id] = hintOfLabels(tile.labels, m_isTopDown), hints[-1]);
            for (const TiledObject& part : tile.collision) {
                if (part.form == TiledObject::Form::Rectangle && part.at == glm::dvec2(0) &&
                    part.size == glm::dvec2(tileset->sizeOf(id)))
                    m_fullyShaped.insert(tileset.get());
            }
        }
    }
    for (const TiledLayer& layer : map.layers)
        m_layers.push_back(survey(layer));
    chooseByDefault();
    if (settings.solidLayers)
        chooseByName(*settings.solidLayers);
}

const TiledRoles::Hint& TiledRoles::hintOf(const PlacedTile& tile) const
{
    const std::map<int, Hint>& hints = m_tileHints.at(tile.tileset);
    const auto found = hints.find(tile.id);
    return (found != hints.end() ? found : hints.begin())->second;
}

TiledRoles::Hint TiledRoles::hintOf(const TiledObject& object) const
{
    Hint hint = hintOfLabels(object.labels, m_isTopDown);
    // "platform 3" names a piece of ground, and does not say that it is one-way.
    if (hint.isPlainPlatform)
        hint.kind.reset();
    if (object.form == TiledObject::Form::Tile)
        fillHint(hint, hintOf(object.tile));
    return hint;
}

TiledRoles::LayerRole TiledRoles::survey(const TiledLayer& layer) const
{
    LayerRole role;
    for (const TiledLabels& labels : layer.labels)
        fillHint(role.hint, hintOfLabels(labels, m_isTopDown));
    if (!role.hint.kind && layer.hasParallax)
        role.hint.kind = SideShape::Kind::Backdrop;
    const auto count = [&](const Hint& hint, const PlacedTile& tile) {
        role.hasSolidProperties = role.hasSolidProperties || hint.isSolid == true;
        role.hasSolidThings =
            role.hasSolidThings ||
            hint.isSolid.value_or(holdsOneUp(hint.kind) || (!hint.kind && hasCollisionShapes(tile)));
    };
    for (const TiledLayer::Cell& cell : layer.cells)
        count(hintOf(cell.tile), cell.tile);
    for (const TiledObject& object : layer.objects)
        count(hintOf(object), object.tile);
    return role;
}

bool TiledRoles::hasGround() const
{
    const auto isGround = [&](SideShape::Kind kind) {
        return m_isTopDown ? holdsOneUp(kind) : kind == SideShape::Kind::Solid;
    };
    return std::ranges::any_of(m_map.layers, [&](const TiledLayer& layer) {
        return roleOf(layer).isSolid && (std::ranges::any_of(layer.cells,
                                                             [&](const TiledLayer::Cell& cell) {
                                                                 return isGround(kindOf(layer, cell.tile));
                                                             }) ||
                                         std::ranges::any_of(layer.objects, [&](const TiledObject& object) {
                                             return isGround(kindOf(layer, object));
                                         }));
    });
}

void TiledRoles::chooseByDefault()
{
    using enum SideShape::Kind;

    for (std::size_t i = 0; i < m_layers.size(); ++i) {
        LayerRole& role = m_layers[i];
        role.isSolid =
            holdsThings(m_map.layers[i]) &&
            role.hint.isSolid.value_or(role.hint.kind ? holdsOneUp(role.hint.kind) : role.hasSolidThings);
    }
    m_reason = "by their names, properties and collision shapes";
    if (!hasGround())
        chooseUnmarked();
    for (std::size_t i = 0; i < m_layers.size(); ++i) {
        LayerRole& role = m_layers[i];
        if (!role.hint.kind && !role.hint.isFloor && role.hint.isSolid != false &&
            holdsOnlyBareShapes(m_map.layers[i]))
            role.isSolid = true;
    }
    // With no other ground, a layer of "platforms" is the ground.
    if (!hasGround()) {
        for (LayerRole& role : m_layers)
            role.hint.kind = role.hint.isPlainPlatform ? Solid : role.hint.kind;
    }
}

void TiledRoles::chooseUnmarked()
{
    const auto hasCells = [](const TiledLayer& layer) { return !layer.cells.empty(); };
    const auto tileLayerCount = std::ranges::count_if(m_map.layers, hasCells);
    const auto lowest = std::ranges::find_if(m_map.layers, hasCells);
    for (std::size_t i = 0; i < m_layers.size(); ++i) {
        const TiledLayer& layer = m_map.layers[i];
        LayerRole& role = m_layers[i];
        const bool fillsMap = std::ssize(layer.cells) >= std::int64_t{m_map.size.x} * m_map.size.y;
        const bool isLowest = lowest != m_map.layers.end() && &layer == &*lowest;
        const bool liesUnderAll =
            isLowest && (m_isTopDown ? fillsMap || tileLayerCount > 1 : fillsMap && tileLayerCount > 1);
        if (role.hint.kind || role.hint.isFloor || role.hint.isSolid.has_value() || !layer.isVisible ||
            liesUnderAll)
            continue;
        if (tileLayerCount > 0 ? hasCells(layer) : holdsThings(layer)) {
            role.isSolid = true;
            m_reason = "as the map marks none as ground or walls";
        }
    }
}

void TiledRoles::chooseByName(const std::vector<std::string>& names)
{
    std::vector<bool> isChosen(m_layers.size());
    std::vector<std::string> listed;
    for (const std::string& list : names) {
        // A layer can have a comma in its own name.
        const bool isOneName = findNamed(m_map.layers, list) != nullptr;
        for (const std::string_view name :
             isOneName ? std::vector<std::string_view>{list} : splitAt(list, ','))
            listed.emplace_back(trimmed(name));
    }
    for (const std::string& name : listed) {
        const bool isWhole = findNamed(m_map.layers, name) != nullptr;
        bool isFound = false;
        for (std::size_t i = 0; i < m_layers.size(); ++i) {
            // A group stands for all its layers, and a layer needs no group before it.
            const std::string& own = m_map.layers[i].name;
            if (isWhole ? own == name : ("/" + own + "/").find("/" + name + "/") != std::string::npos)
                isChosen[i] = isFound = true;
        }
        if (!isFound)
            throw Error{
                {m_map.place.file},
                fmt::format("the map has no layer '{}'{}", name, suggestionFor(name, namesOf(m_map.layers)))};
    }
    for (std::size_t i = 0; i < m_layers.size(); ++i) {
        LayerRole& role = m_layers[i];
        if (isChosen[i] && !role.isSolid)
            role.hint = {holdsOneUp(role.hint.kind) ? role.hint.kind : SideShape::Kind::Solid};
        role.isSolid = isChosen[i] && holdsThings(m_map.layers[i]);
    }
    m_reason = "as chosen";
}

SideShape::Kind TiledRoles::kindBy(const LayerRole& role, const Hint& own, const PlacedTile& tile) const
{
    using enum SideShape::Kind;
    if (role.hint.kind == Backdrop && !role.isSolid)
        return Backdrop;
    const auto kind = own.kind ? own.kind : role.hint.kind;
    if (kind == Ladder || kind == Hazard)
        return *kind;
    const bool isLeftUnshaped =
        m_fullyShaped.contains(tile.tileset) && !hasCollisionShapes(tile) && role.hasSolidThings;
    const bool isSolidUnsaid =
        !own.isFloor && (hasCollisionShapes(tile) || !role.hasSolidProperties) && !isLeftUnshaped;
    if (!role.isSolid || !own.isSolid.value_or(own.kind ? holdsOneUp(own.kind) : isSolidUnsaid))
        return Backdrop;
    return own.kind == Platform || role.hint.kind == Platform ? Platform : Solid;
}

SideShape::Kind TiledRoles::kindOf(const TiledLayer& layer, const PlacedTile& tile) const
{
    return kindBy(roleOf(layer), hintOf(tile), tile);
}

SideShape::Kind TiledRoles::kindOf(const TiledLayer& layer, const TiledObject& object) const
{
    const LayerRole& role = roleOf(layer);
    Hint hint = hintOf(object);
    // A coin or a trigger does not become a wall by sharing a layer with one.
    const bool isSomethingElse =
        !hint.kind && !object.labels.type.empty() && !hasCollisionShapes(object.tile);
    const bool isUnmarked = !hint.kind && object.form == TiledObject::Form::Tile && role.hasSolidThings &&
                            !hasCollisionShapes(object.tile);
    if (!hint.isSolid && !role.hint.kind && role.hint.isSolid != true && (isSomethingElse || isUnmarked))
        hint.isSolid = false;
    return kindBy(role, hint, object.tile);
}

SideShape::Kind TiledRoles::kindOfPart(const TiledObject& part, SideShape::Kind whole) const
{
    if (part.labels.name.empty() && part.labels.type.empty() && part.labels.properties.children.empty())
        return whole;
    const Hint hint = hintOf(part);
    return hint.kind && hint.kind != SideShape::Kind::Solid ? *hint.kind : whole;
}

std::vector<TiledLayerChoice> TiledRoles::choices() const
{
    std::vector<TiledLayerChoice> choices;
    for (const TiledLayer& layer : m_map.layers) {
        if (holdsThings(layer))
            choices.push_back({layer.name,
                               layer.cells.empty() ? counted(layer.objects.size(), "object")
                                                   : counted(layer.cells.size(), "tile"),
                               roleOf(layer).isSolid});
    }
    return choices;
}

void TiledRoles::addTo(ImportNotes& notes) const
{
    std::vector<std::string> solid;
    std::vector<std::string> others;
    for (const TiledLayerChoice& choice : choices())
        (choice.isSolid ? solid : others).push_back(choice.name);
    notes.summary += solid.empty() ? "No layer is solid\n"
                                   : fmt::format("Solid layers, {}: {}\n", m_reason, joined(solid, ", "));
    if (!others.empty())
        notes.summary += fmt::format("Not solid: {}\n", joined(others, ", "));
    notes.solidLayers = std::move(solid);
}

} // namespace waywright
