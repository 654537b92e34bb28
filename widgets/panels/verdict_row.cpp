#include "widgets/panels/verdict_row.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>

namespace waywright {
namespace {

/// As many of its clauses as fit in about two lines.
QString openingOf(const QString& reason)
{
    constexpr qsizetype longest = 72;
    const qsizetype end = reason.size() > longest ? reason.lastIndexOf(", and ", longest) : -1;
    return end > 0 ? reason.left(end) + "…" : reason;
}

} // namespace

VerdictRow::VerdictRow()
    : m_mark(makeLabel({}, "")), m_text(makeLabel({}, "")), m_value(makeLabel({}, "quiet")),
      m_reason(makeLabel({}, "quiet"))
{
    m_mark->setFixedWidth(15);
    auto* layout = new QGridLayout(this);
    layout->setSpacing(0);
    layout->addWidget(m_mark, 0, 0, Qt::AlignTop);
    layout->addWidget(m_text, 0, 1);
    layout->addWidget(m_value, 1, 1);
    layout->addWidget(m_reason, 2, 1);
    m_text->setWordWrap(true);
    m_value->setWordWrap(true);
    m_reason->setWordWrap(true);
}

void VerdictRow::present(const Part& part, const std::function<void(bool)>& point)
{
    layout()->setContentsMargins(14 * part.depth, 0, 0, 0);
    if (const QString style = "color: " + (part.holds ? QColor(0x2fb88a) : currentTheme().error).name();
        m_mark->styleSheet() != style)
        m_mark->setStyleSheet(style);
    m_mark->setText(part.holds ? "✔" : "✘");
    m_text->setText(part.text);
    m_value->setText(part.value);
    m_value->setVisible(!part.value.isEmpty());
    m_reason->setText(openingOf(part.reason));
    m_reason->setVisible(!part.reason.isEmpty());
    setToolTip(part.reason.isEmpty() ? QString() : asToolTip(part.reason));
    m_point = point;
    if (m_isPointedAt)
        m_point(true);
}

bool VerdictRow::event(QEvent* event)
{
    const bool comes = event->type() == QEvent::Enter;
    if ((comes || event->type() == QEvent::Leave || event->type() == QEvent::Hide) &&
        std::exchange(m_isPointedAt, comes) != comes) {
        m_point(comes);
        update();
    }
    if (event->type() == QEvent::Paint && m_isPointedAt)
        QPainter(this).fillRect(rect(), currentTheme().raised);
    return QWidget::event(event);
}

} // namespace waywright
