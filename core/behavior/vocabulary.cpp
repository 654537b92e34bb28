#include "core/behavior/vocabulary.h"
#include "core/base/text.h"

#include <algorithm>

namespace waywright {
namespace {

Type mainTypeOf(ParameterSpec::Kind kind)
{
    switch (kind) {
    case ParameterSpec::Kind::Number: return Type::Number;
    case ParameterSpec::Kind::Boolean: return Type::Boolean;
    case ParameterSpec::Kind::Position: return Type::Position;
    case ParameterSpec::Kind::Entity:
    case ParameterSpec::Kind::Place: return Type::Entity;
    default: return Type::Text;
    }
}

} // namespace

bool ParameterSpec::accepts(Type type) const
{
    return type == mainTypeOf(kind) || (kind == Kind::Place && type == Type::Position);
}

std::string_view ParameterSpec::describeKind() const
{
    return kind == Kind::Place ? "an entity or a position" : describe(mainTypeOf(kind));
}

bool SenseSpec::standsAlone() const
{
    return std::ranges::all_of(parameters,
                               [](const ParameterSpec& each) { return each.fallback.has_value(); });
}

} // namespace waywright
