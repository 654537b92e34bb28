#include "widgets/search/node_table.h"

#include "core/base/text.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace waywright {

NodeTable::NodeTable(SearchSession& session, TraceCursor::Status list, QWidget* parent)
    : QAbstractScrollArea(parent), m_session(session), m_list(list)
{
    setFrameShape(QFrame::NoFrame);
    setMinimumHeight(3 * rowHeight());
    connect(&session, &SearchSession::changed, this, &NodeTable::refresh);
    connect(&session, &SearchSession::selectionChanged, this, &NodeTable::showSelection);
}

TraceIndex NodeTable::nodeAt(int row) const
{
    return m_list == TraceCursor::Status::Open ? m_open[row] : m_session.cursor()->closedAt(m_rowCount - row);
}

QString NodeTable::textAt(int row, Column column) const
{
    const Trace& trace = m_session.cursor()->trace();
    const TraceEvent& state = m_session.cursor()->stateOf(nodeAt(row));
    const auto cellText = [&](TraceIndex node) {
        const QString label = node == noIndex ? "start" : qt(labelOf(trace.nodes[node].shape));
        return m_session.searched()->isOnMesh() ? label : QString(label).remove(' ');
    };
    const auto score = [](double value) { return QString::number(value, 'f', value < 1000 ? 2 : 1); };
    switch (column) {
    case CellColumn: return cellText(state.node);
    case FColumn: return score(trace.rankOf(state).f);
    case GColumn: return score(state.g);
    case HColumn: return score(trace.rankOf(state).h);
    default: return cellText(state.parent);
    }
}

int NodeTable::selectedRow() const
{
    const TraceIndex node = m_session.selectedNode();
    if (node == noIndex || m_session.cursor()->statusOf(node) != m_list)
        return -1;
    if (m_list == TraceCursor::Status::Open)
        return static_cast<int>(std::ranges::find(m_open, node) - m_open.begin());
    return m_rowCount - static_cast<int>(m_session.cursor()->stepThatClosed(node));
}

QRect NodeTable::rectOfRow(int row) const
{
    return {0, (row - verticalScrollBar()->value() + 1) * rowHeight(), viewport()->width(), rowHeight()};
}

int NodeTable::rowsInView() const
{
    return std::max(viewport()->height() / rowHeight() - 1, 1);
}

void NodeTable::refresh()
{
    const TraceCursor* cursor = m_session.cursor();
    const bool isOpenList = m_list == TraceCursor::Status::Open;
    m_open = cursor != nullptr && isOpenList ? cursor->openList() : std::vector<TraceIndex>();
    m_rowCount = static_cast<int>(cursor != nullptr && !isOpenList ? cursor->step() : m_open.size());
    verticalScrollBar()->setRange(0, std::max(m_rowCount - rowsInView(), 0));
    verticalScrollBar()->setPageStep(rowsInView());
    viewport()->update();
}

void NodeTable::showSelection()
{
    if (const int row = selectedRow(); row >= 0)
        verticalScrollBar()->setValue(std::clamp(verticalScrollBar()->value(), row - rowsInView() + 1, row));
    viewport()->update();
}

void NodeTable::paintEvent(QPaintEvent* /*event*/)
{
    // A figure's name is long, so it takes the parent's room. Selecting one draws the way to it.
    const bool isOnMesh = m_session.searched() != nullptr && m_session.searched()->isOnMesh();
    const std::array titles{isOnMesh ? "Node" : "Cell", "f", "g", "h", "Parent"};
    const std::array edges =
        isOnMesh ? std::array{0.0, 0.52, 0.68, 0.84, 1.0, 1.0} : std::array{0.0, 0.25, 0.41, 0.57, 0.73, 1.0};
    constexpr int stripe = 3;
    const Theme& theme = currentTheme();
    QPainter painter(viewport());
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.92);
    painter.setFont(small);
    painter.fillRect(viewport()->rect(), theme.field);
    const auto paintRow = [&](const QRect& area, const std::function<QString(Column)>& text) {
        const double width = area.width() - 2 * stripe - 4;
        for (int column = 0; column < (isOnMesh ? ParentColumn : ColumnCount); ++column) {
            const QRectF cell(2 * stripe + edges[column] * width, area.y(),
                              (edges[column + 1] - edges[column]) * width, area.height());
            painter.drawText(cell, Qt::AlignVCenter | (column == CellColumn ? Qt::AlignLeft : Qt::AlignRight),
                             isOnMesh && column == CellColumn
                                 ? painter.fontMetrics().elidedText(text(CellColumn), Qt::ElideRight,
                                                                    static_cast<int>(cell.width()))
                                 : text(static_cast<Column>(column)));
        }
    };

    const int first = verticalScrollBar()->value();
    painter.setPen(theme.quiet);
    paintRow(rectOfRow(first - 1), [&](Column column) { return titles[column]; });
    painter.setPen(theme.text);
    const int selected = selectedRow();
    const bool isOpenList = m_list == TraceCursor::Status::Open;
    for (int row = first; row < std::min(first + rowsInView() + 1, m_rowCount); ++row) {
        const QRect area = rectOfRow(row);
        if (row == selected)
            painter.fillRect(area, theme.selection);
        const QRgb closedColor = row == 0 ? search_colors::current : search_colors::closed;
        painter.fillRect(QRect(0, area.y() + 1, stripe, area.height() - 2),
                         QColor(isOpenList ? search_colors::open : closedColor));
        paintRow(area, [&](Column column) { return textAt(row, column); });
    }
}

void NodeTable::resizeEvent(QResizeEvent* /*event*/)
{
    refresh();
}

void NodeTable::mousePressEvent(QMouseEvent* event)
{
    const int line = event->position().toPoint().y() / rowHeight();
    if (const int row = verticalScrollBar()->value() + line - 1; line > 0 && row < m_rowCount)
        m_session.selectNode(nodeAt(row));
}

void NodeTable::keyPressEvent(QKeyEvent* event)
{
    if (m_rowCount > 0 && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down))
        m_session.selectNode(
            nodeAt(std::clamp(selectedRow() + (event->key() == Qt::Key_Up ? -1 : 1), 0, m_rowCount - 1)));
    else
        QAbstractScrollArea::keyPressEvent(event);
}

} // namespace waywright
