#include "core/runtime/game_host.h"

namespace waywright::runtime {

ActionStatus GameHost::noteStep(int action)
{
    const ActionStatus status = m_call.status.value_or(ActionStatus::Succeeded);
    if (!m_call.status)
        checkReported(m_npc, action);
    if (m_npc.recordedTick && status != ActionStatus::Succeeded)
        m_npc.recordedTick->settings.push_back(
            {Symbol::Empty, waywright::Value::ofNumber(static_cast<int>(status)), m_npc.actionsInTick});
    return status;
}

[[gnu::noinline]] void GameHost::storeAnswer(const CallSite& site, const Value& given, double* slots)
{
    const SenseSpec& spec = m_npc.loadedExport->vocabulary.senses[site.callee];
    checkAnswer(m_npc, spec, given);
    putAt(site.result,
          m_npc.game->names.fromGame(given, spec.result).value_or(waywright::Value::blank(spec.result)).data,
          slots);
}

[[gnu::noinline]] void GameHost::answerAndRecord(int call, const Code& code, double* slots)
{
    const CallSite& site = code.calls[call];
    const LoadedExport::Sense& sense = m_npc.loadedExport->senses[site.callee];
    std::vector<waywright::Value> arguments;
    for (int operand = site.arguments.begin; m_npc.recordedTick && operand < site.arguments.end; ++operand)
        arguments.push_back(valueAt(code.operands[operand], slots));
    if (sense.function)
        storeAnswer(site, sense.function(m_call.open(m_calls[call].site, slots)), slots);
    else
        putAt(site.result, (sense.isSelf ? waywright::Value::ofEntity(m_npc.entity) : sense.value).data,
              slots);
    // The editor knows who is who.
    if (m_npc.recordedTick && !sense.isSelf)
        m_npc.recordedTick->answers.push_back(
            {symbolOf(*m_calls[call].site.name), std::move(arguments), valueAt(site.result, slots)});
}

bool GameHost::hasPlacesInDegrees() const
{
    const Project& project = m_npc.loadedExport->project;
    const waywright::Level* level =
        project.findLevel(m_npc.level.empty() ? project.firstLevelName() : m_npc.level);
    return level != nullptr && level->traits().placeStyle == PlaceStyle::Degrees;
}

void GameHost::share(const CompiledVariable& variable, const waywright::Value& value)
{
    if (const Game::TeamVariableSet& function = m_npc.loadedExport->teamVariableSet)
        function(m_call.call.npc(), variable.name, m_npc.valueForGame(value));
}

void GameHost::stateLeft(int state)
{
    ++m_npc.actionsInTick;
    if (const Game::StateLeft& function = m_npc.loadedExport->stateLeft)
        function(m_call.call.npc(), m_npc.machine.program().statePaths[state]);
}

} // namespace waywright::runtime
