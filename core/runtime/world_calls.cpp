#include "core/runtime/world_calls.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/level_places.h"
#include "core/runtime/world_impl.h"
#include "core/simulation/archived_fields.h"
#include "core/simulation/turn.h"

#include <fmt/format.h>

namespace waywright::runtime {

/// One call of one of the game's functions, for as long as it lasts.
class WorldCalls::OpenCall final : public WorldCall {
public:
    using Arguments = std::span<const waywright::Value>;

    /// `sense` is -1 and `request` is null, unless it is a call of that kind.
    OpenCall(WorldCalls& calls, SenseContext& context, const ActionRequest* request, int sense,
             Arguments arguments)
        : npc(calls.m_world.npcOf(context.self())), m_calls(calls), m_world(calls.m_world),
          m_context(context), m_request(request), m_sense(sense), m_arguments(arguments),
          m_outer(std::exchange(calls.m_open, this))
    {
    }
    OpenCall(const OpenCall&) = delete;
    OpenCall& operator=(const OpenCall&) = delete;
    ~OpenCall() override { m_calls.m_open = m_outer; }

    [[nodiscard]] World world() const override
    {
        return Internals::handleOf<World>(m_world.shared_from_this());
    }

    Value runReplaced() override
    {
        if (m_request == nullptr)
            return ask(m_sense, m_arguments);
        if (m_request->action < std::ssize(standardActions()))
            apply(StandardCall{symbolOf(standardActions()[m_request->action].spec.name),
                               {m_arguments.begin(), m_arguments.end()}});
        return {};
    }

    Value runStandard(std::string_view name, const std::vector<Value>& given) override
    {
        const Vocabulary& standard = standardVocabulary();
        if (const int sense = indexOfNamed(standard.senses, name); sense >= 0) {
            const auto arguments = complete(name, standard.senses[sense].parameters, given);
            return arguments ? ask(sense, *arguments) : Value();
        }
        const ActionSpec* action = findNamed(standard.actions, name);
        if (action == nullptr)
            fault(fmt::format("there is no standard action or sense '{}'{}", name,
                              suggestionFor(std::string(name), namesOf(standard.actions))));
        else if (m_request == nullptr)
            fault(fmt::format("only an action can run the action '{}'", name));
        else if (auto arguments = complete(name, action->parameters, given))
            apply(StandardCall{symbolOf(name), std::move(*arguments)});
        return {};
    }

    void apply(Effect effect)
    {
        m_context.apply(effect, m_request);
        effects.push_back(std::move(effect));
    }

    Npc npc;
    std::vector<Effect> effects;

private:
    void fault(const std::string& text) const { Internals::of(npc)->fault(text); }

    Value ask(int sense, Arguments arguments)
    {
        if (sense < std::ssize(standardSenses()))
            effects.emplace_back(StandardCall{symbolOf(standardSenses()[sense].spec.name),
                                              {arguments.begin(), arguments.end()}});
        return m_world.toGame(m_context.standardSense(sense, arguments));
    }

    [[nodiscard]] std::optional<waywright::Value> fallbackOf(const ParameterSpec& parameter) const
    {
        if (!parameter.fallback)
            return std::nullopt;
        if (parameter.takesWords())
            return waywright::Value::ofSymbol(symbolOf(*parameter.fallback));
        if (parameter.fallback == "self")
            return waywright::Value::ofEntity(m_context.self());
        if (parameter.fallback == "none" || parameter.fallback == playerName)
            return waywright::Value::ofEntity(parameter.fallback == "none" ? nobody
                                                                           : m_context.state().player);
        if (const auto truth = parseBoolean(*parameter.fallback))
            return waywright::Value::ofBoolean(*truth);
        const auto number = parseNumber(*parameter.fallback);
        return number ? std::optional(waywright::Value::ofNumber(*number)) : std::nullopt;
    }

