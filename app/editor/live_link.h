#pragma once

#include "core/debugger/replay/attached_game.h"
#include "widgets/timeline/run_controller.h"

#include <QTemporaryDir>

class QMenu;

namespace waywright {

class MainWindow;

/// Debug > Attach: shows a running game as the window's run, and keeps what was watched.
class LiveLink : public QObject {
public:
    explicit LiveLink(MainWindow& window);

    void listGames(QMenu& menu);
    void attach(const RunningGame& game);
    /// What was watched stays as the run.
    void detach();
    void push();

    /// Every part since it attached.
    [[nodiscard]] Result<void> saveRecording(const Path& file) const;

private:
    void askAndAttach();
    void poll();
    void showPart();
    void finish(const std::string& reason);
    void compareProjects();
    [[nodiscard]] RunController::LiveGame status();
    [[nodiscard]] Path spool() const;

    MainWindow& m_window;
    QString m_name;
    std::unique_ptr<AttachedGame> m_game;
    std::optional<QTemporaryDir> m_folder;
    std::shared_ptr<const Recording> m_shown;
    bool m_lacksEdits = false;
    bool m_isAsking = false;
    QTimer m_timer;
    JobSlot m_comparison;
    JobSlot m_pushing;
};

} // namespace waywright
