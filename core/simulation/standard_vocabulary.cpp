#include "core/simulation/standard_vocabulary.h"

#include "core/base/named.h"
#include "core/behavior/event_data.h"

namespace waywright {

namespace {

template <typename Entry>
int findCallable(const std::vector<Entry>& entries, Symbol name, std::span<const Value> arguments)
{
    const auto found = std::ranges::find_if(entries, [&](const Entry& entry) {
        return symbolOf(entry.spec.name) == name &&
               std::ranges::equal(entry.spec.parameters, arguments,
                                  [](const ParameterSpec& parameter, const Value& argument) {
                                      return parameter.accepts(argument.type);
                                  });
    });
    return found == entries.end() ? -1 : static_cast<int>(found - entries.begin());
}

} // namespace

StandardAction::Legs legsOf(int action)
{
    return action >= 0 && action < std::ssize(standardActions()) ? standardActions()[action].legs
                                                                 : StandardAction::Free;
}

int findStandardAction(Symbol name, std::span<const Value> arguments)
{
    return findCallable(standardActions(), name, arguments);
}

int findStandardSense(Symbol name, std::span<const Value> arguments)
{
    return findCallable(standardSenses(), name, arguments);
}

const Vocabulary& standardVocabulary()
{
    static const Vocabulary vocabulary = [] {
        Vocabulary declared;
        for (const StandardAction& action : standardActions())
            declared.actions.push_back(action.spec);
        for (const StandardSense& sense : standardSenses())
            declared.senses.push_back(sense.spec);
        return declared;
    }();
    return vocabulary;
}

std::string_view standardNameOf(const CompiledAction& action)
{
    const bool isStandard = action.action >= 0 && action.action < std::ssize(standardActions());
    return isStandard ? standardActions()[action.action].spec.name : std::string_view();
}

std::string_view standardNameOf(const ExpressionNode& node)
{
    const bool isStandard = node.op == ExpressionNode::Op::Sense && node.left < std::ssize(standardSenses());
    return isStandard ? standardSenses()[node.left].spec.name : std::string_view();
}

Vocabulary vocabularyOf(const ProjectSettings& settings)
{
    Vocabulary vocabulary = standardVocabulary();
    const auto append = [](auto& specs, auto spec) {
        if (auto* hidden = findNamed(specs, spec.name))
            hidden->name.clear();
        specs.push_back(std::move(spec));
    };
    for (const ActionSpec& action : settings.actions)
        append(vocabulary.actions, ActionSpec{action.name, action.summary, action.parameters, 1});
    for (const DeclaredSense& sense : settings.senses)
        append(vocabulary.senses,
               SenseSpec{sense.name, sense.summary, typeOf(sense.value), sense.parameters});
    for (const Variable& datum : settings.eventData)
        vocabulary.eventData[datum.name] = typeOf(datum.value);
    return vocabulary;
}

Vocabulary vocabularyOf(const Project& project)
{
    Vocabulary vocabulary = vocabularyOf(project.settings);
    inferEventData(project.library, vocabulary);
    vocabulary.queries = keysOf(project.allQueries());
    return vocabulary;
}

} // namespace waywright
