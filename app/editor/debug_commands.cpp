#include "app/editor/debug_commands.h"

#include "app/editor/main_window.h"
#include "app/editor/workspaces.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/formats/exchange/posthoc_trace.h"
#include "core/formats/recording_format.h"
#include "core/simulation/scenarios/keeping.h"
#include "widgets/debugger/keep_dialog.h"
#include "widgets/debugger/tests_panel.h"
#include "widgets/document/subjects.h"
#include "widgets/map/map_view.h"
#include "widgets/theme/theme.h"

#include <QFileDialog>

namespace waywright {
namespace {

/// Those who are selected; or else everyone, up to a number that a list can show.
std::vector<EntityId> subjectsOfTest(const Document& document, const World& world)
{
    constexpr std::size_t most = 20;
    std::vector<EntityId> ids;
    const Subject& selection = document.selection();
    for (EntityId id = 0; id < std::ssize(world.roles) && ids.size() < most; ++id) {
        const bool isMeant =
            selection.kind == Subject::Kind::Spawn
                ? selection.name == world.nameOf(id) || id == world.player
                : document.group().empty() || std::ranges::count(document.group(), world.nameOf(id)) > 0;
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
                          recording.areBodiesSolid, std::make_shared<Recording>(recording),
                          recording.usesNavmesh});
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
        breakpoint.cell = cellAt(anchorOf(search.cursor()->trace().nodes[search.selectedNode()].shape));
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
            "This is a game's recording, which the editor cannot run by itself.");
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
    if (!hasRun())
        return;
    Document& document = m_window.document();
    const Recording recording = recordingOf(*m_window.runs().run());
    const QString file = askWhereToSave("Save the Recording", qt(document.focus().level), "run.yaml");
    if (file.isEmpty())
        return;
    if (const auto saved =
            saveRecording(recording, pathOf(file.toStdString()),
                          document.store() != nullptr ? document.store()->folder() : document.source());
        !saved)
        m_window.files().complain("Not Saved", saved.error());
    else
        Q_EMIT document.remarked(
            "Saved " + file +
            (document.isModified() ? ". It replays against the project, so save that too." : ""));
}

void DebugCommands::askAndOpenRecording()
{
    const QString file = QFileDialog::getOpenFileName(&m_window, "Open a Recording of This Project",
                                                      m_window.files().nearbyFolder(),
                                                      "Recordings (*.yaml *.wwrun);;All files (*)");
    if (file.isEmpty())
        return;
    m_job.start(
        "Opening", [path = pathOf(file.toStdString())](Progress&) { return loadRecording(path); },
        [this](const Result<Recording>& recording) {
            if (!recording)
                m_window.files().complain("Cannot Open the Recording", recording.error());
            else if (const Phrase& level = recording->level;
                     m_window.document().project().findLevel(level.text) == nullptr)
                m_window.files().complain("Cannot Open the Recording",
                                          {level.origin, "this project has no level '" + level.text + "'"});
            else
                replay(*recording, {});
        });
}

void DebugCommands::keepAsTest()
{
    if (!hasRun())
        return;
    const Run& run = *m_window.runs().run();
    m_job.start(
        "Looking at what held",
        [kept = scenarioOf(run), start = run.replayFrom(0),
         npcs = subjectsOfTest(m_window.document(), run.world())](Progress& progress) {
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
    const PlaceStyle style = placeStyleOf(*document.level());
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
