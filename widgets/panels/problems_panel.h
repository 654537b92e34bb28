#pragma once

#include <QTreeWidget>

namespace waywright {

class Document;

/// The project's problems. A double click selects what one is about.
class ProblemsPanel : public QTreeWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override { return {400, 110}; }

Q_SIGNALS:
    void opened();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Document& m_document;
};

} // namespace waywright
