#include "widgets/graph/graph_editor.h"

#include "core/behavior/behavior_edits.h"
#include "core/behavior/state_path.h"
#include "core/level/library_edits.h"
#include "widgets/graph/lineage.h"

namespace waywright {
namespace {

glm::ivec2 snapped(const QPointF& point)
{
    constexpr int grid = 4;
    return glm::ivec2(qRound(point.x() / grid), qRound(point.y() / grid)) * grid;
}

} // namespace

GraphEditor::GraphEditor(Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    connect(&document, &Document::behaviorChanged, this, &GraphEditor::rebuild);
    connect(&document, &Document::opened, this, [this] { m_shown.clear(); });
}

void GraphEditor::rebuild()
{
    const Behavior* behavior = m_document.resolvedBehavior();
    const Behavior none;
    const Behavior& shown = behavior != nullptr ? *behavior : none;
    const bool isAnother = std::exchange(m_shown, shown.name) != shown.name;
    // Nodes with no saved place keep the one that they were given, so an edit does not reshuffle them.
    Layout layout = shown.layout;
    if (!isAnother && (!layout.empty() || m_saved.empty()))
        layout.merge(m_layout);
    m_saved = shown.layout;
    if (isAnother) {
        m_options = {};
        m_chosen.clear();
    }
    if (behavior != nullptr)
        traceLineage(shown, m_document.project(), m_options);
    m_diagram = behavior != nullptr ? buildDiagram(shown, layout, m_options) : Diagram();
    std::erase_if(layout, [&](const auto& entry) {
        const std::string& key = entry.first;
        return key != globalNodeKey &&
               findState(shown.global, lastNameOf(key) == previousTarget ? parentPath(key) : key) == nullptr;
    });
    m_layout = std::move(layout);
    m_preview.clear();
    Q_EMIT changed();
    if (isAnother)
        Q_EMIT replaced();
}

Subject GraphEditor::subjectOf(const DiagramNode& node) const
{
    return {Subject::Kind::State, m_shown, node.path};
}

Subject GraphEditor::subjectOf(const DiagramEdge& edge) const
{
    return {Subject::Kind::Transition, m_shown, edge.source, edge.index};
}

void GraphEditor::annotate(Behavior& resolved) const
{
    resolved.layout = m_layout;
    const Behavior* source = m_document.project().findBehavior(m_shown);
    forEachState(resolved.global, [&](State& state, const std::string& path) {
        if (const State* own = source != nullptr ? findState(source->global, path) : nullptr) {
            state.use = own->use;
            state.with = own->with;
        }
    });
}

void GraphEditor::edit(const UndoStep& step, const std::function<void(Behavior&)>& change)
{
    m_document.editBehavior(step, [&](Behavior& behavior) {
        annotate(behavior);
        change(behavior);
    });
}

void GraphEditor::previewMove(const std::vector<std::string>& paths, const QPointF& offset)
{
    if (m_document.resolvedBehavior() == nullptr)
        return;
    m_preview = m_layout;
    for (const std::string& path : paths) {
        if (const DiagramNode* node = m_diagram.findNode(path)) {
            glm::ivec2& place = m_preview[node->layoutKey()];
            place = snapped(QPointF(place.x, place.y) + offset);
        }
    }
    m_diagram = buildDiagram(*m_document.resolvedBehavior(), m_preview, m_options);
    Q_EMIT changed();
}

void GraphEditor::commitMove()
{
    if (!m_preview.empty() && m_preview != m_layout)
        edit("Move State", [this](Behavior& behavior) { behavior.layout = m_preview; });
}

void GraphEditor::addState(const std::string& parent, const QPointF& at,
                           const std::optional<std::string>& source, const State& state)
{
    m_options.collapsed.erase(parent);
    const DiagramNode* group = parent.empty() ? nullptr : m_diagram.findNode(parent);
    QPointF place = at - QPointF(60, 16);
    if (group != nullptr)
        place = group->hasSubstates ? place - group->origin : QPointF(36, group->head + 12);
    const UndoStep step("Add State", m_document.newGesture());
    std::string path;
    edit(step, [&](Behavior& behavior) {
        path = waywright::addState(behavior, parent, state);
        placeNewState(behavior, path, snapped(place));
        if (source)
            findState(behavior.global, *source)
                ->transitions.push_back({.to = {spellingOfTarget(*source, path)}});
        m_document.select({Subject::Kind::State, m_shown, path});
    });
    if (!state.use.empty())
        m_document.edit(step,
                        [&](Project& project) { useLibraryState(project, m_shown, path, state.use.text); });
}

const DiagramNode* GraphEditor::targetAt(const std::string& source, const QPointF& point) const
{
    const DiagramNode* node = m_diagram.nodeAt(point);
    if (node == nullptr || node->path.empty())
        return nullptr;
    if (node->kind == DiagramNode::Kind::Previous)
        return parentPath(node->path) == parentPath(source) ? node : nullptr;
    // The inside of a state round the source is free space.
    const bool isRound = node->path != source && isWithin(source, node->path);
    return isRound && point.y() > node->rect.top() + node->head ? nullptr : node;
}

void GraphEditor::addTransition(const std::string& source, const std::string& target)
{
    edit("Add Transition", [&](Behavior& behavior) {
        std::vector<Transition>& transitions = findState(behavior.global, source)->transitions;
        transitions.push_back({.to = {spellingOfTarget(source, target)}});
        m_document.select(
            {Subject::Kind::Transition, m_shown, source, static_cast<int>(transitions.size()) - 1});
    });
}

void GraphEditor::makeInitial(const std::string& path)
{
    m_document.editState("Set Initial State", parentPath(path),
                         [&](State& group) { group.initial.text = lastNameOf(path); });
}

void GraphEditor::arrange()
{
    edit("Arrange States", [this](Behavior& behavior) {
        Layout fresh;
        buildDiagram(behavior, fresh, m_options);
        behavior.layout = std::move(fresh);
    });
    Q_EMIT replaced();
}

void GraphEditor::reconnect(const DiagramEdge& edge, const std::string& target)
{
    edit("Reconnect Transition", [&](Behavior& behavior) {
        if (State* source = findState(behavior.global, edge.source);
            source != nullptr && edge.index < std::ssize(source->transitions))
            (edge.index == Subject::nextEdge ? source->next : source->transitions[edge.index].to).text =
                spellingOfTarget(edge.source, target);
    });
}

void GraphEditor::toggleCollapsed(const std::string& path)
{
    if (m_options.collapsed.erase(path) == 0)
        m_options.collapsed.insert(path);
    rebuild();
}

void GraphEditor::expandTo(const std::string& path)
{
    if (std::erase_if(m_options.collapsed, [&](const std::string& parent) {
            return parent != path && isWithin(path, parent);
        }) > 0)
        rebuild();
}

} // namespace waywright
