#pragma once

#include "core/exchange/opening.h"
#include "widgets/document/jobs.h"

namespace waywright {

class MainWindow;

/// The Debug menu's work beyond the transport: breakpoints, recordings, tests and traces.
class DebugCommands : public QObject {
public:
    /// From the command line, for what is opened first.
    struct StartAt {
        std::optional<std::uint64_t> seed;
        std::optional<std::int64_t> tick;
    };

    explicit DebugCommands(MainWindow& window);

    void setStartAt(const StartAt& start) { m_start = start; }

    /// Once the document has been reset: replays the recording or the scenario that was pointed at, if any.
    void resume(const std::optional<Recording>& recording, const std::string& scenario);

    /// On the selected cell of a search, transition or state.
    void toggleBreakpoint(bool isOnLeaving);

    void askAndSaveRecording();
    void askAndOpenRecording();
    void keepAsTest();
    void askAndExportTrace();

private:
    /// False, with a remark, if there is no run that has gone anywhere.
    [[nodiscard]] bool hasRun() const;
    [[nodiscard]] QString askWhereToSave(const QString& title, const QString& stem,
                                         const QString& ending) const;
    void openRecordingHere(const Path& file, int part);
    void keepGamesRunAsTest();
    void replay(const Recording& recording, std::optional<std::int64_t> tick);

    MainWindow& m_window;
    StartAt m_start;
    JobSlot m_job;
};

} // namespace waywright
