#include "core/playtest/repertoire.h"

#include "core/debugger/scenarios/haunts.h"
#include "core/level/places.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/steering.h"
#include "core/simulation/wayfinding.h"

namespace waywright {
namespace {

template <typename Item>
const Item& drawFrom(const std::vector<Item>& items, Random& random)
{
    return items[random.between(0, static_cast<int>(items.size()) - 1)];
}

/// Short ones are the likelier.
int drawHold(double shortest, double longest, const World& world, Random& random)
{
    const double share = random.unit();
    return std::max(world.loaded().ticksIn(shortest + (longest - shortest) * share * share), 1);
}

Input nextInput(Input::Kind kind, const World& world)
{
    return {.tick = world.tick() + 1, .kind = kind, .actor = std::string(playerName)};
}

std::optional<glm::dvec3> drawGroundWithin(double range, const World& world, Random& random)
{
    glm::dvec3 offset(1);
    while (glm::length(offset) > 1)
        offset = {2 * random.unit() - 1, 0, 2 * random.unit() - 1};
    const SensePreview player = world.previewOf(world.loaded().player);
    if (player.actor().walker.flies())
        offset.y = random.unit() - 0.5;
    return player.rules().groundNear(player, player.actor().walker.footing(), offset * range);
}

bool hasAnyoneInReach(const World& world)
{
    const SensePreview player = world.previewOf(world.loaded().player);
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        if (id != player.self() && player.healthOf(id) > 0 &&
            player.distanceTo(Value::ofEntity(id)) <= by_hand::reach)
            return true;
    }
    return false;
}

} // namespace

Repertoire::Repertoire(const Quest& quest) : m_hasKeys(quest.start.world().loaded().level->traits().hasGaits)
{
    const auto offer = [this](Kind kind, int share, bool isAllowed = true) {
        m_kinds.insert(m_kinds.end(), isAllowed ? share : 0, kind);
    };
    // A send would jump for the player, and so prove nothing about its keys.
    offer(Kind::Keys, 36, quest.moves.walks && m_hasKeys);
    offer(Kind::Visit, 14, quest.moves.walks && !m_hasKeys);
    offer(Kind::Stroll, 12, quest.moves.walks && !m_hasKeys);
    offer(Kind::Walk, 3, quest.moves.walks && !m_hasKeys);
    offer(Kind::Sneak, 6, quest.moves.sneaks);
    offer(Kind::Crouch, 1, quest.moves.sneaks && !m_hasKeys);
    offer(Kind::Stand, 6);
    offer(Kind::Throw, 4, quest.moves.throws);
    offer(Kind::Attack, 20, quest.moves.attacks);
    offer(Kind::CarryOn, 4);

    const World& world = quest.start.world();
    const LoadedLevel& loaded = world.loaded();
    if (loaded.player == nobody)
        return;
    const SensePreview player = world.previewOf(loaded.player);
    m_landmarks.push_back(player.actor().walker.footing());
    std::ranges::transform(loaded.places, std::back_inserter(m_landmarks), &LoadedPlace::point);
    const std::size_t often = 2 + loaded.places.size() / 2;
    for (const Zone& zone : loaded.level->zones) {
        const auto isGoal = [&](const Expectation& expectation) {
            return expectation.kind == Expectation::Kind::Reaches && expectation.what.text == zone.name;
        };
        const bool matters =
            !zone.event.empty() || std::ranges::any_of(quest.start.scenario().expectations, isGoal);
        if (const auto point = standingPointIn(zone, player))
            m_landmarks.insert(m_landmarks.end(), matters ? 2 * often : often / 2, *point);
    }
}

PlayerMove Repertoire::draw(const World& world, Random& random) const
{
    for (;;) {
        if (auto move = tryMove(drawFrom(m_kinds, random), world, random))
            return *std::move(move);
    }
}

PlayerMove Repertoire::rest(const World& world, int ticks) const
{
    return {nextInput(m_hasKeys ? Input::Kind::Hold : Input::Kind::Stand, world), ticks};
}

