#include "core/formats/behaviors/query_format.h"

#include "core/formats/behaviors/action_format.h"

namespace waywright {
namespace {

ScoreTerm readTerm(const Field& item)
{
    if (item.data().kind == Data::Kind::Scalar)
        return {readPhrase(item)};
    item.allowKeys({"value", "prefer", "weight"});
    return {readPhrase(item.required("value")), item["prefer"].choice(ScoreTerm::preferenceNames) == 1,
            item["weight"].number(1, 0, ScoreTerm::highestWeight)};
}

/// One alone needs no list round it.
std::vector<Field> oneOrMore(const Field& field)
{
    return field.isEmpty() || field.data().kind == Data::Kind::List ? field.items() : std::vector{field};
}

} // namespace

Query readQuery(const Field& root, const std::string& fallbackName)
{
    root.allowKeys({"format", "name", "note", "generate", "filter", "score", "claim", "every", "reachable"});
    Query query;
    query.name = root["name"].text(fallbackName);
    query.note = root["note"].text();
    const Field generator = root.required("generate");
    if (generator.data().isCollection() &&
        (generator.data().kind != Data::Kind::Map || generator.data().children.size() != 1))
        generator.fail(
            "a query has one generator, as in 'generate: {ring: {around: player, from: 4, to: 10}}'");
    query.generator = readAction(generator);
    for (const Field& item : oneOrMore(root["filter"]))
        query.filters.push_back(readPhrase(item));
    for (const Field& item : oneOrMore(root["score"]))
        query.terms.push_back(readTerm(item));
    query.claim = root["claim"].number(query.claim, 0, Query::widestClaim);
    query.every = root["every"].number(query.every, 0, Transition::longestTime);
    query.needsPath = root["reachable"].boolean(true);
    query.origin = root.origin();
    return query;
}

Data writeQuery(const Query& query, Data into)
{
    Data filters = Data::list();
    for (const Phrase& filter : query.filters)
        filters.append(writeExpression(filter.text));
    Data terms = Data::list();
    for (const ScoreTerm& term : query.terms) {
        Data entry = Data::flowMap()
                         .add("value", writeExpression(term.value.text))
                         .add("prefer",
                              Data::ofText(std::string(ScoreTerm::preferenceNames[term.prefersLow ? 1 : 0])));
        terms.append(term.weight != 1 ? entry.add("weight", Data::ofNumber(term.weight)) : entry);
    }
    into.add("name", Data::ofText(query.name))
        .addUnlessEmpty("note", Data::ofText(query.note))
        .add("generate", writeAction(query.generator))
        .addUnlessEmpty("filter", std::move(filters))
        .addUnlessEmpty("score", std::move(terms));
    const Query usual;
    if (query.claim != usual.claim)
        into.add("claim", Data::ofNumber(query.claim));
    if (query.every != usual.every)
        into.add("every", Data::ofNumber(query.every));
    return query.needsPath ? into : into.add("reachable", Data::ofBoolean(false));
}

Data writeQueries(const SharedByName<Query>& queries)
{
    Data map = Data::map();
    for (const auto& [name, query] : queries)
        map.add(name, writeQuery(*query, Data::map()));
    return map;
}

} // namespace waywright
