#include "widgets/graph/graph_editor.h"

#include "core/behavior/behavior_edits.h"
#include "core/behavior/state_path.h"
#include "core/level/library_edits.h"
#include "core/level/project_edits.h"
#include "widgets/graph/lineage.h"

namespace waywright {
namespace {

glm::ivec2 snapped(const QPointF& point)
{
    constexpr int grid = 4;
    return glm::ivec2(qRound(point.x() / grid), qRound(point.y() / grid)) * grid;
}

/// So that an heir looks like its parent even if that has never been laid out.
Layout layoutOfParent(const Behavior& heir, const Project& project)
{
    Layout layout;
    const Behavior* source = project.findBehavior(heir.name);
    if (source == nullptr || !heir.layout.empty() || project.findBehavior(source->extends.text) == nullptr)
        return layout;
    return buildDiagram(resolvedIn(project, source->extends.text), layout, {.hurries = true}).awaitsLayout
               ? Layout()
               : layout;
}

std::vector<std::string> statePathsOf(const Behavior& behavior)
{
    std::vector<std::string> paths;
    forEachState(behavior.global, [&](const State&, const std::string& path) { paths.push_back(path); });
    return paths;
}

} // namespace

GraphEditor::GraphEditor(Document& document, QObject* parent)
    : QObject(parent), m_document(document), m_layingOut(document.jobs())
{
    connect(&document, &Document::lookWanted, this,
            [this](const Subject& subject, const std::string& label, std::optional<std::uint32_t> color) {
                if (subject.kind == Subject::Kind::Transition)
                    setLabel(subject, label);
                else
                    setColor(subject.name, color);
            });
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
    if (!isAnother && !m_diagram.awaitsLayout && (!layout.empty() || m_saved.empty())) {
        for (const auto& [key, look] : m_layout) {
            if (!key.starts_with(noteKeyOpening))
                layout.try_emplace(key, NodeLook{look.at});
        }
    }
    layout.merge(layoutOfParent(shown, m_document.project()));
    m_saved = shown.layout;
    m_layingOut.abandon();
    if (isAnother) {
        m_options = {.hurries = true};
        m_chosen.clear();
    }
    m_options.colors = m_document.colorsOf(shown.name);
    if (behavior != nullptr)
        traceLineage(shown, m_document.project(), m_options);
    m_diagram = behavior != nullptr ? buildDiagram(shown, layout, m_options) : Diagram();
    std::erase_if(layout, [&](const auto& entry) {
        const std::string& key = entry.first;
        return !key.starts_with('(') &&
               findState(shown.global, lastNameOf(key) == previousTarget ? parentPath(key) : key) == nullptr;
    });
    m_layout = std::move(layout);
    m_preview.clear();
    Q_EMIT changed();
    if (isAnother)
        Q_EMIT replaced();
    if (m_diagram.awaitsLayout)
        layOut([this](const Layout& found) {
            m_layout = found;
            m_diagram.awaitsLayout = false;
            rebuild();
            Q_EMIT replaced();
        });
}

void GraphEditor::layOut(const std::function<void(const Layout&)>& then)
{
    m_layingOut.start(
        "Arranging states",
        [behavior = *m_document.resolvedBehavior(), options = m_options](Progress&) {
            DiagramOptions patient = options;
            patient.hurries = false;
            Layout fresh;
            buildDiagram(behavior, fresh, patient);
            return fresh;
        },
        then);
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
        const StateColors colors(behavior);
        const std::vector<std::string> paths = statePathsOf(behavior);
        change(behavior);
        if (statePathsOf(behavior) != paths)
            colors.keepIn(behavior);
    });
}

void GraphEditor::preview(const std::function<void(Layout&)>& change)
{
    if (m_document.resolvedBehavior() == nullptr)
        return;
    m_preview = m_layout;
    change(m_preview);
    m_diagram = buildDiagram(*m_document.resolvedBehavior(), m_preview, m_options);
    Q_EMIT changed();
}

void GraphEditor::previewMove(const std::vector<std::string>& paths, const QPointF& offset)
{
    preview([&](Layout& layout) {
        for (const std::string& path : paths) {
            if (const DiagramNode* node = m_diagram.findNode(path)) {
                glm::ivec2& place = layout[node->layoutKey()].at;
                place = snapped(QPointF(place.x, place.y) + offset);
            }
        }
    });
}

