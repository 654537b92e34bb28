#pragma once

#include <QTableWidget>

namespace waywright {

class Document;

/// Every NPC type against every variable. Its own values are bold, and inherited ones faint.
class TuningTable : public QTableWidget {
    Q_OBJECT

public:
    explicit TuningTable(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override { return {400, 110}; }

private:
    void refresh();
    void commit(const QTableWidgetItem* cell);

    Document& m_document;
};

} // namespace waywright
