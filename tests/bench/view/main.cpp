// Times the real window, from an input to the frame that shows it.

#include "app/editor/main_window.h"
#include "app/editor/start_up.h"
#include "app/editor/workspaces.h"
#include "core/base/random.h"
#include "core/exchange/moving_ai.h"
#include "core/level/templates.h"
#include "core/worlds/planet/navigation/sculpting.h"
#include "core/worlds/planet/planet_kind.h"
#include "tests/bench/brush_stroke.h"
#include "tests/support/private_home.h"
#include "widgets/graph/graph_view.h"
#include "widgets/map/surface.h"
#include "widgets/search/search_overlay.h"
#include "widgets/viewport/map_view.h"

#include <QApplication>
#include <QSlider>
#include <QUndoStack>
#include <fmt/core.h>

#include <ctime>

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
        std::ignore = drawSearch(window.search(), *surfaceOf(window.document()));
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

void finishJobs(MainWindow& window)
{
    while (!window.document().jobs().running().empty())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void openTerrain(MainWindow& window, int width)
{
    Project project;
    project.put(benchmarkTerrain(width));
    window.document().reset({{project}});
}

void benchTerrainFrames(MainWindow& window)
{
    Scene& scene = window.map().scene();
    const auto orbit = [&](const char* name, double distance, double pitch) {
        Camera camera = window.map().camera();
        if (distance > 0) {
            const VoxelMap& voxels = window.document().level()->voxels;
            camera.target = voxels.solidAtOrBelow(voxels.bounds().max / glm::ivec3(2, 1, 2)).value();
            camera.distance = distance;
            camera.pitch = pitch;
        }
        const auto times = timeOf([&](int) {
            camera.yaw += 1;
            scene.setCamera(camera);
            drawFrame(window);
        });
        fmt::print("  {:27} {:6.1f} {:6.1f}   {} quads\n", name, times.first, times.second,
                   scene.terrainQuadsDrawn());
    };
    fmt::print("Orbiting generated terrain; milliseconds a frame, median and worst of 40\n");
    openTerrain(window, 128);
    finishJobs(window);
    drawFrame(window);
    orbit("128 wide, close up", 100, 46);

    openTerrain(window, 1024);
    QElapsedTimer clock;
    clock.start();
    const std::size_t meshed = window.map().terrain().meshedCount();
    waitUntil([&] { return window.map().terrain().meshedCount() > meshed; });
    drawFrame(window);
    const qint64 first = clock.elapsed();
    finishJobs(window);
    drawFrame(window);
    const qint64 all = clock.elapsed();
    orbit("1024 wide, close up", 100, 46);
    orbit("1024 wide, to the horizon", 200, 20);
    orbit("1024 wide, all in view", 0, 0);
    Camera close = window.map().camera();
    close.distance = 100;
    scene.setCamera(close);
    drawFrame(window);
    clock.restart();
    scene.setCamera(window.map().camera());
    drawFrame(window);
    fmt::print("  a jump from close up to all in view takes {} ms\n", clock.elapsed());
    fmt::print("  its first chunks show after {} ms, and all after {} ms\n", first, all);
}

/// Through the document, the jobs and the scene, with a frame a dab and the same ground in view on both maps.
/// It counts processor time on all threads, which other programs disturb less than they do the clock.
void benchTerrainStrokes(MainWindow& window)
{
    Document& document = window.document();
    const auto show = [&] {
        finishJobs(window);
        drawFrame(window);
    };
    std::array<std::vector<double>, 2> times;
    for (int turn = 0; turn < 8; ++turn) {
        openTerrain(window, turn % 2 == 0 ? 128 : 1024);
        show();
        window.map().scene().setCamera(
            {.target = document.level()->voxels.solidAtOrBelow({64, 128, 60}).value(),
             .distance = 70,
             .yaw = 0,
             .pitch = 90,
             .viewport = window.map().camera().viewport});
        show();
        for (int stroke = 0; stroke < 2; ++stroke) {
            const std::clock_t began = std::clock();
            const int gesture = document.newGesture();
            for (int dab = 0; dab < dabsInStroke; ++dab) {
                document.editLevel({"Stroke", gesture},
                                   [&](Level& level) { level.voxels = withDab(level.voxels, dab); });
                show();
            }
            document.undoStack().undo();
            show();
            times[turn % 2].push_back(1000.0 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC);
        }
    }
    for (std::vector<double>& list : times)
        std::ranges::sort(list);
    fmt::print("A stroke of {} dabs and its undo, drawn; processor milliseconds, median of 8\n",
               dabsInStroke);
    fmt::print("  128 wide                    {:6.1f}\n", times[0][4]);
    fmt::print("  1024 wide                   {:6.1f}   {:.2f} times as long\n", times[1][4],
               times[1][4] / times[0][4]);
}

void benchPlanet(MainWindow& window)
{
    Document& document = window.document();
    Level level = starterPlanet("planet", {});
    for (Random random(1); level.structures.size() < 500;) {
        Structure building = Structure::ofKind(Structure::Kind::Building);
        building.name = fmt::format("b{}", level.structures.size());
        building.points = {degreesOf(randomDirection(random))};
        if (planetIn(level)->groundAt(directionAt(building.points.front())).elevation > 0)
            level.structures.push_back(building);
    }
    Project project;
    project.put(level);
    document.reset({{project}});
    const auto show = [&] {
        finishJobs(window);
        drawFrame(window);
    };
    const auto report = [&](const char* name, const std::function<void(int)>& change) {
        show();
        const auto times = timeOf([&](int i) {
            change(i);
            show();
        });
        fmt::print("  {:27} {:6.1f} {:6.1f}\n", name, times.first, times.second);
    };
    const auto turn = [&](int i) {
        Camera camera = window.map().camera();
        camera.yaw += i;
        window.map().scene().setCamera(camera);
    };
    fmt::print(
        "A planet of 81,920 faces and 500 buildings; milliseconds to the frame, median and worst of 40\n");
    report("turning it", turn);
    report("a dab of the brush", [&](int i) {
        document.editLevel("Dab", [&](Level& edited) {
            edited.ground = planetGround(SharedPlanet(
                sculpted(*planetIn(edited), {.at = directionAt({20, i}), .radius = 10, .amount = 0.5})));
        });
    });
    window.map().tools().findChild<QAction*>("landMasses")->toggle();
    window.map().tools().findChild<QAction*>("shores")->toggle();
    report("turning it, with overlays", turn);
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
        behavior.layout[fmt::format("s{}", i)].at = {i % 20 * 280, i / 20 * 150};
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
    const waywright::PrivateHome home;
    const QApplication application(argc, argv);
    waywright::prepareApplication();
    waywright::MainWindow window;
    window.show();
    // Arguments name the parts to run; with none, all do.
    const QStringList parts = QApplication::arguments().mid(1);
    for (const auto& [name, bench] : {std::pair{"scrubbing", &waywright::benchScrubbing},
                                      {"frames", &waywright::benchTerrainFrames},
                                      {"strokes", &waywright::benchTerrainStrokes},
                                      {"planet", &waywright::benchPlanet},
                                      {"graph", &waywright::benchGraphDragging}}) {
        if (parts.empty() || parts.contains(name))
            bench(window);
    }
}
