#include "core/behavior/queries/query.h"

namespace waywright {

const std::vector<ActionSpec>& generatorSpecs()
{
    using enum ParameterSpec::Kind;
    constexpr double farthest = 1000;
    static const ParameterSpec around{"around", Place, "Where its middle is.", "self"};
    static const ParameterSpec radius{"radius", Number, "How far it reaches.", "range", "units", 0, farthest};
    static const ParameterSpec anyRadius{"radius", Number, "How far it reaches.", "1000000", "units", 0};
    static const std::vector<ActionSpec> specs{
        {"ring",
         "Points on circles round a place.",
         {around,
          {"from", Number, "How near they come.", "0", "units", 0, farthest},
          {"to", Number, "How far they reach.", "range", "units", 0, farthest},
          {"spacing", Number, "How far apart they are.", "1.5", "units", 0.1, farthest}}},
        {"grid",
         "Points in rows round a place.",
         {around, radius, {"spacing", Number, "How far apart they are.", "1", "units", 0.1, farthest}}},
        {"scatter",
         "Points in random directions and at random distances. The run's seed decides.",
         {around, radius, {"count", Number, "How many it tries.", "12", "", 1, 1000}}},
        {"places", "The level's places.", {around, anyRadius, {"tag", Tag, "Left out, any will do.", ""}}},
        {"cover",
         "Points beside something that hides one who crouches.",
         {around,
          radius,
          {"against", Place, "Whose sight it must block. With none, it may face any way.", "none"},
          {.name = "height",
           .kind = Choice,
           .summary = "High cover also hides one who stands.",
           .fallback = "any",
           .choices = {"any", "low", "high"}}}},
        {"actors",
         "The others who have not fallen.",
         {around, anyRadius, {"team", Text, "Left out, any will do.", ""}}},
    };
    return specs;
}

const SharedByName<Query>& standardQueries()
{
    static const SharedByName<Query> queries = [] {
        SharedByName<Query> made;
        const auto add = [&](const Query& query) { made[query.name] = std::make_shared<Query>(query); };
        add({.name = "hide_from",
             .note = "The hidden place with the safest way there, and not toward the target.",
             .generator = {"grid", {{"around", {"self"}}, {"radius", {"range"}}}},
             .filters = {{"not visible_from(item, target)"}},
             .terms = {{{"path_cost(item, unseen_by = target) - distance_between(item, target) / 2"}, true}},
             .every = 0.5});
        add({.name = "flee_from",
             .note = "The next stretch of a flight. The range is the distance at which it is safe.",
             .generator = {"ring",
                           {{"around", {"self"}}, {"from", {"0.5"}}, {"to", {"9"}}, {"spacing", {"3"}}}},
             .filters = {{"distance_between(item, target) > distance(target)"}},
             .terms = {{{"distance_between(item, target)"}}},
             .claim = 0,
             .every = 0.5});
        add({.name = "wander",
             .note = "The target is where the stroll began. With no score, the first that passes wins.",
             .generator = {"scatter", {{"around", {"target"}}, {"radius", {"range"}}}},
             .filters = {{"stays_within(item, target, range)"}},
             .claim = 0,
             .needsPath = false});
        return made;
    }();
    return queries;
}

} // namespace waywright