    /// What `check` would say of it in a behavior.
    [[nodiscard]] std::optional<std::string> faultInArgument(std::string_view name,
                                                             const ParameterSpec& parameter,
                                                             const waywright::Value& argument) const
    {
        if (argument.type == Type::Number &&
            (argument.number() < parameter.lowest || argument.number() > parameter.highest))
            return fmt::format("{} is out of the range of '{}'", argument.number(), parameter.name);
        if (argument.type != Type::Text)
            return std::nullopt;
        const std::string text = m_world.toGame(argument).text();
        const auto among = [&](std::string_view noun, const std::vector<std::string>& names) {
            return std::ranges::count(names, text) > 0
                       ? std::nullopt
                       : std::optional(
                             fmt::format("there is no {} '{}'{}", noun, text, suggestionFor(text, names)));
        };
        const LoadedLevel& loaded = m_context.loaded();
        if (parameter.kind == ParameterSpec::Kind::Choice)
            return among(parameter.name, parameter.choices);
        if (parameter.kind == ParameterSpec::Kind::Route && !text.empty() &&
            !loaded.routes.contains(argument.symbol()))
            return among("route", namesOf(loaded.level->routes));
        if (parameter.kind == ParameterSpec::Kind::Query)
            return among("query", loaded.vocabulary.queries);
        if (parameter.kind == ParameterSpec::Kind::PlaceName && !text.empty() &&
            loaded.placeNamed(argument.symbol()) < 0)
            return among("place", namesOf(placesIn(*loaded.level)));
        if (name == "in_zone" && !loaded.zones.contains(argument.symbol()))
            return among("zone", namesOf(loaded.level->zones));
        return name == "is_open" ? among("door", namesOf(m_context.state().scenery->doors)) : std::nullopt;
    }

    [[nodiscard]] std::optional<std::vector<waywright::Value>>
    complete(std::string_view name, const std::vector<ParameterSpec>& parameters,
             const std::vector<Value>& given) const
    {
        if (given.size() > parameters.size()) {
            fault(fmt::format("'{}' takes {}", name, counted(parameters.size(), "argument")));
            return std::nullopt;
        }
        std::vector<waywright::Value> arguments;
        for (const ParameterSpec& parameter : parameters) {
            const auto argument = arguments.size() < given.size() ? m_world.fromGame(given[arguments.size()])
                                                                  : fallbackOf(parameter);
            if (!argument || !parameter.accepts(argument->type)) {
                fault(fmt::format("the '{}' of '{}' must be {}", parameter.name, name,
                                  parameter.describeKind()));
                return std::nullopt;
            }
            if (const auto wrong = faultInArgument(name, parameter, *argument)) {
                fault(fmt::format("{}: {}", name, *wrong));
                return std::nullopt;
            }
            arguments.push_back(*argument);
        }
        return arguments;
    }

