#pragma once

#include "core/base/problem.h"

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
    struct Entry {
        Subject subject;
        QString text;
        QString icon; ///< A name, or a colour.
        bool isShown = false;

        bool operator==(const Entry&) const = default;
    };

    struct Group {
        QString title;
        Subject::Kind kind = Subject::Kind::None;
        QString whenEmpty;
        std::vector<Entry> entries;
        bool isListed = true; ///< Not if this kind of level cannot have any.

        bool operator==(const Group&) const = default;
    };

    [[nodiscard]] std::vector<Group> listGroups() const;
    [[nodiscard]] static std::vector<Group> listStructures(const Level& level);
    [[nodiscard]] static std::vector<Group> listShapes(const Level& level);
    void foldLongLists();
    void refresh();
    void present(const Group& group, const std::vector<Entry>& before, QTreeWidgetItem& parent) const;
    void showMenu(const QPoint& position);
    [[nodiscard]] const Entry* entryOf(const QTreeWidgetItem* item) const;

    Document& m_document;
    std::vector<Group> m_groups;
};

} // namespace waywright
