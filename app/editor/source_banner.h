#pragma once

#include "widgets/document/document.h"

#include <QFrame>
#include <QTimer>

class QLabel;

namespace waywright {

/// Offers Import Again while the source of the level that is shown differs from what was imported.
class SourceBanner : public QFrame {
public:
    SourceBanner(Document& document, QAction& importAgain);

private:
    /// A source's file and hash, and the stamps of all its files.
    using Sighting = std::tuple<std::string, std::string, std::vector<FileStamp>>;

    void look();

    Document& m_document;
    QLabel* m_text;
    QTimer m_timer;
    JobSlot m_comparing;
    Sighting m_lastSeen;
    Sighting m_lastCompared;
};

} // namespace waywright
