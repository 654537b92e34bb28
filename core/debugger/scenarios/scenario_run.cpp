#include "core/debugger/scenarios/scenario_run.h"

#include "core/debugger/scenarios/judged_run.h"

namespace waywright {
namespace {

void noteReached(const Program& program, int innermost, Coverage& coverage)
{
    for (int state = innermost; state > Program::global; state = program.states[state].parent)
        coverage[program.name].states.insert(state);
}

} // namespace

ScenarioRun runScenario(const Scenario& scenario, const std::shared_ptr<const LoadedLevel>& loaded,
                        std::uint64_t seed, Coverage& coverage, const Progress* progress)
{
    JudgedRun run(std::make_shared<Scenario>(scenario), loaded, seed);
    for (const Actor& actor : run.world().state().actors) {
        for (const int leaf : actor.machine ? actor.machine->leaves() : std::vector<int>())
            noteReached(actor.machine->program(), leaf, coverage);
    }
    for (Happenings happenings;
         run.tick() < run.lastTick() && (progress == nullptr || !progress->cancelled());) {
        run.step(happenings);
        for (const Happening& happening : happenings) {
            if (const TakenTransition* taken = happening.transition()) {
                const Program& program = *loaded->roles[happening.actor].program;
                noteReached(program, taken->to, coverage);
                for (const int leaf : taken->alsoTo)
                    noteReached(program, leaf, coverage);
                coverage[program.name].transitions.insert(taken->transition);
            }
        }
    }
    return {seed, run.world().state().hash(), run.failures()};
}

} // namespace waywright
