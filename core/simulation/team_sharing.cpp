#include "core/simulation/team_sharing.h"

namespace waywright {

void takeTeamVariables(const LoadedLevel& loaded, WorldState& state, EntityId id)
{
    const Role& role = loaded.roles[id];
    // Between bare machines the game passes them on, and its recording has that.
    if (!role.program || !role.program->sharesVariables || loaded.replacements.isEverything)
        return;
    std::optional<Machine>& machine = state.actors[id].machine;
    for (const CompiledVariable& variable : role.program->variables) {
        if (variable.isOfTeam && machine)
            machine->setVariable(variable,
                                 state.teams.valueOf(role.team, variable, machine->variable(variable)));
    }
}

void spreadTeamVariables(const LoadedLevel& loaded, WorldState& state)
{
    for (EntityId id = 0; id < std::ssize(state.actors) && !state.teams.variables().empty(); ++id) {
        if (state.actors[id].isPresent)
            takeTeamVariables(loaded, state, id);
    }
}

void assignVariable(const LoadedLevel& loaded, WorldState& state, EntityId id,
                    const CompiledVariable& variable, const Value& value)
{
    state.actors[id].machine->setVariable(variable, value);
    if (!variable.isOfTeam)
        return;
    state.teams.set(loaded.roles[id].team, variable, value);
    spreadTeamVariables(loaded, state);
}

void reportSightings(const LoadedLevel& loaded, WorldState& state, EntityId id)
{
    // It may have heard a noise after its last turn.
    for (const Sighting& sighting : state.actors[id].sightings) {
        if (sighting.position && sighting.knownAt >= state.tick - 1)
            state.teams.learn({loaded.roles[id].team, sighting.entity, *sighting.position, sighting.knownAt});
    }
}

} // namespace waywright
