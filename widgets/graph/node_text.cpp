#include "widgets/graph/node_text.h"

#include "core/behavior/state_path.h"
#include "widgets/theme/theme.h"

#include <QFontMetricsF>
#include <QHash>
#include <QRegularExpression>

namespace waywright {
namespace {

using namespace diagram_style;

constexpr double narrowestNode = 120;
constexpr double widestText = 230;
constexpr double widestLabel = 130;
constexpr double widthOfScore = 44;
constexpr qsizetype mostLines = 5;
constexpr qsizetype mostStepLines = 12;

QString summaryOf(const Action& action)
{
    std::vector<std::string> parts;
    parts.reserve(action.arguments.size());
    for (const Argument& argument : action.arguments)
        parts.push_back(action.name == setAction ? argument.name : argument.value.text);
    if (action.name != setAction && parts.size() > 1)
        parts.resize(1);
    if (action.name == "wait" && !parts.empty() && parseNumber(parts.front()))
        parts.front() += " s";
    if (!parts.empty() && parseNumber(parts.front()) && !action.arguments.front().name.empty())
        parts.front().insert(0, action.arguments.front().name + " ");
    return qt(action.name + " " + joined(parts, ", "));
}

void cutShort(QStringList& lines, qsizetype most)
{
    if (lines.size() > most)
        lines = lines.first(most - 1) << QString("and %1 more").arg(lines.size() - most + 1);
}

QStringList linesOf(const State& state, DiagramNode& node)
{
    QStringList actions;
    QStringList steps;
    forEachActionList(state, [&](std::string_view key, const Actions& list) {
        for (const Action& action : list) {
            if (key == "steps")
                steps.append(QString("%1. ").arg(steps.size() + 1) + summaryOf(action));
            else
                actions.append((key == "execute" ? QString() : qt(key) + ": ") + summaryOf(action));
        }
    });
    if (!state.criteria.empty() && state.next.empty())
        actions.append("finished when " + qt(state.criteria.text));
    cutShort(actions, mostLines);
    cutShort(steps, mostStepLines);

    QStringList lines;
    if (!state.score.empty()) {
        node.scoreLine = 0;
        lines.append("score " + qt(state.score.text));
    }
    lines += actions;
    node.firstStepLine = static_cast<int>(lines.size());
    node.stepCount = static_cast<int>(state.steps.size());
    node.stepLines = static_cast<int>(steps.size());
    lines += steps;
    if (state.hasRegions())
        lines.append("runs its regions at once");
    else if (state.chooses())
        lines.append(state.selection == Selection::Best ? "chooses the best score"
                                                        : "draws at random, by score");
    return lines;
}

QString inTwoLines(const QString& text, const QFontMetricsF& metrics)
{
    if (metrics.horizontalAdvance(text) <= widestLabel + 20)
        return text;
    // A sign stays with its threshold.
    static const QRegularExpression gap("(?<![<>=≤≥≠]) ");
    QStringList words = text.split(gap);
    QStringList lines;
    while (!words.isEmpty() && lines.size() < 2) {
        QString line = metrics.elidedText(words.takeFirst(), Qt::ElideRight, widestText);
        while (!words.isEmpty() && metrics.horizontalAdvance(line + ' ' + words.first()) <= widestLabel)
            line += ' ' + words.takeFirst();
        lines << line;
    }
    return lines.join('\n') + (words.isEmpty() ? "" : " …");
}

} // namespace

QStringList wrapped(const QString& text, qsizetype most)
{
    constexpr qsizetype longestLine = 34;
    QStringList lines;
    for (const QString& paragraph : text.trimmed().split('\n', Qt::SkipEmptyParts)) {
        const qsizetype first = lines.size();
        for (const QString& word : paragraph.simplified().split(' ', Qt::SkipEmptyParts)) {
            if (lines.size() == first || lines.last().size() + word.size() >= longestLine)
                lines.append(word);
            else
                lines.last() += ' ' + word;
        }
    }
    return lines.mid(0, most);
}

DiagramNode nodeOf(const State& state, const std::string& path, const DiagramOptions& options,
                   bool isCollapsed)
{
    DiagramNode node{.kind = path.empty() ? DiagramNode::Kind::Global : DiagramNode::Kind::State,
                     .path = path,
                     .isFinal = state.isFinal,
                     .hasSubstates = !path.empty() && !state.states.empty()};
    QStringList lines = linesOf(state, node);

    node.isCollapsed = node.hasSubstates && isCollapsed;
    node.color = options.colors.of(path);
    if (node.isCollapsed)
        lines.append(qt(counted(state.states.size(), "substate")));
    const QStringList note = wrapped(qt(state.note), mostLines);
    node.noteLines = static_cast<int>(note.size());
    lines += note;
    if (const auto tag = options.tags.find(path); tag != options.tags.end())
        node.tag = tag->second;

    const FittedText title = fitted(path.empty() ? "Any state" : qt(state.name), TextRole::Title);
    node.title = title.text;
    double width = title.width + (state.isFinal ? 20 : 0) + (node.hasSubstates ? 24 : 0);
    for (const QString& line : lines) {
        const FittedText text = fitted(line, TextRole::Line);
        width = std::max(width, text.width + (node.lines.size() == node.scoreLine ? widthOfScore : 0));
        node.lines.append(text.text);
    }
    node.head = titleHeight + (lines.empty() ? 4 : static_cast<double>(lines.size()) * lineHeight + 7);
    node.rect = {0, 0, std::max(width + 2 * padding + 4, narrowestNode), node.head};
    return node;
}

/// Shaping text is most of the cost of a diagram, and a drag builds one for every move of the mouse.
FittedText fitted(const QString& text, TextRole role)
{
    constexpr qsizetype mostRemembered = 20000;
    thread_local std::array<QHash<QString, FittedText>, 3> remembered;
    auto& known = remembered[static_cast<std::size_t>(role)];
    if (known.size() > mostRemembered)
        known.clear();
    FittedText& result = known[text];
    if (result.width == 0) {
        const QFontMetricsF metrics(role == TextRole::Title ? titleFont() : textFont());
        result.text = role == TextRole::EdgeLabel
                          ? inTwoLines(text.simplified(), metrics)
                          : metrics.elidedText(text.simplified(), Qt::ElideRight, widestText);
        for (const QString& line : result.text.split('\n'))
            result.width = std::max(result.width, metrics.horizontalAdvance(line));
    }
    return result;
}

} // namespace waywright
