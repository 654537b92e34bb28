#include "widgets/map/tools/run_tools.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/places.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/prop_overlay.h"
#include "widgets/map/surface.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

namespace waywright {
namespace {

class WallDrag final : public Drag {
public:
    WallDrag(RunController& runs, const glm::ivec3& first) : m_runs(runs), m_first(first), m_last(first) {}

    void move(const ToolInput& input) override
    {
        const glm::ivec3 cell = input.ground ? cellAt(*input.ground) : m_last;
        m_last = std::abs(cell.x - m_first.x) > std::abs(cell.z - m_first.z)
                     ? glm::ivec3(cell.x, cell.y, m_first.z)
                     : glm::ivec3(m_first.x, cell.y, cell.z);
    }

    void draw(Overlay& overlay) const override { previewBoxes({box()}, Qt::white, overlay); }

    void finish() override
    {
        m_runs.withRun([&runs = m_runs, wall = box()] {
            std::vector<std::string> taken = namesOf(runs.run()->state().scenery->doors);
            std::ranges::transform(runs.run()->inputs(), std::back_inserter(taken), &Input::actor);
            runs.give({{.kind = Input::Kind::Wall,
                        .actor = unusedName("wall", taken),
                        .to = wall.max - 1,
                        .from = wall.min}});
            if (!runs.isPlaying())
                runs.stepBy(1);
        });
    }

private:
    [[nodiscard]] CellBox box() const
    {
        return {glm::min(m_first, m_last), glm::max(m_first, m_last) + glm::ivec3(1, 3, 1)};
    }

    RunController& m_runs;
    glm::ivec3 m_first;
    glm::ivec3 m_last;
};

} // namespace

bool hasPlayer(const Document& document)
{
    return document.level() != nullptr && findNamed(document.level()->spawns, playerName) != nullptr;
}

Input inputTo(Input::Kind kind, const Level& level, const glm::dvec3& point)
{
    Input input{.kind = kind, .to = levelPlaceOf(level, point)};
    input.spellPlaceAs(level.traits().placeStyle);
    return input;
}

const Prop* DoorTool::doorAt(const ToolInput& input) const
{
    if (input.camera == nullptr || m_document.level() == nullptr)
        return nullptr;
    const Prop* prop =
        pickProp(m_runs.run() != nullptr ? m_runs.run()->state().scenery->doors : m_document.level()->props,
                 input.ray, input.hit ? input.hit->distance : std::numeric_limits<double>::infinity());
    return prop != nullptr && prop->door ? prop : nullptr;
}

std::unique_ptr<Drag> DoorTool::press(const ToolInput& input)
{
    const Prop* door = doorAt(input);
    if (door == nullptr)
        return input.ground ? std::make_unique<WallDrag>(m_runs, cellAt(*input.ground)) : nullptr;
    m_runs.withRun([this, name = door->name] {
        const WorldState& state = m_runs.run()->state();
        const int index = indexOfNamed(state.scenery->doors, name);
        m_runs.give(
            {{.kind = index >= 0 && state.isDoorWantedOpen[index] ? Input::Kind::Close : Input::Kind::Open,
              .actor = name}});
        if (!m_runs.isPlaying())
            m_runs.stepBy(1);
    });
    return nullptr;
}

void DoorTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    if (const Prop* door = doorAt(input))
        drawProp(overlay, *door, true, true);
    else
        previewGround(input, Qt::white, overlay);
}

std::vector<std::string> SendTool::travellers() const
{
    if (m_document.selection().kind == Subject::Kind::Spawn)
        return {m_document.selection().name};
    return m_document.group().empty() && hasPlayer(m_document) ? std::vector{std::string(playerName)}
                                                               : m_document.group();
}

QString SendTool::hint() const
{
    const std::vector<std::string> names = travellers();
    if (names.empty())
        return "There is nobody to send. Select NPCs first, or place a player.";
    return QString("Click to send %1 there. An NPC goes on deciding as it walks, and takes up its behavior "
                   "again on arrival.")
        .arg(names.size() == 1 ? qt(names.front()) : QString("the %1 selected").arg(names.size()));
}

std::unique_ptr<Drag> SendTool::press(const ToolInput& input)
{
    if (!input.ground || travellers().empty())
        return nullptr;
    m_runs.withRun([this, names = travellers(), centre = *input.ground, surface = input.surface] {
        const LoadedLevel& loaded = m_runs.run()->loaded();
        const EntityId first = loaded.idOf(names.front());
        if (first == nobody)
            return;
        const auto places = surface->placesRound(centre, names.size(), *loaded.roles[first].navigator);
        Inputs inputs;
        for (std::size_t i = 0; i < names.size(); ++i)
            inputs.emplace_back(inputTo(Input::Kind::Send, *loaded.level, places[i])).actor = names[i];
        m_runs.give(std::move(inputs));
    });
    m_runs.setPlaying(true);
    return nullptr;
}

void SendTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    previewGround(input, playerColor, overlay);
}

} // namespace waywright
