#include "core/base/text.h"
#include "core/behavior/compiler.h"
#include "core/behavior/machine.h"
#include "core/behavior/state_path.h"
#include "core/simulation/standard_vocabulary.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QScxmlStateMachine>
#include <fmt/core.h>

namespace waywright {
namespace {

constexpr std::array chartEvents{"e0", "e1", "e2", "e3", "e4", "e5"};

void growChart(State& state, int depth, Random& random)
{
    if (depth > 0 && random.between(0, 3) < depth)
        return;
    for (int count = random.between(2, 3); count > 0; --count)
        growChart(state.states.emplace_back(State{.name = fmt::format("s{}", count)}), depth + 1, random);
    state.isParallel = random.between(0, 1) == 0;
    state.initial.text = pickFrom(state.states, random).name;
}

/// SCXML tests inner states first, and Waywright outer ones. So no state awaits an event that one round it
/// does.
void wireChart(State& state, const std::string& path, std::vector<std::string> events,
               const std::vector<std::string>& paths, Random& random)
{
    for (int count = path.empty() ? 0 : random.between(0, 2); count > 0 && !events.empty(); --count) {
        const std::string event = pickFrom(events, random);
        std::erase(events, event);
        const std::string sibling = childPath(parentPath(path), fmt::format("s{}", random.between(1, 2)));
        state.transitions.push_back(
            {.to = {"/" + (random.between(0, 1) == 0 ? sibling : pickFrom(paths, random))}, .event = event});
    }
    if (!path.empty())
        state.enter = {{"log", {{"message", {"'" + path + "'"}}}}};
    for (State& child : state.states)
        wireChart(child, childPath(path, child.name), events, paths, random);
}

std::string scxmlIdOf(std::string path)
{
    std::ranges::replace(path, '/', '_');
    return "top_" + path;
}

std::string scxmlOf(const State& state, const std::string& path)
{
    std::string body =
        path.empty()
            ? ""
            : fmt::format(
                  R"(<onentry><log label="+{0}" expr="0"/></onentry><onexit><log label="-{0}" expr="0"/></onexit>)",
                  path);
    for (const Transition& transition : state.transitions)
        body += fmt::format(R"(<transition event="{}" target="{}"/>)", transition.event,
                            scxmlIdOf(transition.to.text.substr(1)));
    for (const State& child : state.states)
        body += scxmlOf(child, childPath(path, child.name));
    const bool hasInitial = !state.isParallel && !state.states.empty();
    return fmt::format(
        R"(<{0} id="{1}"{2}>{3}</{0}>)", state.isParallel ? "parallel" : "state", scxmlIdOf(path),
        hasInitial ? fmt::format(R"( initial="{}")", scxmlIdOf(childPath(path, state.initial.text))) : "",
        body);
}

/// Of two transitions that conflict, the standard keeps the earlier, and Qt the one with the deeper source.
bool qtWouldKeepAnother(Machine machine, Host& host)
{
    const Program& program = machine.program();
    machine.openTick(host);
    const std::vector<TransitionTest> tests = machine.examine(host, [](int) { return true; });
    const auto depthOf = [&](int index) {
        return std::ranges::count(program.statePaths[program.transitions[index].source], '/');
    };
    for (int index = 0; index < std::ssize(tests); ++index) {
        if (tests[index].outcome == TransitionTest::Outcome::Dropped &&
            depthOf(index) > depthOf(tests[index].rival))
            return true;
    }
    return false;
}

struct ChartLog final : ValueHost {
    explicit ChartLog(const Program& logged) : program(logged) {}

    ActionStatus act(const ActionRequest& request) override
    {
        lines.push_back("+" + program.statePaths[request.state]);
        return ActionStatus::Succeeded;
    }
    Value sense(int /*sense*/, std::span<const Value> /*arguments*/, int /*state*/) override { return {}; }
    void stateLeft(int state) override { lines.push_back("-" + program.statePaths[state]); }

    const Program& program;
    std::vector<std::string> lines;
};

} // namespace

class ScxmlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomChartsEnterAndLeaveAsQtScxmlDoes()
    {
        int together = 0;
        QVERIFY(holdsForRandom(900, [&](Random& random) {
            Behavior behavior;
            growChart(behavior.global, 0, random);
            std::vector<std::string> paths;
            forEachState(behavior.global,
                         [&](const State&, const std::string& path) { paths.push_back(path); });
            paths.erase(paths.begin());
            wireChart(behavior.global, "", {chartEvents.begin(), chartEvents.end()}, paths, random);
            QByteArray document =
                QByteArray::fromStdString(R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">)" +
                                          scxmlOf(behavior.global, "") + "</scxml>");
            RC_LOG() << document.toStdString();
            QBuffer bytes(&document);
            bytes.open(QIODevice::ReadOnly);
            const std::unique_ptr<QScxmlStateMachine> peer(QScxmlStateMachine::fromData(&bytes));
            RC_ASSERT(peer->parseErrors().isEmpty());
            std::vector<std::string> theirs;
            connect(peer.get(), &QScxmlStateMachine::log, this,
                    [&](const QString& label) { theirs.push_back(label.toStdString()); });

            Problems problems;
            Machine machine(compile(behavior, standardVocabulary(), 10, problems));
            ChartLog ours(machine.program());
            machine.start(ours);
            peer->start();
            for (int tick = 0; tick < 30; ++tick) {
                // It takes a step on one turn of the event loop, and delivers its log on the next.
                QCoreApplication::processEvents();
                QCoreApplication::processEvents();
                RC_ASSERT(joined(ours.lines, " ") == joined(theirs, " "));
                const char* event = pickFrom(chartEvents, random);
                Machine told = machine;
                told.deliver({.name = symbolOf(event),
                              .raisedAt = told.tickCount(),
                              .lastSeenAt = told.tickCount() + 1});
                if (qtWouldKeepAnother(told, ours))
                    continue;
                RC_LOG() << ' ' << event;
                peer->submitEvent(event);
                machine = told;
                together += machine.tick(ours).size() > 1 ? 1 : 0;
            }
        }));
        QVERIFY2(together > 100 || skipsCases(), std::to_string(together).c_str());
    }
};

const bool hasScxmlSuite = addSuite<ScxmlTest>("scxml");

} // namespace waywright

#include "scxml_test.moc"
