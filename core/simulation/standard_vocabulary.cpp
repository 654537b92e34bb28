#include "core/simulation/standard_vocabulary.h"

#include "core/base/named.h"

namespace waywright {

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
    return vocabulary;
}

} // namespace waywright
