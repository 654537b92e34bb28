#include "core/base/text.h"
#include "core/level/level_places.h"
#include "core/level/place_renaming.h"
#include "core/simulation/occupying.h"
#include "widgets/panels/page.h"
#include "widgets/timeline/run_controller.h"

namespace waywright {
namespace {

void presentUse(const Page& page)
{
    const Run* run = page.runs.run();
    const int index = run != nullptr ? run->loaded().placeNamed(symbolOf(page.subject.name)) : -1;
    if (index < 0)
        return;
    const PlaceUse use = usesOfPlaces(run->loaded(), run->state())[index];
    const auto list = [&](const std::vector<EntityId>& actors, const QString& what) {
        constexpr std::size_t mostListed = 12;
        for (const EntityId id : std::span(actors).first(std::min(actors.size(), mostListed)))
            page.form.link(qt(run->loaded().nameOf(id)) + what, [page, name = run->loaded().nameOf(id)] {
                page.document.select({Subject::Kind::Spawn, page.subject.owner, name});
            });
        if (actors.size() > mostListed)
            page.form.note(QString("And %1 more.").arg(actors.size() - mostListed));
    };
    page.form.heading(QString("At tick %1").arg(run->tick()));
    if (use.holders.empty())
        page.form.note("Nobody holds it.");
    list(use.holders, " holds it");
    list(use.waiters, " waits");
}

void handOver(const Page& page, const std::string& carrier)
{
    page.document.edit("Change Carrier", [&](Project& project) {
        Level level = *project.findLevel(page.subject.owner);
        NamedPlace place = *findPlace(level, page.subject.name);
        place.name = ownNameOf(level, place.name);
        removePlace(level, page.subject.name);
        const std::string name = addPlace(level, std::move(place), carrier);
        project.put(std::move(level));
        followRenamedPlace(project, page.subject.owner, PlaceKind::Place, page.subject.name, name);
        page.document.select({page.subject.kind, page.subject.owner, name});
    });
}

} // namespace

void presentPlace(const Page& page)
{
    const Level& level = *page.document.level();
    const NamedPlace place = *findPlace(level, page.subject.name);
    const auto edit = [page](const QString& step, const auto& change) {
        page.document.editLevel(step, [&](Level& edited) { editPlace(edited, page.subject.name, change); });
    };
    Form& form = page.form;
    page.introduce("Place");
    page.place("Position", place.at, set(edit, "Position", &NamedPlace::at));
    TextRules tags{.placeholder = "such as seat"};
    for (const std::string& tag : tagsIn(level))
        tags.words.append(qt(tag));
    form.text(
        "Tags", joined(place.tags, ", "),
        [change = set(edit, "Tags", &NamedPlace::tags)](const std::string& text) {
            change(namesTypedIn(text));
        },
        tags);
    form.explain("With commas between. 'occupy' and queries find a place by a tag.");
    form.number("Capacity", place.capacity,
                {.lowest = 1, .highest = NamedPlace::largestCapacity, .isWhole = true},
                set(edit, "Capacity", &NamedPlace::capacity));
    form.explain("How many can hold it at once. They stand side by side.");
    form.check("Turns", place.facing.has_value(),
               [change = set(edit, "Facing", &NamedPlace::facing)](bool turns) {
                   change(turns ? std::optional(0.0) : std::nullopt);
               });
    form.explain("Whether an occupant turns to face one way.");
    if (place.facing)
        page.facing(*place.facing, set(edit, "Facing", &NamedPlace::facing));
    if (const Prop* carrier = carrierOf(level, place.name); !level.props.empty()) {
        form.choice(
            "Carried by", carrier != nullptr ? carrier->name : "", namesOf(level.props),
            [page](const std::string& prop) { handOver(page, prop); }, "(no prop)");
        form.explain("It then moves, turns and is copied with that prop.");
    }
    form.note(QString("An expression has it as place('%1').").arg(qt(place.name)));
    presentUse(page);
    page.properties(place.properties, set(edit, "Properties", &NamedPlace::properties));
    page.problems();
}

} // namespace waywright
