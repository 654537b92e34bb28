#include "core/behavior/machine.h"

namespace waywright {

double Machine::scoreOf(int state) const
{
    const double score = m_slots[m_program->code.states[state].score.result];
    return std::isnan(score) ? -HUGE_VAL : score;
}

void Machine::scoreOptions(int state, Host& host)
{
    const IndexRange options = m_program->states[state].options;
    for (int option = options.begin; option < options.end; ++option)
        run(m_program->code.states[m_program->transitions[option].target].score, host);
}

/// A draw gives -1 if no score is above 0.
int Machine::pickOption(int state, Host& host)
{
    const IndexRange options = m_program->states[state].options;
    const auto scoreAt = [this](int option) { return scoreOf(m_program->transitions[option].target); };
    int best = options.begin;
    double total = 0;
    for (int option = options.begin; option < options.end; ++option) {
        best = scoreAt(option) > scoreAt(best) ? option : best;
        total += std::max(scoreAt(option), 0.0);
    }
    if (m_program->states[state].selection == Selection::Best)
        return best;
    if (total == 0)
        return -1;
    double left = run(m_program->code.states[state].draw, host) * total;
    for (int option = options.begin; option < options.end; ++option) {
        left -= std::max(scoreAt(option), 0.0);
        if (left < 0 && scoreAt(option) > 0)
            return option;
    }
    return best;
}

int Machine::choose(int state, Host& host)
{
    scoreOptions(state, host);
    return std::max(pickOption(state, host), m_program->states[state].options.begin);
}

int Machine::reconsider(int state, Host& host)
{
    const CompiledState& group = m_program->states[state];
    const int current = m_states[state].substate;
    scoreOptions(state, host);
    if (current < 0 || ticksIn(current) < group.leastTicks || m_program->states[current].isFinal)
        return -1;
    // A substate that has a way on of its own is left to take it.
    const CompiledState& active = m_program->states[current];
    if ((!active.hasNext && isFinished(current, m_slots.data(), host)) || isStuck(current))
        return pickOption(state, host);
    if (active.score < 0)
        return -1;
    if (group.selection == Selection::Random)
        return scoreOf(current) > 0 ? -1 : pickOption(state, host);
    const int best = pickOption(state, host);
    return scoreOf(m_program->transitions[best].target) > scoreOf(current) + group.margin ? best : -1;
}

} // namespace waywright
