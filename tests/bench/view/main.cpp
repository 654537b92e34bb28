// Times the real window, from an input to the frame that shows it.

#include "app/editor/main_window.h"
#include "app/editor/start_up.h"
#include "core/formats/exchange/moving_ai.h"
#include "widgets/map/map_view.h"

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
    const auto dragged = scrubbing(1);
    const auto jumped = scrubbing(21);
    fmt::print("Berlin_0_1024, {} steps; milliseconds to the frame, median and worst of 40\n",
               scrubber->maximum());
    fmt::print("  a frame with no search      {:6.1f} {:6.1f}\n", plain.first, plain.second);
    fmt::print("  scrubbing by 1/40           {:6.1f} {:6.1f}   {:.2f} times the plain frame\n",
               dragged.first, dragged.second, dragged.first / plain.first);
    fmt::print("  jumping by half the search  {:6.1f} {:6.1f}   {:.2f} times the plain frame\n", jumped.first,
               jumped.second, jumped.first / plain.first);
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
}
