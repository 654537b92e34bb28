#pragma once

#include "core/search/trace_cursor.h"

#include <QAbstractScrollArea>

namespace waywright {

class SearchSession;

/// The open list in the order that it will be popped, or the closed list with the latest first.
/// It draws only the rows in view: Qt's item views keep data for each row, too slow to scrub 300,000.
class NodeTable : public QAbstractScrollArea {
public:
    enum Column { CellColumn, FColumn, GColumn, HColumn, ParentColumn, ColumnCount };

    NodeTable(SearchSession& session, TraceCursor::Status list, QWidget* parent);

    [[nodiscard]] int rowCount() const { return m_rowCount; }
    [[nodiscard]] TraceIndex nodeAt(int row) const;
    [[nodiscard]] QString textAt(int row, Column column) const;

    /// -1 if the selected cell is not in this list.
    [[nodiscard]] int selectedRow() const;

    /// In the viewport.
    [[nodiscard]] QRect rectOfRow(int row) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] int rowHeight() const { return fontMetrics().height() + 3; }
    [[nodiscard]] int rowsInView() const;
    void refresh();
    void showSelection();

    SearchSession& m_session;
    TraceCursor::Status m_list;
    std::vector<TraceIndex> m_open;
    int m_rowCount = 0;
};

} // namespace waywright
