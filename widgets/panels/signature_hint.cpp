#include "widgets/panels/signature_hint.h"

#include "core/base/named.h"
#include "core/behavior/expression_compiler.h"
#include "core/behavior/tokens.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

struct OpenCall {
    std::string_view name; ///< Empty for other brackets.
    std::size_t place = 0;
    std::string_view label;
};

std::optional<OpenCall> callOpenAtEndOf(std::string_view text)
{
    const std::vector<Token> tokens = tokenize(text);
    std::vector<OpenCall> open;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view token = tokens[i].text;
        if (token == "(" || token == "[")
            open.push_back(
                {token == "(" && i > 0 && tokens[i - 1].kind == Token::Kind::Name ? tokens[i - 1].text : ""});
        else if (open.empty())
            continue;
        else if (token == ")" || token == "]")
            open.pop_back();
        else if (token == ",")
            open.back() = {open.back().name, open.back().place + 1};
        else if (isLabel(tokens, i))
            open.back().label = token;
    }
    std::erase_if(open, [](const OpenCall& call) { return !isVariableName(call.name); });
    return open.empty() ? std::nullopt : std::optional(open.back());
}

} // namespace

QString signatureHint(std::string_view text, std::size_t cursor, const Vocabulary& vocabulary,
                      const std::vector<Argument>& perception)
{
    const auto call = callOpenAtEndOf(text.substr(0, cursor));
    const SenseSpec* sense = call ? findSense(call->name, vocabulary) : nullptr;
    if (sense == nullptr)
        return {};
    QStringList parts;
    for (const ParameterSpec& parameter : sense->parameters) {
        const Argument* own = findNamed(perception, parameter.perceptionKey);
        const std::string usual = own != nullptr ? own->value.text : parameter.fallback.value_or("");
        const QString part =
            qt(parameter.name + (parameter.fallback ? " = " + (usual.empty() ? "''" : usual) : ""))
                .toHtmlEscaped();
        const bool isTyped =
            call->label.empty() ? std::cmp_equal(parts.size(), call->place) : call->label == parameter.name;
        parts.append(isTyped ? QString("<b style='color: %1'>%2</b>").arg(currentTheme().accent.name(), part)
                             : part);
    }
    return QString("%1(%2)<br>%3")
        .arg(qt(sense->name).toHtmlEscaped(), parts.join(", "), qt(sense->summary).toHtmlEscaped());
}

} // namespace waywright