Input Repertoire::inputTo(Input::Kind kind, const glm::dvec3& point, const Level& level, std::int64_t tick)
{
    const PlaceStyle style = level.traits().placeStyle;
    const glm::dvec3 place = levelPlaceOf(level, point);
    const glm::dvec3 steps = style == PlaceStyle::Degrees ? glm::dvec3(100) : glm::dvec3(10, 100, 10);
    Input input{.tick = tick,
                .kind = kind,
                .actor = std::string(playerName),
                .to = glm::round(place * steps) / steps + 0.0};
    input.spellPlaceAs(style);
    return input;
}

glm::dvec3 Repertoire::drawLandmark(const World& world, Random& random) const
{
    constexpr double shareOfActors = 0.15;
    return random.unit() < shareOfActors ? drawFrom(world.state().actors, random).walker.footing()
                                         : drawFrom(m_landmarks, random);
}

double Repertoire::drawHeading(const World& world, Random& random) const
{
    if (m_hasKeys)
        return 180 * random.between(0, 1);
    if (random.unit() < 0.5) {
        const SensePreview player = world.previewOf(world.loaded().player);
        const glm::dvec3& here = player.actor().walker.footing();
        for (const glm::dvec3& corner : player.rules().wayTo(player, drawLandmark(world, random)).points) {
            if (glm::length(player.actor().walker.alongGround(corner - here)) > 0.2)
                return std::round(headingAt(player.level(), here, corner - here)) + 0.0;
        }
    }
    return 15 * random.between(0, 23);
}

std::optional<PlayerMove> Repertoire::tryMove(Kind kind, const World& world, Random& random) const
{
    const auto hold = [&](double shortest, double longest) {
        return drawHold(shortest, longest, world, random);
    };
    const auto aimed = [&](Input::Kind how, const std::optional<glm::dvec3>& point, double longest) {
        return point ? std::optional(PlayerMove{inputTo(how, *point, *world.loaded().level, world.tick() + 1),
                                                hold(0.3, longest)})
                     : std::nullopt;
    };
    switch (kind) {
    case Kind::Visit: return aimed(Input::Kind::Send, drawLandmark(world, random), 10);
    case Kind::Stroll:
        return aimed(Input::Kind::Send, drawGroundWithin(random.unit() < 0.5 ? 4 : 10, world, random), 4);
    case Kind::Throw:
        return aimed(Input::Kind::Throw, drawGroundWithin(by_hand::farthestThrow, world, random), 5);
    case Kind::Walk:
    case Kind::Sneak: {
        Input walk = nextInput(Input::Kind::Walk, world);
        walk.heading = drawHeading(world, random);
        walk.sneaks = kind == Kind::Sneak;
        return PlayerMove{walk, hold(m_hasKeys ? 0 : 0.3, walk.sneaks ? 4 : 2)};
    }
    case Kind::Keys: {
        Input keys = nextInput(Input::Kind::Hold, world);
        keys.run = random.unit() < 0.15 ? 0 : 2 * random.between(0, 1) - 1;
        keys.climb = random.unit() < (keys.run == 0 ? 0.3 : 0.9) ? 0 : 2 * random.between(0, 1) - 1;
        keys.jumps = random.unit() < 0.4;
        return PlayerMove{keys, hold(0, keys.jumps ? 1 : 2)};
    }
    case Kind::Stand:
    case Kind::Crouch: {
        PlayerMove stand = rest(world, hold(0.2, 6));
        stand.input->sneaks = kind == Kind::Crouch;
        return stand;
    }
    case Kind::Attack:
        if (!hasAnyoneInReach(world))
            return std::nullopt;
        return PlayerMove{nextInput(Input::Kind::Attack, world), hold(by_hand::cooldown, 1)};
    default: return PlayerMove{std::nullopt, hold(0.1, 3)};
    }
}

} // namespace waywright
