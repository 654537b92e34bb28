#pragma once

#include "core/base/problem.h"
#include "widgets/panels/kind_pages.h"

#include <QTreeWidget>

namespace waywright {

class Document;

/// Everything in the project, and in the level shown, by name.
class Outline : public QTreeWidget {
    Q_OBJECT

public:
    explicit Outline(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override { return {190, 400}; }

    [[nodiscard]] std::vector<OutlineGroup> listGroups() const;

    /// Lists only what has this in its name.
    void narrow(const QString& text);

    /// Null if it is not listed.
    [[nodiscard]] QTreeWidgetItem* itemOf(const Subject& subject) const;

Q_SIGNALS:
    /// The designer picked something here, which its view should now show.
    void picked();
    void opened();
    void renameWanted();

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    using Entry = OutlineEntry;
    using Group = OutlineGroup;

    /// The thing of a row, or the members of its group.
    [[nodiscard]] ThingNames thingsOf(const Entry* entry) const;
    void selectChosenRows();
    void markSelection();
    void foldLongLists();
    void refresh();
    void present(const Group& group, const std::vector<Entry>& before, QTreeWidgetItem& parent) const;
    void showMenu(const QPoint& position);
    [[nodiscard]] const Entry* entryOf(const QTreeWidgetItem* item) const;

    Document& m_document;
    std::vector<Group> m_groups;
    QString m_sought;
};

/// With a field to search it over it.
QWidget* withSearchField(Outline* outline);

} // namespace waywright
