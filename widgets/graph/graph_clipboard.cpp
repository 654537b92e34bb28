// GraphEditor's edits of several states at once.

#include "core/behavior/behavior_edits.h"
#include "core/behavior/clipping.h"
#include "core/behavior/state_path.h"
#include "core/formats/behaviors/behavior_format.h"
#include "core/level/project_edits.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/storage/yaml/yaml_writer.h"
#include "widgets/document/subjects.h"
#include "widgets/graph/graph_editor.h"
#include "widgets/theme/theme.h"

#include <QClipboard>
#include <QGuiApplication>

namespace waywright {

void GraphEditor::choose(std::vector<std::string> paths)
{
    m_chosen = std::move(paths);
    m_document.select(m_chosen.empty() ? Subject{Subject::Kind::Behavior, m_shown}
                                       : Subject{Subject::Kind::State, m_shown, m_chosen.back()});
    Q_EMIT changed();
}

std::vector<std::string> GraphEditor::chosen() const
{
    const Subject& selection = m_document.selection();
    if (selection.kind != Subject::Kind::State)
        return {};
    std::vector<std::string> paths =
        std::ranges::count(m_chosen, selection.name) > 0 ? m_chosen : std::vector{selection.name};
    std::erase_if(paths, [this](const std::string& path) { return m_diagram.findNode(path) == nullptr; });
    return paths;
}

Behavior GraphEditor::clipping(bool keepsOutgoing) const
{
    Behavior placed = m_document.resolvedBehavior() != nullptr ? *m_document.resolvedBehavior() : Behavior();
    annotate(placed);
    return clipStates(placed, chosen(), keepsOutgoing);
}

void GraphEditor::copy() const
{
    if (const Behavior states = clipping(false); !states.global.states.empty())
        QGuiApplication::clipboard()->setText(qt(writeYaml(writeBehavior(states, newDocument()))));
}

void GraphEditor::paste(const std::string& parent, const QPointF& at)
{
    const std::string source = "the clipboard";
    const auto states =
        parseYaml(QGuiApplication::clipboard()->text().left(largestYamlFile).remove('\r').toStdString(),
                  source)
            .and_then([&](const Data& root) {
                return readFields(root, source, [](const Field& field) { return readBehavior(field, {}); });
            });
    if (!states) {
        Q_EMIT m_document.remarked("Nothing was pasted. " + asSentence(states.error().toString()));
        return;
    }
    const DiagramNode* group = parent.empty() ? nullptr : m_diagram.findNode(parent);
    const QPoint place = (at - (group != nullptr ? group->origin : QPointF())).toPoint();
    insert("Paste States", *states, parent, {place.x(), place.y()});
}

void GraphEditor::duplicateChosen()
{
    const Behavior states = clipping(true);
    if (states.global.states.empty())
        return;
    // Level with the original, and to the right of all its siblings.
    const DiagramNode& first = *m_diagram.findNode(chosen().front());
    double right = first.rect.right();
    for (const DiagramNode& node : m_diagram.nodes)
        right = parentPath(node.path) == parentPath(first.path) ? std::max(right, node.rect.right()) : right;
    insert("Duplicate States", states, parentPath(first.path),
           m_layout.at(first.layoutKey()).at + glm::ivec2(qRound(right - first.rect.left()) + 80, 0));
}

void GraphEditor::insert(const UndoStep& step, const Behavior& states, const std::string& parent,
                         const glm::ivec2& at)
{
    std::vector<std::string> added;
    edit(step, [&](Behavior& behavior) { added = pasteStates(behavior, parent, states, at); });
    if (!added.empty())
        choose(added);
}

void GraphEditor::removeChosen()
{
    std::vector<std::string> paths = chosen();
    std::erase_if(paths, [this](const std::string& path) {
        return !canRemove({Subject::Kind::State, m_shown, path}, m_document);
    });
    if (paths.empty())
        return;
    edit("Delete States", [&](Behavior& behavior) {
        for (const std::string& path : paths)
            removeState(behavior, path);
    });
}

void GraphEditor::commitMoveInto(const std::vector<std::string>& paths, const std::string& parent,
                                 const QPointF& offset)
{
    const DiagramNode* group = parent.empty() ? nullptr : m_diagram.findNode(parent);
    QPointF origin = (group != nullptr ? group->origin : QPointF()) - offset;
    if (group != nullptr && !group->hasSubstates)
        origin = m_diagram.findNode(paths.front())->origin - QPointF(36, group->head + 12);
    std::vector<std::string> moved;
    m_document.edit("Change Parent", [&](Project& project) {
        for (const std::string& path : paths) {
            const QPoint place = (m_diagram.findNode(path)->origin - origin).toPoint();
            const Project before = project;
            editResolved(project, m_shown, [&](Behavior& behavior) {
                const Layout kept = behavior.layout;
                annotate(behavior);
                if (!moved.empty())
                    behavior.layout = kept;
                moved.push_back(moveState(behavior, path, parent));
                behavior.layout[moved.back()].at = {place.x(), place.y()};
            });
            followMovedState(project, before, m_shown, path, moved.back());
        }
    });
    choose(moved);
}

} // namespace waywright
