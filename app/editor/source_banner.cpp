#include "app/editor/source_banner.h"

#include "core/exchange/importers.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace waywright {

SourceBanner::SourceBanner(Document& document, QAction& importAgain)
    : m_document(document), m_text(makeLabel({}, "warning")), m_comparing(document.jobs())
{
    setObjectName("sourceBanner");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 4, 8, 4);
    m_text->setWordWrap(true);
    row->addWidget(m_text, 1);
    auto* accept = new QPushButton("Import Again");
    auto* dismiss = new QPushButton("Not Now");
    row->addWidget(accept);
    row->addWidget(dismiss);
    connect(accept, &QPushButton::clicked, &importAgain, &QAction::trigger);
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    connect(&m_timer, &QTimer::timeout, this, &SourceBanner::look);
    m_timer.start(std::chrono::milliseconds(500));
    hide();
}

void SourceBanner::look()
{
    const Level* level = m_document.level();
    Sighting now;
    if (level != nullptr && level->source) {
        now = {level->source->file, level->source->hash, {}};
        std::ranges::transform(filesOf(*level->source), std::back_inserter(std::get<2>(now)), FileStamp::of);
    }
    // A file that is still being written is left until it looks the same twice.
    if (std::exchange(m_lastSeen, now) != now) {
        m_comparing.abandon();
        m_lastCompared = {};
        hide();
    } else if (std::exchange(m_lastCompared, now) != now) {
        m_text->setText(qt(textOf(pathOf(level->source->file).filename())) +
                        " has changed since it was imported. What you have placed and built will stay.");
        m_comparing.start(
            "Looking at the source", [source = *level->source](Progress&) { return hasChanged(source); },
            [this](bool isChanged) { setVisible(isChanged); });
    }
}

} // namespace waywright
