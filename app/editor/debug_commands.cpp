#include "app/editor/debug_commands.h"

#include "app/editor/main_window.h"
#include "app/editor/workspaces.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/scenarios/keeping.h"
#include "core/exchange/posthoc_trace.h"
#include "core/formats/recordings/recording_format.h"
#include "widgets/debugger/keep_dialog.h"
#include "widgets/debugger/tests_panel.h"
#include "widgets/document/subjects.h"
#include "widgets/theme/theme.h"
#include "widgets/viewport/map_view.h"

#include <QFileDialog>
#include <QInputDialog>

namespace waywright {
namespace {

/// Those who are selected; or else everyone, up to a number that a list can show.
std::vector<EntityId> subjectsOfTest(const Document& document, const LoadedLevel& loaded)
{
    constexpr std::size_t most = 20;
    std::vector<EntityId> ids;
    const Subject& selection = document.selection();
    for (EntityId id = 0; id < std::ssize(loaded.roles) && ids.size() < most; ++id) {
        const bool isMeant =
            selection.kind == Subject::Kind::Spawn
                ? selection.name == loaded.nameOf(id) || id == loaded.player
                : document.group().empty() || std::ranges::count(document.group(), loaded.nameOf(id)) > 0;
        if (isMeant)
            ids.push_back(id);
    }
    return ids;
}

} // namespace

DebugCommands::DebugCommands(MainWindow& window) : m_window(window), m_job(window.document().jobs()) {}

void DebugCommands::resume(const std::optional<Recording>& recording, const std::string& scenario)
{
    m_job.abandon();
    const StartAt start = std::exchange(m_start, {});
    if (recording) {
        replay(*recording, start.tick);
    } else if (!scenario.empty()) {
        m_window.document().select({Subject::Kind::Scenario, {}, scenario});
        m_window.tests().runAndOpen(scenario, start.seed, start.tick);
    } else if (start.seed || start.tick) {
        m_window.runs().open({.seed = start.seed.value_or(1),
                              .ticks = start.tick.value_or(0),
                              .shownTick = start.tick.value_or(0)});
        m_window.showRun();
    }
}

void DebugCommands::replay(const Recording& recording, std::optional<std::int64_t> tick)
{
    m_window.document().select({Subject::Kind::Level, recording.level.text});
    m_window.runs().open({recording.seed, recording.inputs, recording.ticks, tick.value_or(0),
                          std::make_shared<Recording>(recording)});
    m_window.showRun();
}

void DebugCommands::toggleBreakpoint(bool isOnLeaving)
{
    Document& document = m_window.document();
    const SearchSession& search = m_window.search();
    const Subject& selection = document.selection();
    Breakpoint breakpoint{.kind = Breakpoint::Kind::SearchCell};
    const bool isSearching =
        m_window.map().isVisible() && m_window.map().tools().currentId() == ToolBox::FindPath;
    if (const auto cell = m_window.map().pointedCell();
        isSearching && search.selectedNode() == noIndex && cell) {
        breakpoint.cell = *cell;
    } else if (search.selectedNode() != noIndex && (isSearching || !isInBehavior(selection))) {
        breakpoint.cell = search.cursor()->trace().cellOf(search.selectedNode());
    } else if (selection.kind == Subject::Kind::Transition ||
               (selection.kind == Subject::Kind::State && canRename(selection))) {
        breakpoint = breakpointOn(selection, *document.resolvedBehavior());
        if (isOnLeaving && selection.kind == Subject::Kind::State)
            breakpoint.kind = Breakpoint::Kind::Leave;
    } else {
        Q_EMIT document.remarked("Select a state, a transition or a cell of a search first. The Watch panel "
                                 "has the other breakpoints.");
        return;
    }
    document.debugging().toggle(breakpoint);
    Q_EMIT document.remarked(
        (document.debugging().has(breakpoint) ? "It will pause when " : "It no longer pauses when ") +
        qt(document.debugging().describeHere(breakpoint)) + ".");
}

bool DebugCommands::hasRun() const
{
    if (m_window.runs().showsGame()) {
        Q_EMIT m_window.document().remarked(
            "This is a game's recording already. To keep it elsewhere, copy its file.");
        return false;
    }
    if (m_window.runs().isVaried()) {
        Q_EMIT m_window.document().remarked(
            "This run has a sweep's values. To keep it, give the project those values first.");
        return false;
    }
    const bool has = m_window.runs().isCurrent() && m_window.runs().run()->farthestTick() > 0;
    if (has)
        m_window.runs().setPlaying(false);
    else
        Q_EMIT m_window.document().remarked("Play a run first (F5).");
    return has;
}

QString DebugCommands::askWhereToSave(const QString& title, const QString& stem, const QString& ending) const
{
    QFileDialog dialog(&m_window, title, QDir(m_window.files().nearbyFolder()).filePath(stem + "." + ending),
                       "*." + ending);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(ending);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void DebugCommands::askAndSaveRecording()
{
    const bool isLive = m_window.runs().liveGame().has_value();
    if (!isLive && !hasRun())
        return;
    Document& document = m_window.document();
    const Recording recording =
        isLive ? Recording()
               : recordingOf(*m_window.runs().run(), std::make_shared<Project>(document.project()));
    const QString file = askWhereToSave("Save the Recording", qt(document.focus().level), "wwrun");
    if (file.isEmpty())
        return;
    const Path path = pathOf(file.toStdString());
    const DocumentFiles& files = document.files();
    if (const auto saved =
            isLive ? m_window.link().saveRecording(path)
                   : saveRecording(recording, path,
                                   files.store() != nullptr ? files.store()->folder() : files.source());
        !saved)
        m_window.files().complain("Not Saved", saved.error());
    else
        Q_EMIT document.remarked("Saved " + file);
}

void DebugCommands::askAndOpenRecording()
{
    const QString file = QFileDialog::getOpenFileName(&m_window, "Open a Recording of This Project",
                                                      m_window.files().nearbyFolder(),
                                                      "Recordings (*.yaml *.wwrun);;All files (*)");
    if (!file.isEmpty())
        openRecordingHere(pathOf(file.toStdString()), 0);
}

void DebugCommands::openRecordingHere(const Path& file, int part)
{
    m_job.start(
        "Opening", [file, part](Progress&) { return loadRecording(file, part); },
        [this, file, part](const Result<Recording>& recording) {
            bool isChosen = true;
            const int count = recording ? recording->partCount : 1;
            const int chosen = part == 0 && count > 1
                                   ? QInputDialog::getInt(&m_window, "Open a Recording",
                                                          QString("It has %1 parts. Which one?").arg(count),
                                                          count, 1, count, 1, &isChosen)
                                   : 0;
            if (!isChosen)
                return;
            if (!recording)
                m_window.files().complain("Cannot Open the Recording", recording.error());
            else if (chosen > 0 && chosen != recording->part)
                openRecordingHere(file, chosen);
            else if (const Phrase& level = recording->level;
                     m_window.document().project().findLevel(level.text) == nullptr)
                m_window.files().complain("Cannot Open the Recording",
                                          {level.origin, "this project has no level '" + level.text + "'"});
            else
                replay(*recording, {});
        });
}

void DebugCommands::keepGamesRunAsTest()
{
    RunController& runs = m_window.runs();
    const Recording& recording = *runs.recording();
    const auto inputs = inputsOfGame(recording, runs.run()->loaded());
    if (!inputs) {
        Q_EMIT m_window.document().remarked("A scenario cannot hold this run: " + qt(inputs.error().message) +
                                            ".");
        return;
    }
    runs.open({recording.seed, *inputs, recording.ticks, runs.run()->tick()});
    runs.withRun([this] { keepAsTest(); });
}

void DebugCommands::keepAsTest()
{
    if (m_window.runs().showsGame()) {
        keepGamesRunAsTest();
        return;
    }
    if (!hasRun())
        return;
    const Run& run = *m_window.runs().run();
    m_job.start(
        "Looking at what held",
        [kept = scenarioOf(run), start = run.replayFrom(0),
         npcs = subjectsOfTest(m_window.document(), run.loaded())](Progress& progress) {
            Scenario scenario = kept;
            scenario.expectations = suggestExpectations(scenario, start, npcs, &progress);
            return progress.cancelled() ? std::nullopt : std::optional(scenario);
        },
        [this](std::optional<Scenario> suggested) {
            if (!suggested)
                return;
            Document& document = m_window.document();
            const std::vector<std::string> taken = keysOf(document.project().scenarios);
            suggested->name = unusedName(suggested->level.text + "_run", taken);
            const auto scenario = askToKeep(std::move(*suggested), taken, &m_window);
            if (!scenario)
                return;
            document.edit("Keep as Test", [&](Project& project) {
                project.put(*scenario);
                document.select({Subject::Kind::Scenario, {}, scenario->name});
            });
            if (m_window.files().save())
                Q_EMIT document.remarked(QString("Kept as scenarios/%1.yaml.").arg(qt(scenario->name)));
        });
}

void DebugCommands::askAndExportTrace()
{
    Document& document = m_window.document();
    if (m_window.search().cursor() == nullptr) {
        Q_EMIT document.remarked("Find a path first (P), or click a path request in the timeline.");
        return;
    }
    const auto trace = m_window.search().cursor()->sharedTrace();
    const QString file =
        askWhereToSave("Export the Search for Posthoc", qt(document.focus().level), "trace.yaml");
    if (file.isEmpty())
        return;
    const PlaceStyle style = document.traits().placeStyle;
    m_job.start(
        "Exporting",
        [trace, file, style](Progress&) {
            return savePosthocTrace(*trace, style, pathOf(file.toStdString()));
        },
        [this, file](const Result<void>& written) {
            if (written)
                Q_EMIT m_window.document().remarked(
                    "Exported " + file +
                    (file.endsWith(".trace.yaml") ? ""
                                                  : ". Posthoc opens only names that end in .trace.yaml."));
            else
                m_window.files().complain("Not Exported", written.error());
        });
}

} // namespace waywright
