#include "core/base/text.h"
#include "core/level/places.h"
#include "widgets/document/things.h"
#include "widgets/panels/page.h"

namespace waywright {
namespace {

/// The selected ones of a list, which are edited together.
template <typename Item>
class Several {
public:
    Several(const Page& page, Subject::Kind kind, std::vector<Item> Level::*list)
        : m_page(page), m_kind(kind), m_list(list)
    {
        for (const Item& item : page.document.level()->*list) {
            if (page.document.things().contains({kind, item.name}))
                m_items.push_back(&item);
        }
    }

    /// False if there are none.
    [[nodiscard]] bool introduce(std::string_view noun) const
    {
        if (!m_items.empty())
            m_page.form.heading(qt(counted(m_items.size(), noun)));
        return !m_items.empty();
    }

    void choice(const QString& label, std::string Item::*member, std::vector<std::string> options,
                const QString& emptyName) const
    {
        const std::string mixed = "(they differ)";
        if (!agree(member))
            options.push_back(mixed);
        m_page.form.choice(
            label, agree(member) ? m_items.front()->*member : mixed, options,
            [mixed, set = setter(label, member)](const std::string& value) {
                if (value != mixed)
                    set(value);
            },
            emptyName);
    }

    void text(const QString& label, std::string Item::*member) const
    {
        m_page.form.text(label, agree(member) ? m_items.front()->*member : "", setter(label, member),
                         {.placeholder = agree(member) ? "none" : "they differ"});
    }

    template <typename Number>
    void number(const QString& label, Number Item::*member, const NumberRules& rules) const
    {
        m_page.form.number(marked(label, member), m_items.front()->*member, rules, setter(label, member));
    }

    void check(const QString& label, bool Item::*member) const
    {
        m_page.form.check(marked(label, member), agree(member) && m_items.front()->*member,
                          setter(label, member));
    }

    void color(std::uint32_t Item::*member) const
    {
        m_page.form.color(marked("Colour", member), m_items.front()->*member, setter("Colour", member));
    }

private:
    template <typename Member>
    [[nodiscard]] bool agree(Member Item::*member) const
    {
        return std::ranges::all_of(
            m_items, [&](const Item* item) { return item->*member == m_items.front()->*member; });
    }

    template <typename Member>
    [[nodiscard]] QString marked(const QString& label, Member Item::*member) const
    {
        return agree(member) ? label : label + " (differs)";
    }

    template <typename Member>
    [[nodiscard]] auto setter(const QString& label, Member Item::*member) const
    {
        return [&document = m_page.document, things = m_page.document.things(), kind = m_kind, list = m_list,
                label, member](const auto& value) {
            document.editLevel("Change " + label, [&](Level& level) {
                for (Item& item : level.*list) {
                    if (things.contains({kind, item.name}) && !isExempt(item, member))
                        item.*member = static_cast<Member>(value);
                }
            });
        };
    }

    template <typename Member>
    static bool isExempt(const Item& item, Member Item::*member)
    {
        if constexpr (std::is_same_v<decltype(member), std::string Spawn::*>)
            return item.isPlayer() && member == &Spawn::behavior;
        return false;
    }

    const Page& m_page;
    Subject::Kind m_kind;
    std::vector<Item> Level::*m_list;
    std::vector<const Item*> m_items;
};

void presentGroupOf(const Page& page)
{
    const std::vector<ThingGroup>& groups = page.document.level()->arrangement.groups;
    const auto group = std::ranges::find(groups, page.document.things(), &ThingGroup::members);
    if (group == groups.end()) {
        page.form.link("Make them a group", [page] { groupChosenThings(page.document); });
        return;
    }
    const auto check = [taken = namesOf(groups), own = group->name](const std::string& name) {
        return name.empty() || (name != own && std::ranges::count(taken, name) > 0)
                   ? std::optional(TextFault{"a group needs a name of its own"})
                   : std::nullopt;
    };
    page.form.text("Group", group->name,
                   [page, own = group->name](const std::string& name) {
                       page.document.editLevel("Rename Group", [&](Level& level) {
                           if (ThingGroup* renamed = findNamed(level.arrangement.groups, own))
                               renamed->name = name;
                       });
                   },
                   {.check = check, .refusesFaults = true},
                   {{"remove", "Ungroup them", [page, own = group->name] {
                         page.document.editLevel(
                             "Ungroup", [&](Level& level) { eraseNamed(level.arrangement.groups, own); });
                     }}});
}

void presentPlaceOfAll(const Page& page)
{
    const Level& level = *page.document.level();
    const glm::dvec3 middle = middleOf(page.document.things(), level);
    const auto move = [page, things = page.document.things()](
                          const char* step, const std::function<Motion(const Level&)>& motionIn) {
        page.document.editLevel(step, [&](Level& edited) { moveThings(edited, things, motionIn(edited)); });
    };
    page.place("Middle", levelPlaceOf(level, middle), [move, middle](const glm::dvec3& place) {
        move("Move Selection",
             [&](const Level& edited) { return motionBetween(edited, middle, worldPointOf(edited, place)); });
    });
    page.form.link("Turn them a quarter", [move, middle] {
        move("Turn Selection", [&](const Level& edited) { return motionAbout(edited, middle, 90); });
    });
}

} // namespace

void presentThings(const Page& page)
{
    using Kind = Subject::Kind;
    const Project& project = page.document.project();
    page.form.title(QString("%1 selected").arg(page.document.things().size()));
    std::vector<std::string> names;
    std::ranges::transform(page.document.things(), std::back_inserter(names), &ThingName::name);
    constexpr std::size_t mostNamed = 12;
    const bool hasMore = names.size() > mostNamed;
    names.resize(std::min(names.size(), mostNamed));
    page.form.note(qt(joined(names, ", ") + (hasMore ? " and more" : "")));
    presentGroupOf(page);
    presentPlaceOfAll(page);

    if (const Several spawns(page, Kind::Spawn, &Level::spawns); spawns.introduce("NPC")) {
        spawns.choice("Behavior", &Spawn::behavior, keysOf(project.library.behaviors), "(none)");
        spawns.choice("Route", &Spawn::route, namesOf(page.document.level()->routes), "(none)");
        spawns.choice("Agent", &Spawn::agent, namesOf(project.settings.allAgents()), "(the level's)");
        spawns.text("Team", &Spawn::team);
        spawns.number("Facing", &Spawn::facing, {-360, 360, 15, "°"});
        page.form.note("Press G, then click the map, to send them there.");
    }
    if (const Several props(page, Kind::Prop, &Level::props); props.introduce("prop")) {
        props.color(&Prop::color);
        props.check("Blocks movement", &Prop::blocksMovement);
        props.check("Blocks sight", &Prop::blocksSight);
        props.check("Blocks sound", &Prop::blocksSound);
    }
    if (const Several zones(page, Kind::Zone, &Level::zones); zones.introduce("zone")) {
        zones.text("Event", &Zone::event);
        zones.text("Only for team", &Zone::team);
    }
    if (const Several places(page, Kind::Place, &Level::places); places.introduce("place"))
        places.number("Capacity", &NamedPlace::capacity,
                      {.lowest = 1, .highest = NamedPlace::largestCapacity, .isWhole = true});
    if (const Several links(page, Kind::Link, &Level::links); links.introduce("link"))
        links.check("Both ways", &NavLink::isTwoWay);
    if (const Several structures(page, Kind::Structure, &Level::structures);
        structures.introduce("structure"))
        structures.color(&Structure::color);
}

} // namespace waywright
