#pragma once

#include "widgets/map/scene/drawables.h"

namespace waywright {

class Document;
class Machine;
class Run;
class Surface;
struct Level;
struct Spawn;

/// The player or an NPC, as the map shows it.
struct SpawnFigure {
    const Spawn* spawn;
    glm::dvec3 position;
    double heading;
    glm::dvec3 size;
    QString status;

    bool hasFallen = false;
    bool flies = false;
    QColor color;
    std::vector<QColor> states;
    std::optional<double> awareness;
};

/// During a run, where the run has them.
std::vector<SpawnFigure> figuresOf(const Document& document, const Run* run);

void drawFigure(Overlay& overlay, const Surface& surface, const SpawnFigure& figure, bool isSelected);

constexpr QRgb playerColor = 0xffffd84a;
constexpr QRgb npcColor = 0xffe8573f;

/// The player has a colour, and so has each team.
class FigureColors {
public:
    explicit FigureColors(const Level& level);
    [[nodiscard]] QColor of(const Spawn& spawn) const;

private:
    std::vector<std::string> m_teams; ///< But for the player's, in the order of their first spawns.
    std::string m_playersTeam;
};

/// Short enough to hang under a figure: a state's path, or with regions the last name of each.
std::string captionOf(const Machine& machine);

} // namespace waywright
