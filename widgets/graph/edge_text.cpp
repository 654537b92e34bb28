#include "widgets/graph/edge_text.h"

#include "core/behavior/compiler.h"
#include "widgets/theme/theme.h"

#include <QRegularExpression>

namespace waywright {

QString shortNameOf(const Transition& transition)
{
    // From the inside out, each call keeps its name and its first argument.
    static const QRegularExpression call(R"((\w+)\(\s*([^(),]*)[^()]*\))");
    static const std::array<std::pair<QRegularExpression, QString>, 10> phrases{
        {{QRegularExpression(R"(\btime_in_state\s*>=?\s*([\d.]+))"), "after \\1 s"},
         {QRegularExpression(R"(\b(steps_done|substate_finished)\b)"), "done"},
         {QRegularExpression("<="), "≤"},
         {QRegularExpression(">="), "≥"},
         {QRegularExpression("['`]"), ""},
         {QRegularExpression("_"), " "},
         {QRegularExpression("!="), "≠"},
         {QRegularExpression("=="), "="},
         {QRegularExpression(R"(\bnot can\b)"), "cannot"},
         // A long label loses its end.
         {QRegularExpression(R"(^(.*) for ([\d.]+ s)$)"), "\\2: \\1"}}};
    QString text = qt(describeTrigger(transition));
    while (text.contains(call))
        text.replace(call, "\\1 \\2");
    for (const auto& [code, words] : phrases)
        text.replace(code, words);
    return text.simplified();
}

} // namespace waywright
