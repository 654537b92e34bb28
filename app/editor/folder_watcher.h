#pragma once

#include "widgets/document/document.h"

#include <QTimer>

class QWidget;

namespace waywright {

/// Reloads what other programs change in the project's folder. It looks at the sizes and times of the files,
/// since a system's own notices miss network drives, and lose track of a file that is replaced by a rename.
class FolderWatcher : public QObject {
public:
    FolderWatcher(Document& document, QWidget* window);

private:
    void look();
    void take(const ProjectStore& fresh, const Result<LoadedProject>& theirs);

    Document& m_document;
    QWidget* m_window;
    QTimer m_timer;
    JobSlot m_job{m_document.jobs()};
    FileStamps m_lastSeen;
    FileStamps m_lastLoaded;
    bool m_hasUnreadable =
        false; ///< Such a file may be mended without its stamp differing from the known one.
    int m_saveCount = 0;
    unsigned m_quietLooks = 0;
};

} // namespace waywright
