#include "core/simulation/standard_vocabulary.h"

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

} // namespace waywright
