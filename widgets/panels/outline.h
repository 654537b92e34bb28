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

    /// Null if it is not listed.
    [[nodiscard]] QTreeWidgetItem* itemOf(const Subject& subject) const;

Q_SIGNALS:
    /// The designer picked something here, which its view should now show.
    void picked();
    void opened();
    void renameWanted();

private:
    using Entry = OutlineEntry;
    using Group = OutlineGroup;

    [[nodiscard]] std::vector<Group> listGroups() const;

    void foldLongLists();
    void refresh();
    void present(const Group& group, const std::vector<Entry>& before, QTreeWidgetItem& parent) const;
    void showMenu(const QPoint& position);
    [[nodiscard]] const Entry* entryOf(const QTreeWidgetItem* item) const;

    Document& m_document;
    std::vector<Group> m_groups;
};

} // namespace waywright