void GraphEditor::previewBend(const DiagramEdge& edge, const QPointF& point)
{
    if (const DiagramNode* source = m_diagram.findNode(edge.source))
        preview([&](Layout& layout) {
            layout[source->layoutKey()].edges[edge.key].bend = snapped(point - source->origin);
        });
}

void GraphEditor::previewNoteMove(const std::string& key, const QPointF& offset)
{
    preview([&](Layout& layout) { layout[key].at += snapped(offset); });
}

void GraphEditor::commitMove(const char* step)
{
    if (!m_preview.empty() && m_preview != m_layout)
        edit(step, [this](Behavior& behavior) { behavior.layout = m_preview; });
}

void GraphEditor::editEdge(const UndoStep& step, const std::string& source, const std::string& key,
                           const std::function<void(EdgeLook&)>& change)
{
    edit(step, [&](Behavior& behavior) {
        std::map<std::string, EdgeLook>& edges = behavior.layout[layoutKeyOf(source)].edges;
        change(edges[key]);
        if (edges[key] == EdgeLook())
            edges.erase(key);
    });
}

void GraphEditor::straighten(const DiagramEdge& edge)
{
    editEdge("Straighten Transition", edge.source, edge.key, [](EdgeLook& look) { look.bend.reset(); });
}

void GraphEditor::setLabel(const Subject& transition, const std::string& label)
{
    const State& source = *findState(m_document.resolvedBehavior()->global, transition.name);
    editEdge("Change Label", transition.name, edgeKeyOf(source, transition.name, transition.index),
             [&](EdgeLook& look) { look.label = label; });
}

void GraphEditor::setColor(const std::string& path, std::optional<std::uint32_t> color)
{
    edit("Change Colour", [&](Behavior& behavior) {
        const StateColors before(behavior);
        behavior.layout[path].color = color;
        before.keepIn(behavior, path);
    });
}

void GraphEditor::addNote(const QPointF& at, const std::string& text)
{
    std::string key;
    for (int number = 1; key.empty() || m_layout.contains(key); ++number)
        key = std::string(noteKeyOpening) + std::to_string(number) + ")";
    edit("Add Note", [&](Behavior& behavior) { behavior.layout[key] = {.at = snapped(at), .note = text}; });
}

void GraphEditor::setNote(const std::string& key, const std::string& text)
{
    edit(text.empty() ? "Delete Note" : "Change Note", [&](Behavior& behavior) {
        if (text.empty())
            behavior.layout.erase(key);
        else
            behavior.layout[key].note = text;
    });
}

void GraphEditor::addState(const std::string& parent, const QPointF& at,
                           const std::optional<std::string>& source, const State& state)
{
    m_options.opened.insert(parent);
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
    if (m_document.resolvedBehavior() == nullptr)
        return;
    layOut([this](const Layout& fresh) {
        edit("Arrange States", [&](Behavior& behavior) {
            for (const auto& [key, place] : fresh) {
                NodeLook& look = behavior.layout[key];
                look.at = place.at;
                for (auto& [target, edge] : look.edges)
                    edge.bend.reset();
                std::erase_if(look.edges, [](const auto& entry) { return entry.second == EdgeLook(); });
            }
        });
        Q_EMIT replaced();
    });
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
    const bool collapses = !m_diagram.findNode(path)->isCollapsed;
    m_options.opened.erase(path);
    // One that was only opened to show what is inside is still saved as collapsed.
    if (m_layout[path].isCollapsed == collapses)
        rebuild();
    else
        edit(collapses ? "Collapse State" : "Expand State",
             [&](Behavior& behavior) { behavior.layout[path].isCollapsed = collapses; });
}

void GraphEditor::expandTo(const std::string& path)
{
    bool hasOpened = false;
    for (std::string parent = parentPath(path); !parent.empty(); parent = parentPath(parent))
        hasOpened |= m_layout.contains(parent) && m_layout[parent].isCollapsed &&
                     m_options.opened.insert(parent).second;
    if (hasOpened)
        rebuild();
}

} // namespace waywright
