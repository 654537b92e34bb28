#include "tests/support/property.h"

#include <QtGlobal>
#include <rapidcheck.h>

#include <iostream>

namespace waywright {

namespace {

int oneCaseIn()
{
    return std::max(1, qEnvironmentVariableIntValue("WAYWRIGHT_ONE_CASE_IN"));
}

} // namespace

bool skipsCases()
{
    return oneCaseIn() > 1;
}

bool holdsForRandom(int cases, const std::function<void(Random&)>& property)
{
    rc::detail::TestParams parameters;
    parameters.seed = 1 + qEnvironmentVariableIntValue("WAYWRIGHT_SEED");
    parameters.maxSuccess = (cases + oneCaseIn() - 1) / oneCaseIn();
    const auto result = rc::detail::checkTestable(
        [&] {
            Random random(
                *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
            property(random);
        },
        rc::detail::TestMetadata(), parameters);
    if (result.is<rc::detail::SuccessResult>())
        return true;
    rc::detail::printResultMessage(result, std::cerr);
    std::cerr << '\n';
    return false;
}

} // namespace waywright
