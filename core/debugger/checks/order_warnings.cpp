#include "core/behavior/checks/warnings.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"
#include "core/debugger/checks/behavior_warnings.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/format.h>

namespace waywright {
namespace {

StandardAction::Legs legsOf(const Action& action, const ProjectSettings& settings)
{
    return findNamed(settings.actions, action.name) == nullptr
               ? waywright::legsOf(indexOfNamed(standardVocabulary().actions, action.name))
               : StandardAction::Free;
}

/// The actions of a list that tell the NPC where to walk, or to stand.
std::vector<const Action*> ordersIn(const Actions& actions, const ProjectSettings& settings)
{
    std::vector<const Action*> orders;
    for (const Action& action : actions) {
        if (legsOf(action, settings) != StandardAction::Free)
            orders.push_back(&action);
    }
    return orders;
}

/// The first action in a state, or inside it, that walks; and that state's path.
std::pair<const Action*, std::string> firstWalkIn(const State& root, const std::string& rootPath,
                                                  const ProjectSettings& settings)
{
    std::pair<const Action*, std::string> first;
    forEachState(
        root,
        [&](const State& state, const std::string& path) {
            forEachActionList(state, [&](std::string_view, const Actions& actions) {
                for (const Action* order : ordersIn(actions, settings)) {
                    if (first.first == nullptr && walks(legsOf(*order, settings)))
                        first = {order, path};
                }
            });
        },
        rootPath);
    return first;
}

const Argument* targetOf(const Action& order)
{
    const Argument* target = findNamed(order.arguments, "target");
    return target != nullptr ? target : findNamed(order.arguments, "");
}

bool goesToEventPosition(const Action& order)
{
    const Argument* target = targetOf(order);
    if (target == nullptr)
        return order.name == "investigate";
    return std::ranges::count(tokenize(target->value.text), "event_position", &Token::text) > 0;
}

/// Whether giving one after the other changes nothing of where the NPC goes.
bool isSameOrder(const Action& one, const Action& other)
{
    const Argument* target = targetOf(one);
    const Argument* otherTarget = targetOf(other);
    return one.name == other.name &&
           (target == nullptr || otherTarget == nullptr || target->value.text == otherTarget->value.text);
}

class OrderChecker {
public:
    OrderChecker(const CheckedBehavior& behavior, const ProjectSettings& settings, Problems& problems)
        : m_behavior(behavior.resolved), m_settings(settings), m_problems(problems),
          m_needsNoEvent(statesReachedWithoutEvents(*behavior.program))
    {
    }

    /// `standing` is the order that a parent gives on every tick, or in its steps, if any.
    void check(const State& state, const std::string& path, const Action* standing)
    {
        const auto onEntering = ordersIn(state.enter, m_settings);
        const auto onEachTick = ordersIn(state.execute, m_settings);
        const auto inSteps = ordersIn(state.steps, m_settings);
        if (m_needsNoEvent[m_index++] && findNamed(m_behavior.variables, "event_position") == nullptr) {
            checkTargets(onEntering, path);
            checkTargets(onEachTick, path);
            checkTargets(inSteps, path);
        }
        if (const Action* rival = onEachTick.empty() ? standing : onEachTick.back();
            rival != nullptr && !inSteps.empty())
            warnOfRivals(*rival, *inSteps.front(), " that is given on every tick", path);
        else if (!onEntering.empty() && !state.steps.empty() && !inSteps.empty() &&
                 inSteps.front() == state.steps.data())
            warnOfRivals(*onEntering.back(), *inSteps.front(), " under enter", path);
        if (state.hasRegions())
            checkRegions(state, path);
        checkEndlessSteps(state, inSteps, path);
        checkList(onEntering, path);
        checkList(onEachTick, path);
        checkList(ordersIn(state.exit, m_settings), path);
        // An order under `enter` does no harm if `execute` gives it again.
        if (!onEntering.empty() && !onEachTick.empty() &&
            !isSameOrder(*onEntering.back(), *onEachTick.front()))
            warnOfRivals(*onEntering.back(), *onEachTick.front(), " under enter", path);
        if (standing != nullptr && !onEachTick.empty() && onEachTick.front()->name != "stop")
            warnOfRivals(*standing, *onEachTick.front(), " of the state that holds this one", path);
        if (standing != nullptr && onEachTick.empty() && !onEntering.empty() &&
            !isSameOrder(*onEntering.back(), *standing))
            warnOfRivals(*onEntering.back(), *standing, " of a state that this one holds", path);
        if (!onEachTick.empty() || !inSteps.empty())
            standing = onEachTick.empty() ? inSteps.front() : onEachTick.back();
        for (const State& child : state.states) {
            // A later child may well take over from its parent's errand, but the first leaves it no time.
            if (const auto first = ordersIn(child.execute, m_settings);
                child.name == state.initial.text && onEachTick.empty() && !onEntering.empty() &&
                !first.empty() && !isSameOrder(*onEntering.back(), *first.front()))
                warnOfRivals(*onEntering.back(), *first.front(), " of the state that holds this one",
                             childPath(path, child.name));
            check(child, childPath(path, child.name), standing);
        }
    }

private:
    void warn(std::string code, const Action& action, std::string message, const std::string& path)
    {
        m_problems.push_back({Severity::Warning,
                              std::move(code),
                              {action.origin, std::move(message)},
                              {Subject::Kind::State, m_behavior.name, path}});
    }

