// Times the real window, from an input to the frame that shows it.

#include "app/editor/main_window.h"
#include "app/editor/start_up.h"
#include "app/editor/workspaces.h"
#include "core/formats/exchange/moving_ai.h"
#include "widgets/graph/graph_view.h"
#include "widgets/map/map_view.h"
#include "widgets/map/search_overlay.h"

#include <QApplication>
#include <QSlider>
#include <QTemporaryDir>
#include <fmt/core.h>

namespace waywright {
namespace {

void waitUntil(const std::function<bool()>& isDone)
{
    do
        QApplication::processEvents(QEventLoop::AllEvents, 5);
    while (!isDone());
}

/// The median and the worst of 40, in milliseconds.
std::pair<double, double> timeOf(const std::function<void(int)>& work)
{
    std::vector<double> times;
    for (int i = 0; i < 40; ++i) {
        QElapsedTimer clock;
        clock.start();
        work(i);
        times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return {times[times.size() / 2], times.back()};
}

void drawFrame(MainWindow& window)
{
    QApplication::processEvents();
    bool isDrawn = false;
    window.map().scene().whenDrawn([&] { isDrawn = true; });
    waitUntil([&] { return isDrawn; });
}

void benchScrubbing(MainWindow& window)
{
    const std::string map = "../shared/data/grid/Berlin_0_1024.map";
    if (!isFile(map)) {
        fmt::print("Skipped scrubbing: {} is missing\n", map);
        return;
    }
    const auto settle = [&] { waitUntil([&] { return window.document().jobs().running().empty(); }); };
    window.files().openAtStart(QString::fromStdString(map));
    settle();
    drawFrame(window);
    const auto plain = timeOf([&](int) { drawFrame(window); });

    const BenchmarkQuery longest =
        readMovingAiScenario(map + ".scen", window.document().level()->voxels.bounds()).value().back();
    window.map().tools().actionOf(ToolBox::FindPath)->trigger();
    for (SearchSettings settings;
         window.search().cursor() == nullptr || window.search().cursor()->step() < 300000;
         settings.weight -= 0.1) {
        window.search().setSettings(settings);
        window.search().setEnds(longest.from, longest.to);
        settle();
    }
    auto* scrubber = window.findChild<QSlider*>("searchScrubber");
    const auto scrubbing = [&](int stride) {
        return timeOf([&](int i) {
            scrubber->setValue(scrubber->maximum() / 40 * (i * stride % 40));
            drawFrame(window);
        });
    };
    const auto undrawn = timeOf([&](int i) {
        scrubber->setValue(scrubber->maximum() / 40 * i);
        std::ignore = drawSearch(window.search());
    });
    const auto dragged = scrubbing(1);
    const auto jumped = scrubbing(21);
    fmt::print("Berlin_0_1024, {} steps; milliseconds to the frame, median and worst of 40\n",
               scrubber->maximum());
    fmt::print("  a frame with no search      {:6.1f} {:6.1f}\n", plain.first, plain.second);
    fmt::print("  scrubbing, without drawing  {:6.1f} {:6.1f}\n", undrawn.first, undrawn.second);
    fmt::print("  scrubbing by 1/40           {:6.1f} {:6.1f}   {:.2f} times the plain frame\n",
               dragged.first, dragged.second, dragged.first / plain.first);
    fmt::print("  jumping by half the search  {:6.1f} {:6.1f}   {:.2f} times the plain frame\n", jumped.first,
               jumped.second, jumped.first / plain.first);
}

void benchGraphDragging(MainWindow& window)
{
    constexpr int states = 300;
    Behavior behavior{.name = "large", .variables = {{"x", 0.0}}, .global = {.initial = {"s0"}}};
    for (int i = 0; i < states; ++i) {
        const auto to = [&](int ahead) {
            return Transition{.to = {fmt::format("s{}", (i + ahead) % states)},
                              .when = {fmt::format("x == {}", 2 * i + ahead % 2)}};
        };
        behavior.global.states.push_back(
            {.name = fmt::format("s{}", i), .execute = {{"stop"}}, .transitions = {to(1), to(20)}});
        behavior.layout[fmt::format("s{}", i)] = {i % 20 * 280, i / 20 * 150};
    }
    Project project;
    project.put(behavior);
    window.document().reset({{project}});
    window.workspaces().switchTo(Workspaces::BehaviorSpace);
    QApplication::processEvents();
    GraphEditor& editor = window.graph().editor();
    const auto dragging = [&] {
        return timeOf([&](int i) {
            editor.previewMove({"s150"}, QPointF(i * 4, i * 2));
            window.graph().canvas().repaint();
        });
    };
    const auto whole = dragging();
    window.graph().canvas().centreOn(editor.diagram().findNode("s150")->port(), 0.8);
    const auto near = dragging();
    const auto dropped = timeOf([&](int i) {
        editor.previewMove({"s150"}, QPointF(i % 2 * 16 - 8, 0));
        editor.commitMove();
    });
    fmt::print("A graph of {} states and {} transitions; milliseconds, median and worst of 40\n", states,
               2 * states);
    fmt::print("  a drag step, all in view    {:6.1f} {:6.1f}\n", whole.first, whole.second);
    fmt::print("  a drag step, close up       {:6.1f} {:6.1f}\n", near.first, near.second);
    fmt::print("  the drop, with all checks   {:6.1f} {:6.1f}\n", dropped.first, dropped.second);
}

} // namespace

} // namespace waywright

int main(int argc, char** argv)
{
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toUtf8());
    const QApplication application(argc, argv);
    waywright::prepareApplication();
    waywright::MainWindow window;
    window.show();
    waywright::benchScrubbing(window);
    waywright::benchGraphDragging(window);
}
