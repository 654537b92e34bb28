#pragma once

#include "widgets/document/document.h"
#include "widgets/graph/diagram.h"

namespace waywright {

/// The shown behavior as a diagram, and the edits that the graph makes to it.
class GraphEditor : public QObject {
    Q_OBJECT

public:
    explicit GraphEditor(Document& document, QObject* parent = nullptr);

    [[nodiscard]] Document& document() const { return m_document; }
    [[nodiscard]] const Diagram& diagram() const { return m_diagram; }
    [[nodiscard]] Subject subjectOf(const DiagramNode& node) const;
    [[nodiscard]] Subject subjectOf(const DiagramEdge& edge) const;

    /// Shows nodes moved by `offset` without changing the project. No paths ends the preview.
    void previewMove(const std::vector<std::string>& paths, const QPointF& offset);
    /// The same for the bend of an edge, and for a note.
    void previewBend(const DiagramEdge& edge, const QPointF& point);
    void previewNoteMove(const std::string& key, const QPointF& offset);
    void commitMove(const char* step = "Move State");
    /// They land `offset` from where they are shown.
    void commitMoveInto(const std::vector<std::string>& paths, const std::string& parent,
                        const QPointF& offset = {});

    /// Several siblings can be chosen at once. The last is the document's selection.
    void choose(std::vector<std::string> paths);
    [[nodiscard]] std::vector<std::string> chosen() const;
    void duplicateChosen();
    void removeChosen();

    /// The clipboard holds states as a behavior's YAML.
    void copy() const;
    void paste(const std::string& parent, const QPointF& at);

    void straighten(const DiagramEdge& edge);
    /// An empty label gives the usual one back, and no colour the usual colour.
    void setLabel(const Subject& transition, const std::string& label);
    void setColor(const std::string& path, std::optional<std::uint32_t> color);
    void addNote(const QPointF& at, const std::string& text);
    /// With no text, it goes.
    void setNote(const std::string& key, const std::string& text);

    void toggleCollapsed(const std::string& path);
    /// Opens the states round it, until another behavior is shown.
    void expandTo(const std::string& path);

    /// Adds and selects a state near `at`. With a `source`, it also gets a transition from there.
    void addState(const std::string& parent, const QPointF& at, const std::optional<std::string>& source = {},
                  const State& state = {.name = "state"});

    /// The node that an edge from `source` would end on if it were dropped at `point`, or null.
    [[nodiscard]] const DiagramNode* targetAt(const std::string& source, const QPointF& point) const;
    /// Both are paths.
    void addTransition(const std::string& source, const std::string& target);

    void reconnect(const DiagramEdge& edge, const std::string& target);
    void makeInitial(const std::string& path);
    void arrange();

Q_SIGNALS:
    void changed();

    /// Another behavior is shown, or this one has been laid out anew.
    void replaced();

private:
    void rebuild();
    /// Calls `then` with the places that Graphviz gives, which it finds in the background.
    void layOut(const std::function<void(const Layout&)>& then);
    void preview(const std::function<void(Layout&)>& change);
    void editEdge(const UndoStep& step, const std::string& source, const std::string& key,
                  const std::function<void(EdgeLook&)>& change);
    [[nodiscard]] Behavior clipping(bool keepsOutgoing) const;

    /// Adds to the resolved behavior what a state must carry when it is copied or moved: its place and its
    /// `use`.
    void annotate(Behavior& resolved) const;
    void insert(const UndoStep& step, const Behavior& states, const std::string& parent,
                const glm::ivec2& at);

    /// Also writes down where every node is, so that the graph opens as it was left.
    void edit(const UndoStep& step, const std::function<void(Behavior&)>& change);

    Document& m_document;
    std::string m_shown;
    Layout m_saved;
    Layout m_layout; ///< With a place for every node.
    Layout m_preview;
    DiagramOptions m_options;
    Diagram m_diagram;
    std::vector<std::string> m_chosen;
    JobSlot m_layingOut;
};

} // namespace waywright