    void checkTargets(const std::vector<const Action*>& orders, const std::string& path)
    {
        for (const Action* order : orders) {
            if (goesToEventPosition(*order))
                warn("no-event", *order,
                     fmt::format(
                         "'{}' uses the place of the last event, but {} can be entered before any event, "
                         "when that is 0, 0, 0; give it another target, or enter the state on an event",
                         order->name, path.empty() ? "the global state" : "'" + path + "'"),
                     path);
        }
    }

    void checkEndlessSteps(const State& state, const std::vector<const Action*>& orders,
                           const std::string& path)
    {
        const auto endless = std::ranges::find(orders, "wander", &Action::name);
        if (endless == orders.end())
            return;
        const std::string advice = "; give it a state of its own, and leave that after a time";
        if (*endless != &state.steps.back())
            warn("unreachable-step", **endless,
                 "'wander' never succeeds, so the steps after it never run" + advice, path);
        else if (!state.next.empty() && state.criteria.empty())
            warn("never-finishes", **endless, "'wander' never succeeds, so 'next' is never taken" + advice,
                 path);
    }

    void checkRegions(const State& state, const std::string& path)
    {
        std::optional<std::string> firstWalker;
        for (const State& region : state.states) {
            const auto [walk, where] = firstWalkIn(region, childPath(path, region.name), m_settings);
            if (walk != nullptr && firstWalker)
                warn("rival-orders", *walk,
                     fmt::format("'{}' does nothing while the region '{}' walks, as that one is listed "
                                 "first; leave walking to one region",
                                 walk->name, *firstWalker),
                     where);
            else if (walk != nullptr)
                firstWalker = region.name;
        }
    }

    void checkList(const std::vector<const Action*>& orders, const std::string& path)
    {
        for (std::size_t i = 1; i < orders.size(); ++i)
            warnOfRivals(*orders[i - 1], *orders[i], " before it", path);
    }

    void warnOfRivals(const Action& first, const Action& second, std::string_view where,
                      const std::string& path)
    {
        if (first.name != "stop")
            warn("rival-orders", second,
                 fmt::format(
                     "'{}' cancels the '{}'{}, as an NPC follows one walking order at a time; give each "
                     "a state of its own, or put both in one list of steps",
                     second.name, first.name, where),
                 path);
    }

    const Behavior& m_behavior;
    const ProjectSettings& m_settings;
    Problems& m_problems;
    std::vector<bool> m_needsNoEvent;
    int m_index = 0; ///< Of the next state in the program, which lists them in the order visited.
};

} // namespace

void warnOfOrders(const CheckedBehavior& behavior, const ProjectSettings& settings, Problems& problems)
{
    OrderChecker(behavior, settings, problems).check(behavior.resolved.global, {}, nullptr);
}

} // namespace waywright
