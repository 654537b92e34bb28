#include "app/editor/live_link.h"

#include "app/editor/main_window.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/state_path.h"
#include "widgets/theme/theme.h"

#include <QFileDialog>
#include <QMenu>
#include <QScopedValueRollback>

namespace waywright {
namespace {

Result<ExportFiles> exportForGame(const Project& project, const std::string& level)
{
    return project.levels.contains(level) ? exportForRecording(project, level)
                                          : failure({}, "this project has no level '" + level + "'");
}

/// Without notes and layouts, which a game's export lacks.
Result<ExportFiles> whatIsPlayedOf(Project project, const std::string& level)
{
    const auto library = project.library;
    for (const auto& [name, behavior] : library.behaviors) {
        Problems problems;
        Behavior resolved = resolve(*behavior, library, problems);
        resolved.layout.clear();
        forEachState(resolved.global, [](State& state, const std::string&) { state.note.clear(); });
        project.put(std::move(resolved));
    }
    return exportForGame(project, level);
}

} // namespace

LiveLink::LiveLink(MainWindow& window)
    : m_window(window), m_comparison(window.document().jobs()), m_pushing(window.document().jobs())
{
    m_timer.setInterval(10);
    connect(&m_timer, &QTimer::timeout, this, &LiveLink::poll);
    connect(&window.document(), &Document::projectChanged, this, &LiveLink::compareProjects);
}

void LiveLink::listGames(QMenu& menu)
{
    menu.clear();
    for (const RunningGame& game : runningGames())
        menu.addAction(qt(game.name + ", in " + game.level).replace('&', "&&"), this,
                       [this, game] { attach(game); });
    if (menu.isEmpty())
        menu.addAction("No game is listening")->setEnabled(false);
    menu.addSeparator();
    menu.addAction("A Game on Another Machine…", this, &LiveLink::askAndAttach);
}

void LiveLink::askAndAttach()
{
    const QString file = QFileDialog::getOpenFileName(&m_window, "Open a Copy of the Game's Token File",
                                                      m_window.files().nearbyFolder(), "*.yaml");
    if (file.isEmpty())
        return;
    if (const auto game = readRunningGame(pathOf(file.toStdString())))
        attach(*game);
    else
        m_window.files().complain("Cannot Attach", game.error());
}

Path LiveLink::spool() const
{
    return pathOf(m_folder->filePath("watched.wwrun").toStdString());
}

void LiveLink::attach(const RunningGame& game)
{
    m_game.reset();
    m_window.runs().stop();
    m_shown.reset();
    if (!m_folder.emplace().isValid()) {
        m_window.files().complain("Cannot Attach", {{}, m_folder->errorString().toStdString()});
        return;
    }
    m_name = qt(game.name);
    m_game = std::make_unique<AttachedGame>(game, spool());
    m_timer.start();
    Q_EMIT m_window.document().remarked("Waiting for the next tick of " + m_name + "…");
}

void LiveLink::detach()
{
    if (m_game)
        finish("you detached");
}

RunController::LiveGame LiveLink::status()
{
    if (!m_game)
        return {.name = m_name, .lacksEdits = m_lacksEdits};
    const auto ask = [this](const LinkRequest& request) {
        if (m_game)
            m_game->ask(request);
    };
    return {m_name, ask, m_game->isWatchOnly(), m_game->isPaused(), m_lacksEdits};
}

void LiveLink::poll()
{
    for (const std::string& remark : m_game->poll())
        Q_EMIT m_window.document().remarked(qt(remark) + ".");
    const std::shared_ptr<const Recording> recording = m_game->recording();
    if (m_isAsking)
        return;
    if (m_shown && !m_window.runs().liveGame()) {
        finish("the run was stopped");
    } else if (recording && (!m_shown || recording->part != m_shown->part)) {
        showPart();
    } else if (recording) {
        m_shown = recording;
        m_window.runs().followLive(recording, status());
    }
    if (m_game && m_game->end())
        finish(std::string(*m_game->end()));
}

void LiveLink::showPart()
{
    Document& document = m_window.document();
    const std::shared_ptr<const Recording> recording = m_game->recording();
    const Project& project = document.project();
    const std::string& level = recording->level.text;
    if (project.settings.name != recording->exported->settings.name || !project.levels.contains(level)) {
        // The heartbeat goes on meanwhile.
        if (const QScopedValueRollback asking(m_isAsking, true); !m_window.files().mayDiscard()) {
            m_shown = recording;
            finish("it plays another project");
            return;
        }
        document.reset({{*recording->exported}, std::nullopt, level, {}, {}, {}, true});
    }
    if (document.focus().level != level)
        document.select({Subject::Kind::Level, level});
    const bool isFirst = std::exchange(m_shown, recording) == nullptr;
    m_lacksEdits = m_lacksEdits && !isFirst;
    m_window.runs().openLive(recording, status());
    compareProjects();
    if (isFirst)
        m_window.showRun();
}

void LiveLink::finish(const std::string& reason)
{
    m_timer.stop();
    const bool hasFailed = !m_shown || m_game->hasFailed();
    m_game.reset();
    if (m_shown && m_window.runs().liveGame())
        m_window.runs().followLive(m_shown, status());
    if (hasFailed)
        m_window.files().complain("Not Attached to " + m_name, {{}, reason});
    else
        Q_EMIT m_window.document().remarked(QString("The link to %1 has ended: %2.").arg(m_name, qt(reason)));
}

void LiveLink::compareProjects()
{
    if (!m_shown || !m_window.runs().liveGame())
        return;
    const auto tell = [this](bool lacksEdits) {
        m_lacksEdits = lacksEdits;
        if (m_shown && m_window.runs().liveGame())
            m_window.runs().followLive(m_shown, status());
    };
    m_comparison.start(
        "Comparing with the game",
        [own = m_window.document().project(), games = m_shown->exported,
         level = m_shown->level.text](Progress&) {
            const auto files = whatIsPlayedOf(own, level);
            return !files || *files != whatIsPlayedOf(*games, level).value_or(ExportFiles());
        },
        tell);
}

void LiveLink::push()
{
    if (!m_game || !m_shown || m_game->isWatchOnly())
        return;
    const std::string& level = m_shown->level.text;
    m_pushing.start(
        "Pushing to the game",
        [project = m_window.document().project(), level,
         ground = m_window.document().files().checkGround(level)](Progress&) {
            return ground.and_then([&] { return exportForGame(project, level); });
        },
        [this](const Result<ExportFiles>& files) {
            if (!files)
                m_window.files().complain("Not Pushed", files.error());
            else if (m_game)
                m_game->ask(PushedExport{{files->begin(), files->end()}});
        });
}

Result<void> LiveLink::saveRecording(const Path& file) const
{
    return readFile(spool(), std::numeric_limits<int>::max()).and_then([&](const std::string& bytes) {
        return writeOutput(file, bytes, recordingOutput());
    });
}

} // namespace waywright
