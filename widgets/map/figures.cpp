#include "widgets/map/figures.h"

#include "core/base/text.h"
#include "core/behavior/state_path.h"
#include "core/debugger/run.h"
#include "core/debugger/sense_fields.h"
#include "core/level/places.h"
#include "widgets/document/document.h"
#include "widgets/map/surface.h"
#include "widgets/theme/theme.h"

namespace waywright {

std::vector<SpawnFigure> figuresOf(const Document& document, const Run* run)
{
    std::vector<SpawnFigure> figures;
    const auto surface = surfaceOf(document);
    const Level& level = surface->level();
    const FigureColors colors(level);
    for (const Spawn& spawn :
         (run != nullptr && run->loaded().replay ? *run->loaded().level : level).spawns) {
        const Agent agent = document.project().settings.findAgent(level.agentOf(spawn)).value_or(Agent());

        SpawnFigure figure{&spawn, surface->pointOf(spawn.at), spawn.facing, surface->sizeOf(agent),
                           spawn.name.starts_with(spawn.behavior) ? QString() : qt(spawn.behavior)};
        figure.flies = agent.gait.flies;
        figure.color = colors.of(spawn);
        if (const int id = run != nullptr ? run->loaded().idOf(spawn.name) : nobody; id != nobody) {
            if (!run->state().isPresent(id))
                continue;
            const Actor& actor = run->state().actors[id];
            const double health = healthOf(run->loaded(), run->state(), id);
            figure.size.y *= actor.crouches() ? crouchShare : 1;
            figure.position = actor.walker.position();
            figure.heading = headingAt(level, figure.position, actor.walker.facing());
            figure.hasFallen = health <= 0;
            figure.awareness = awarenessOf(actor);
            for (const int leaf : actor.machine ? actor.machine->leaves() : std::vector<int>())
                figure.states.push_back(document.colorsOf(actor.machine->program().name)
                                            .of(actor.machine->program().statePaths[leaf]));
            figure.status = qt(actor.machine                      ? captionOf(*actor.machine)
                               : !run->loaded().knowsHealthOf(id) ? ""
                                                                  : "health " + formatRounded(health, 0));
        }
        figures.push_back(figure);
    }
    return figures;
}

void drawFigure(Overlay& overlay, const Surface& surface, const SpawnFigure& figure, bool isSelected)
{
    const QColor& color = figure.color;
    const glm::dvec3 size = figure.size * glm::dvec3(1, figure.hasFallen ? 0.3 : 1, 1);
    surface.drawBody(overlay,
                     {figure.position, size, figure.heading, rgba(figure.hasFallen ? color.darker() : color),
                      isSelected, figure.flies && !figure.hasFallen});
    overlay.labels.push_back({surface.raised(figure.position, size.y + 0.2), qt(figure.spawn->name),
                              figure.status, isSelected ? QColor(Qt::white) : color, figure.position,
                              figure.states, figure.awareness});
}

FigureColors::FigureColors(const Level& level)
{
    if (const auto player = std::ranges::find_if(level.spawns, &Spawn::isPlayer);
        player != level.spawns.end())
        m_playersTeam = player->team;
    for (const Spawn& spawn : level.spawns) {
        if (!spawn.team.empty() && spawn.team != m_playersTeam &&
            std::ranges::count(m_teams, spawn.team) == 0)
            m_teams.push_back(spawn.team);
    }
}

QColor FigureColors::of(const Spawn& spawn) const
{
    constexpr QRgb allyColor = 0xfff2e6b0;
    constexpr std::array<QRgb, 4> teamColors{npcColor, 0xff58b7f0, 0xffc58bf2, 0xff5fd6a4};
    if (spawn.isPlayer())
        return playerColor;
    if (!spawn.team.empty() && spawn.team == m_playersTeam)
        return allyColor;
    const auto team = std::ranges::find(m_teams, spawn.team);
    return team == m_teams.end()
               ? npcColor
               : teamColors[static_cast<std::size_t>(team - m_teams.begin()) % teamColors.size()];
}

std::string captionOf(const Machine& machine)
{
    const std::vector<int> leaves = machine.leaves();
    std::vector<std::string> names;
    names.reserve(leaves.size());
    for (const int leaf : leaves) {
        const std::string& path = machine.program().statePaths[leaf];
        names.push_back(leaves.size() > 1 ? lastNameOf(path) : path);
    }
    return joined(names, ", ");
}

} // namespace waywright