    WorldCalls& m_calls;
    World::Impl& m_world;
    SenseContext& m_context;
    const ActionRequest* m_request;
    int m_sense;
    Arguments m_arguments;
    OpenCall* m_outer;
};

void WorldCalls::act(Turn& turn, const ActionRequest& request)
{
    const ActionSpec& spec = turn.loaded().vocabulary.actions[request.action];
    GamesMemory memory;
    const std::span<double> kept = request.memory.subspan(standardMemorySize, gamesMemorySize);
    std::ranges::copy(kept, memory.begin());

    OpenCall call(*this, turn, &request, -1, request.arguments);
    SlotsOfValues values(call.npc, request.arguments, request.data);
    values.site.describe(spec, turn.role().program->statePaths[request.state]);
    Call::Impl made(call.npc, &call);
    made.memory = memory.data();
    m_world.loadedExport().actions[request.action](made.open(values.site, values.slots.data()));
    const auto isStandard = [](const Effect& effect) { return std::holds_alternative<StandardCall>(effect); };
    if (request.isStep && made.status)
        call.apply(ActionReport{*made.status, std::move(call.reason)});
    else if (request.isStep && std::ranges::none_of(call.effects, isStandard))
        checkReported(*Internals::of(call.npc), request.action);
    if (!std::ranges::equal(memory, kept))
        call.apply(memory);
    noteAction(turn.self(), symbolOf(spec.name), std::move(call.effects));
}

waywright::Value WorldCalls::sense(SenseContext& context, int sense,
                                   std::span<const waywright::Value> arguments)
{
    const SenseSpec& spec = context.loaded().vocabulary.senses[sense];
    // It goes before the rays that the standard sense may cast for it.
    std::vector<GameAnswer>* answers =
        m_world.isRecording() ? &m_notes[context.self()].calls.answers : nullptr;
    const std::size_t place = answers != nullptr ? answers->size() : 0;

    OpenCall call(*this, context, nullptr, sense, arguments);
    SlotsOfValues values(call.npc, arguments, {});
    values.site.describe(spec, context.role().program->statePaths[Program::global]);
    Call::Impl made(call.npc, &call);
    const Value given =
        m_world.loadedExport().senses[sense].function(made.open(values.site, values.slots.data()));
    const waywright::Value blank = waywright::Value::blank(spec.result);
    const waywright::Value answer =
        checkAnswer(*Internals::of(call.npc), spec, given) ? m_world.fromGame(given).value_or(blank) : blank;
    if (answers != nullptr)
        answers->insert(answers->begin() + static_cast<std::ptrdiff_t>(place),
                        {symbolOf(spec.name),
                         {arguments.begin(), arguments.end()},
                         answer,
                         std::move(call.reason),
                         std::move(call.effects)});
    return answer;
}

void WorldCalls::stateLeft(Turn& turn, int state)
{
    if (const Game::StateLeft& function = m_world.loadedExport().stateLeft) {
        OpenCall call(*this, turn, nullptr, -1, {});
        function(call.npc, turn.role().program->statePaths[state]);
        noteAction(turn.self(), Symbol::Empty, std::move(call.effects));
    } else {
        noteAction(turn.self(), Symbol::Empty, {});
    }
}

GameAnswer WorldCalls::castRay(EntityId viewer, const Ray& ray, Blocks blocks)
{
    GameAnswer answer = questionOfRay(ray, blocks);
    const LoadedExport& loadedExport = m_world.loadedExport();
    // A replay has no effects for a ray, so what the game does from one waits for the end of the tick.
    const std::unique_ptr<OpenCall, std::function<void(OpenCall*)>> outer(
        std::exchange(m_open, nullptr), [this](OpenCall* call) { m_open = call; });
    if (const auto hit = loadedExport.rayCast(
            toGame(loadedExport.toEngine * ray.origin), toGame(loadedExport.toEngine * ray.at(1)),
            static_cast<Level::Passing>(static_cast<int>(answer.arguments.back().number())))) {
        answer.value = waywright::Value::ofNumber(std::fmin(std::fmax(hit->fraction, 0), 1));
        answer.reason = hit->name;
    }
    if (m_world.isRecording())
        m_notes[viewer].calls.answers.push_back(answer);
    return answer;
}

void WorldCalls::eventRaised(const waywright::Event& event)
{
    if (m_world.listeners.event)
        m_events.push_back(event);
}

bool WorldCalls::applyFromCall(const Effect& effect)
{
    if (m_open != nullptr)
        m_open->apply(effect);
    return m_open != nullptr;
}

void WorldCalls::noteAction(EntityId actor, Symbol name, std::vector<Effect> effects)
{
    if (!m_world.isRecording())
        return;
    Notes& notes = m_notes[actor];
    ++notes.actionsDone;
    if (!effects.empty())
        notes.calls.actions.push_back({notes.actionsDone, name, std::move(effects)});
}

std::vector<GameFrame::OfActor> WorldCalls::takeCalls()
{
    std::vector<GameFrame::OfActor> all;
    for (auto& [actor, notes] : std::exchange(m_notes, {})) {
        if (!notes.calls.answers.empty() || !notes.calls.actions.empty())
            all.push_back({actor, std::move(notes.calls)});
    }
    return all;
}

} // namespace waywright::runtime
